// The top of the page: what happened last, and Undo beside it.

import { button, byId, fitText, h, update } from "../dom.js";
import { redo, screen, show, state, undo } from "../game/store.js";
import { tell } from "../sheets/sheet.js";
import { withTiles } from "../tiles.js";

/** @type {import("../types.js").Notice | null} */
let shown = null;

/** A notice that arrives while a sheet covers the page is repeated on the sheet. @param {() => void} menu */
export function drawTop(menu) {
  const { away } = screen;
  /** @type {import("../types.js").Notice | null} */
  const notice = away && !screen.notice?.kind ? { text: away, kind: "trouble" } : screen.notice;
  const area = byId("notice");
  area.className = notice?.kind ?? "";
  area.onclick = ({ target }) => target instanceof HTMLButtonElement || show({ notice: null });
  const action = notice?.action && button(notice.action.label, notice.action.run);
  update(area, notice && h("p", {}, ...withTiles(notice.text)), action);
  if (screen.notice && screen.notice !== shown) tell(screen.notice);
  shown = screen.notice;
  update(
    byId("tools"),
    button("Undo", state.past.length > 0 && undo, { class: "bare", "data-repeats": true }),
    button("Redo", state.future.length > 0 && redo, { class: "bare", "data-repeats": true }),
    button("Menu", menu, { class: "bare" }),
  );
  fitText(area, byId("tools").offsetHeight);
}
