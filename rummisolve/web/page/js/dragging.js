// Moving a tile with a finger or a mouse.

import { moveTile } from "./edits.js";
import { state } from "./store.js";

const SLACK_PX = 8; // a shorter way is a tap

/** @param {Element} element */
function setOf(element) {
  const name = element.closest("[data-set]")?.getAttribute("data-set") ?? (element.closest("#rack") && "rack");
  return name === "rack" ? name : name === null ? null : Number(name);
}

/** @param {PointerEvent} event @returns {import("./types.js").Place | null} */
function placeUnder({ clientX, clientY }) {
  const element = document.elementFromPoint(clientX, clientY);
  const set = element ? setOf(element) : null;
  if (set === null) return null;
  const tile = element?.closest("[data-index]");
  if (!tile) return { set, index: Infinity };
  const { left, width } = tile.getBoundingClientRect();
  return { set, index: Number(tile.getAttribute("data-index")) + Number(clientX > left + width / 2) };
}

/** @param {PointerEvent} down */
export function startDrag(down) {
  const tile = down.target instanceof Element ? down.target.closest(".tile[data-index]") : null;
  const set = tile && setOf(tile);
  if (!tile || set === null || down.button) return;
  /** @type {import("./types.js").Place} */
  const from = { set, index: Number(tile.getAttribute("data-index")) };
  const changes = state.past.at(-1);
  const ghost = /** @type {HTMLElement} */ (tile.cloneNode(true));
  ghost.classList.add("ghost");
  ghost.inert = true;
  const ended = new AbortController();
  const options = { signal: ended.signal };

  /** @param {PointerEvent} event */
  function follow({ clientX, clientY }) {
    if (!ghost.isConnected && Math.hypot(clientX - down.clientX, clientY - down.clientY) < SLACK_PX) return;
    document.body.append(ghost);
    tile?.classList.add("lifted");
    Object.assign(ghost.style, { left: `${clientX}px`, top: `${clientY}px` });
    document.querySelector(".over")?.classList.remove("over");
    document.elementFromPoint(clientX, clientY)?.closest(".set")?.classList.add("over");
  }

  /** @param {PointerEvent} event */
  function finish(event) {
    const to = ghost.isConnected && event.type === "pointerup" && changes === state.past.at(-1) && placeUnder(event);
    ended.abort();
    ghost.remove();
    tile?.classList.remove("lifted");
    document.querySelector(".over")?.classList.remove("over");
    if (to && (to.set !== "rack" || from.set !== "rack")) moveTile(from, to);
  }

  addEventListener("pointermove", follow, options);
  addEventListener("pointerup", finish, options);
  addEventListener("pointercancel", finish, options);
}
