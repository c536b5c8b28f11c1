// Drag a tile with a finger or a mouse. In an area that scrolls, a finger must first hold the tile for a moment.

import { byId, h } from "../dom.js";
import { chosen, moveTiles, tilesIn } from "../game/moving.js";
import { screen, show, state } from "../game/store.js";
import { tileElement } from "../tiles.js";
import { reveal } from "../views/board.js";

const SLACK_PX = 10; // a shorter movement is a tap
const HOLD_MS = 250;
const EDGE_PX = 28; // the table scrolls when a tile is this close to its edge

let isLifted = false;
let release = 0;

/** @param {Element | null} element @returns {import("../types.js").Place["set"] | null} */
function setOf(element) {
  const name = element?.closest("[data-set]")?.getAttribute("data-set") ?? (element?.closest("#rack") ? "rack" : null);
  return name === null || name === "rack" || name === "loose" ? name : Number(name);
}

/** A tile that is put back where it lay goes nowhere.
 * @param {PointerEvent} event @returns {import("../types.js").Place | null} @param {Element} dragged */
function placeUnder({ clientX, clientY }, dragged) {
  const element = document.elementFromPoint(clientX, clientY);
  const set = setOf(element);
  if (set === null || dragged.contains(element)) return null;
  const tile = element?.closest("[data-index]");
  if (!tile) return { set, index: Infinity };
  const { left, width } = tile.getBoundingClientRect();
  return { set, index: Number(tile.getAttribute("data-index")) + Number(clientX > left + width / 2) };
}

/** Block touchmove and contextmenu while a tile is lifted, since they would end the drag. @param {Event} event */
export function keepHold(event) {
  if (isLifted && event.cancelable) event.preventDefault();
}

/** @param {PointerEvent} down */
export function startDrag(down) {
  const tile = down.target instanceof Element ? down.target.closest(".tile[data-index]") : null;
  const set = setOf(tile);
  if (!tile || set === null || down.button || !down.isPrimary) return;
  const from = (screen.isMoving && tile.matches(".selected") && chosen()) || {
    set,
    indices: [Number(tile.getAttribute("data-index"))],
  };
  const { game } = state;
  const ghost = h(
    "div",
    { class: "tiles ghost", "aria-hidden": true },
    ...tilesIn(from).map((name) => tileElement(name)),
  );
  const area = tile.closest("#table, #rack .tiles");
  const mayScroll = down.pointerType !== "mouse" && area && area.scrollHeight > area.clientHeight + 2;
  let [at, hasMoved, hasBeenInside] = [down, false, false];

  function lift() {
    isLifted = true;
    document.body.append(ghost);
    Object.assign(ghost.style, { left: `${at.clientX}px`, top: `${at.clientY}px` });
    document.querySelector(".over")?.classList.remove("over");
    if (hasMoved) document.elementFromPoint(at.clientX, at.clientY)?.closest("[data-set]")?.classList.add("over");
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    if (!event.isPrimary) return;
    at = event;
    const [across, along] = [Math.abs(at.clientX - down.clientX), Math.abs(at.clientY - down.clientY)];
    if (!hasMoved && Math.hypot(across, along) < SLACK_PX) return;
    if (!isLifted && along > across) return finish(null); // a swipe
    if (!hasMoved) show({ isDragging: true });
    hasMoved = true;
    lift();
  }

  /** Scroll near the table's edge, but not while the tile is first being dragged in across it. */
  function scrollAtTheEdge() {
    const { top, bottom, left, right } = byId("table").getBoundingClientRect();
    const way = Number(at.clientY > bottom - EDGE_PX) - Number(at.clientY < top + EDGE_PX);
    if (!hasMoved || at.clientX < left || at.clientX > right || at.clientY > bottom) return;
    hasBeenInside ||= !way;
    if (hasBeenInside) byId("table").scrollTop += 6 * way;
  }

  /** @param {PointerEvent | null} up */
  function finish(up) {
    const to = up && tile && hasMoved && state.game === game && placeUnder(up, tile);
    clearTimeout(holding);
    clearInterval(scrolling);
    ended.abort();
    isLifted = false;
    ghost.remove();
    document.querySelector(".over")?.classList.remove("over");
    if (hasMoved) show({ isDragging: false });
    if (to) moveTiles(from, to);
    if (to) reveal(to.set);
    release = setTimeout(() => show({ isTouched: false }), hasMoved ? 0 : 100); // the click follows the release
  }

  const ended = new AbortController();
  const holding = setTimeout(lift, HOLD_MS);
  const scrolling = setInterval(scrollAtTheEdge, 20);
  isLifted = !mayScroll || tile.classList.contains("selected");
  screen.isTouched = true;
  clearTimeout(release);
  addEventListener("pointermove", follow, ended);
  addEventListener("pointerup", (up) => up.isPrimary && finish(up), ended);
  addEventListener("pointercancel", () => finish(null), ended);
}
