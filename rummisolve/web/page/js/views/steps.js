// Show the steps of a move one at a time, each with the sets that it takes from and the set that it makes.

import { byId, h, update } from "../dom.js";
import { renumbered } from "../game/places.js";
import { follow, screen, show, state } from "../game/store.js";
import { MOVED, eachOnce, tileElement, withTiles } from "../tiles.js";

/** @typedef {import("../game/frames.js").Frame} Frame */

const FROM_THE_RACK = { marks: ["played"], sign: "+", note: "from your rack" };

/** The steps that the player may see. @param {import("../game/storage.js").Plan} plan */
export const stepsOf = ({ move, shown }) => move.steps.slice(0, shown);

/** Go forward or back by `change` steps. Step 0 is the board before the move. @param {number} change */
export function stepBy(change) {
  const { plan } = screen;
  if (!plan) return;
  show({ problem: "" });
  follow({ ...plan, step: Math.min(Math.max(plan.step + change, 0), stepsOf(plan).length) });
  for (const shown of document.querySelectorAll("#table .result, #all-steps [aria-current]")) {
    shown.scrollIntoView({ block: "nearest" });
  }
}

/** @param {Frame | null} frame */
export function drawSteps(frame) {
  const { plan } = screen;
  document.body.classList.toggle("stepping", Boolean(frame));
  update(byId("all-steps"), ...(plan ? stepsOf(plan).map(stepItem) : []));
  if (!frame || !plan) return update(byId("step"));
  const words = frame.text.replace(/ \(.*?\)/g, ""); // the brackets spell out the sets that the picture shows
  const text = h("p", {}, h("b", {}, `Step ${plan.step} of ${plan.move.steps.length}. `), ...withTiles(words));
  update(byId("step"), picture(frame), text);
}

/** @param {Frame} frame */
function picture({ sources, fromRack, result }) {
  const sets = sources.map(({ place, tiles, taken, isBase }) => {
    const isTaken = eachOnce(taken);
    const looks = tiles.map((tile) =>
      isTaken(tile) ? (isBase ? {} : MOVED) : { marks: ["unused"], note: "not used" },
    );
    return group(`${isBase ? "Build on" : "From"} set ${place + 1}`, "source", tiles, looks);
  });
  const isPlayed = eachOnce(fromRack);
  const isMoved = eachOnce(sources.flatMap(({ taken, isBase }) => (isBase ? [] : taken)));
  const looks = result.map((tile) => (isPlayed(tile) ? FROM_THE_RACK : isMoved(tile) ? MOVED : {}));
  const rack =
    fromRack.length > 0 &&
    group(
      "From your rack",
      "source",
      fromRack,
      fromRack.map(() => FROM_THE_RACK),
    );
  return h("div", { class: "picture" }, ...sets, rack, group("Make", "result", result, looks));
}

/** @param {string} label @param {string} role @param {string[]} tiles @param {import("../tiles.js").Look[]} looks */
function group(label, role, tiles, looks) {
  return h(
    "div",
    { class: role, role: "group", "aria-label": label },
    h("span", { "aria-hidden": true }, label),
    h("div", { class: "tiles" }, ...tiles.map((tile, index) => tileElement(tile, looks[index]))),
  );
}

/** @param {import("../types.js").Step} step @param {number} index */
function stepItem({ text }, index) {
  const { plan } = screen;
  const onclick = () => plan && follow({ ...plan, step: index + 1 });
  const attributes = { type: "button", onclick, "aria-current": plan?.step === index + 1 ? "step" : null };
  return h("li", {}, h("button", attributes, ...withTiles(`${index + 1}. ${renumbered(text, state.game.table)}`)));
}
