// Puts the page together.

import { refresh } from "./advisor.js";
import { drawBoard } from "./board.js";
import { button, byId, fill } from "./dom.js";
import { startDrag } from "./dragging.js";
import { drawEntry } from "./entry.js";
import { keepingFocus, moveFocus } from "./focus.js";
import { drawHint, stepBy } from "./hint.js";
import { openLink } from "./sharing.js";
import { menu, welcome } from "./sheets/menu.js";
import { KEY, load } from "./storage.js";
import { isFirstVisit, onChange, redo, replace, screen, show, state, undo } from "./store.js";

function draw() {
  document.documentElement.dataset.theme = state.theme ?? "";
  const notice = screen.away || screen.notice;
  if (byId("notice").textContent !== notice) byId("notice").textContent = notice;
  fill(
    byId("tools"),
    button("Undo", undo, { class: "bare", disabled: !state.past.length }),
    button("Redo", redo, { class: "bare", disabled: !state.future.length }),
    button("Menu", menu, { class: "bare" }),
  );
  drawEntry();
  drawHint();
  drawBoard();
}

// Redrawing between a press and its release would lose the tap, so an answer that arrives then has to wait.
let isPressed = false;
let isStale = false;

function redraw() {
  isStale = isPressed;
  if (!isPressed) keepingFocus(draw);
}

function release() {
  isPressed = false;
  setTimeout(() => isStale && redraw());
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = event.key.toLowerCase();
  if (moveFocus(event) || byId("sheet").hasAttribute("open") || event.altKey) return;
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)();
  } else if (key === "arrowright" || key === "arrowleft") stepBy(key === "arrowright" ? 1 : -1);
  else if (key === "escape") show({ mode: null, selected: null, sets: null, step: 0 });
}

onChange("screen", redraw);
onChange("game", refresh);
addEventListener("pointerdown", (event) => {
  isPressed = true;
  startDrag(event);
});
for (const ending of ["pointerup", "pointercancel", "contextmenu", "keydown"]) addEventListener(ending, release, true);
addEventListener("keydown", onKey);
addEventListener("hashchange", openLink);
addEventListener("storage", (event) => {
  const saved = event.key === KEY && load().saved; // the game went on in another tab
  if (saved) replace(saved, false);
});

redraw();
void refresh();
if (!openLink() && isFirstVisit) welcome();
