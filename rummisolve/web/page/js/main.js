// Puts the page together.

import { byId } from "./dom.js";
import { refresh } from "./game/advisor.js";
import { justLaid } from "./game/edits.js";
import { frameOf } from "./game/frames.js";
import { importFile, openLink } from "./game/sharing.js";
import { NOTHING_OPEN, catchUp, isFirstVisit, onChange, redo, screen, show, state, undo } from "./game/store.js";
import { keepHold, startDrag } from "./input/dragging.js";
import { keepingFocus, moveFocus, noteFocus } from "./input/focus.js";
import { dropSecondTap } from "./input/taps.js";
import { askAboutPhotos } from "./photo/camera.js";
import { welcome } from "./sheets/menu.js";
import { isSheetOpen, onSheetKey } from "./sheets/sheet.js";
import { drawBoard, markMore, reveal } from "./views/board.js";
import { drawHint } from "./views/hint.js";
import { drawPad } from "./views/pad.js";
import { drawSteps, stepBy } from "./views/steps.js";
import { drawTop } from "./views/top.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function draw() {
  const { plan, mode, selected } = screen;
  const isStepping = plan?.step && !mode && !selected; // the step waits while tiles are entered
  const frame = isStepping ? frameOf(state.game.table, plan.move.steps.slice(0, plan.step)) : null;
  document.documentElement.dataset.theme = state.theme ?? (prefersDark.matches ? "dark" : "light");
  drawTop();
  drawBoard(frame);
  drawHint();
  drawSteps(frame);
  drawPad();
  revealLaid();
}

let shownLaying = state.game.laying;

/** While the finger is on the picker, the table goes to where the last tile ended up. */
function revealLaid() {
  const { laying, loose } = state.game;
  if (laying === shownLaying) return;
  shownLaying = laying;
  if (screen.mode !== "laid" || !laying?.arranged) return;
  const tile = laying.tiles[laying.tiles.length - 1] ?? "";
  reveal(loose.includes(tile) ? "loose" : justLaid().findIndex((tiles) => tiles.includes(tile)));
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

const redraw = () => keepingFocus(draw);
onChange("screen", redraw);
onChange("game", refresh);
prefersDark.addEventListener("change", redraw);
addEventListener("click", dropSecondTap, true);
document.addEventListener("click", noteFocus, true);
addEventListener("focusin", noteFocus);
addEventListener("keydown", onKey);
addEventListener("pointerdown", startDrag);
for (const name of ["touchmove", "contextmenu"]) byId("game").addEventListener(name, keepHold, { passive: false });
addEventListener("resize", markMore);
byId("table").onscroll = markMore;
addEventListener("hashchange", openLink);
// A tab that was asleep has missed the storage events.
for (const name of ["storage", "pageshow", "focus", "visibilitychange"]) addEventListener(name, catchUp);
byId("file").onchange = ({ target }) => target instanceof HTMLInputElement && importFile(target);

redraw();
void refresh();
void askAboutPhotos();
if (!openLink() && isFirstVisit) welcome();
