// The entry point: picks the live game or practice, and adds the event listeners.

import { byId, fitText } from "./dom.js";
import { frameOf } from "./game/frames.js";
import { PRACTICE, addressOf } from "./game/kind.js";
import { liveGame } from "./game/storage.js";
import { NOTHING_OPEN, catchUp, onChange, redo, screen, show, state, undo } from "./game/store.js";
import { keepHold, startDrag } from "./input/dragging.js";
import { keepingFocus, moveFocus, noteFocus } from "./input/focus.js";
import { dropSecondTap } from "./input/taps.js";
import { live } from "./live.js";
import { isSheetOpen, onBack, onSheetKey } from "./sheets/sheet.js";
import { markMore } from "./views/board.js";
import { drawSteps, stepBy } from "./views/steps.js";
import { drawTop } from "./views/top.js";

/** @typedef {import("./types.js").Page} Page */

const liveTheme = PRACTICE && liveGame().theme;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** @param {Page} page */
function draw(page) {
  const { plan, mode, selected, problem } = screen;
  const isStepping = plan?.step && !mode && !selected && !problem; // a step would cover those
  const frame = isStepping ? frameOf(state.game.table, plan.move.steps.slice(0, plan.step)) : null;
  document.documentElement.dataset.theme = state.theme ?? liveTheme ?? (prefersDark.matches ? "dark" : "light");
  drawTop(page.menu);
  drawSteps(frame);
  page.draw(frame);
  for (const text of document.querySelectorAll("#words, #step > p, .about")) fitText(/** @type {HTMLElement} */ (text));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = event.key.toLowerCase();
  if (event.repeat && key === "enter" && event.target instanceof HTMLButtonElement) return event.preventDefault();
  if (event.altKey || moveFocus(event)) return;
  if (isSheetOpen()) return onSheetKey(event);
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)();
  } else if (key === "arrowright" || key === "arrowleft") stepBy(key === "arrowright" ? 1 : -1);
  else if (key === "escape") {
    if (!screen.mode && !screen.selected) stepBy(-Infinity);
    show(NOTHING_OPEN);
  }
}

/** @param {Page} page */
function begin(page) {
  const redraw = () => keepingFocus(() => draw(page));
  onChange("screen", redraw);
  onChange("game", page.refresh);
  prefersDark.addEventListener("change", redraw);
  addEventListener("click", dropSecondTap, true);
  document.addEventListener("click", noteFocus, true);
  addEventListener("focusin", noteFocus);
  addEventListener("keydown", onKey);
  addEventListener("pointerdown", startDrag);
  for (const name of ["touchmove", "contextmenu"]) byId("game").addEventListener(name, keepHold, { passive: false });
  addEventListener("popstate", onBack);
  addEventListener("resize", redraw);
  byId("table").onscroll = markMore;
  // A tab that was asleep has missed the storage events.
  for (const name of ["storage", "pageshow", "focus", "visibilitychange"]) addEventListener(name, catchUp);
  redraw();
  void page.refresh();
  page.start();
}

if (PRACTICE) history.replaceState(null, "", addressOf(PRACTICE) + location.hash); // hides the key
if (PRACTICE === "puzzle") void import("./practice/puzzle.js").then(({ puzzle }) => begin(puzzle));
else if (PRACTICE === "round") void import("./practice/round.js").then(({ round }) => begin(round));
else begin(live);
