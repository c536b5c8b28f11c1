// The keyboard: each area of tiles is one tab stop, arrows move within it, and redrawing keeps the focus.

/** @param {Element} area */
const stops = (area) => [...area.querySelectorAll("button")];

/** Redraw, and put the focus back on the element with the same key. @param {() => void} draw */
export function keepingFocus(draw) {
  const before = document.activeElement;
  const key = before?.getAttribute("data-key");
  const section = before?.closest("section, header");
  draw();
  for (const area of document.querySelectorAll("[data-arrows]")) makeOneStop(area);
  if (!before || before.isConnected) return;
  const same = [...document.querySelectorAll(`[data-key="${CSS.escape(key ?? "")}"]:enabled`)][0];
  const next = same ?? section?.querySelector("button:enabled");
  if (next instanceof HTMLElement) focusOn(next, true);
}

/** @param {Element} area */
export function makeOneStop(area) {
  const all = stops(area);
  const current = all.find((stop) => stop === document.activeElement) ?? all[0];
  for (const stop of all) stop.tabIndex = stop === current ? 0 : -1;
}

/** @param {HTMLElement} element @param {boolean} preventScroll */
function focusOn(element, preventScroll) {
  element.tabIndex = 0;
  element.focus({ preventScroll });
  const area = element.closest("[data-arrows]");
  if (area) makeOneStop(area);
}

/** Move the focus for an arrow key within an area of tiles. Returns whether it did. @param {KeyboardEvent} event */
export function moveFocus(event) {
  const from = event.target;
  const area = from instanceof HTMLButtonElement && from.closest("[data-arrows]");
  if (!area || !/^(Arrow|Home$|End$)/.test(event.key)) return false;
  const all = stops(area);
  const at = all.indexOf(from);
  const inLine = { ArrowLeft: all[at - 1], ArrowRight: all[at + 1], Home: all[0], End: all.at(-1) }[event.key];
  const next = /Up|Down/.test(event.key) ? nearest(from, all, event.key === "ArrowDown" ? 1 : -1) : inLine;
  if (next) focusOn(next, false);
  event.preventDefault();
  return true;
}

/** @param {HTMLElement} from @param {HTMLElement[]} all @param {number} direction */
function nearest(from, all, direction) {
  const here = from.getBoundingClientRect();
  const ahead = all.flatMap((stop) => {
    const there = stop.getBoundingClientRect();
    const down = (there.top - here.top) * direction;
    return down > here.height / 2 ? [{ stop, distance: 20 * down + Math.abs(there.left - here.left) }] : [];
  });
  return ahead.sort((a, b) => a.distance - b.distance)[0]?.stop;
}
