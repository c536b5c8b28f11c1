// Messages and buttons for moving tiles, shared by the live game and practice.

import { button, h } from "../dom.js";
import { board, laidInDraft, nameOf } from "../game/edits.js";
import { PRACTICE } from "../game/kind.js";
import { chosen, isRun, newPlace, splitAt, tilesIn } from "../game/moving.js";
import { NOTHING_OPEN, screen, show, state } from "../game/store.js";
import { eachOnce, withTiles, without } from "../tiles.js";
import { listed, named } from "../words.js";
import { moveChosen, reveal } from "./board.js";

/** @typedef {import("../dom.js").Child} Child */

export const HOW_TO_MOVE = "Tap tiles and then their place, or hold one and drag.";

/** @param {string} lead @param {string} text */
export const say = (lead, text) => h("p", {}, lead && h("b", {}, `${lead} `), ...withTiles(text));

/** What the dock shows while tiles are in hand, so that a new set is in reach however long the table is.
 * @returns {{words: Child[], actions: Child[]} | null} */
export function inHand() {
  const handful = screen.isMoving && chosen();
  if (!handful && !screen.isDragging) return null;
  const place = newPlace();
  const begin = () => {
    moveChosen({ set: place, index: 0 });
    reveal(place);
  };
  const newSet = button("New set", begin, { "aria-label": "Move to a new set", "data-set": place });
  if (!handful) return { words: [say("", "Drop it on a set, or here:")], actions: [newSet] };
  const { set, indices } = handful;
  const [index = 0] = indices;
  const canSplit = typeof set === "number" && indices.length === 1 && index > 0 && isRun(set);
  const mayReturn = set !== "rack" && !(PRACTICE && without(tilesIn(handful), laidInDraft()).length);
  const toRack = mayReturn && (() => moveChosen({ set: "rack", index: 0 }));
  const actions = [
    newSet,
    button("Split here", canSplit && (() => splitAt({ set, index }))),
    button("To my rack", toRack, { "aria-label": "Move to your rack" }),
    button("Cancel", () => show(NOTHING_OPEN)),
  ];
  const tiles = `${named(tilesIn(handful))} ${indices.length > 1 ? "go" : "goes"}`;
  return { words: [say("", `Tap where ${tiles}, or pick more from ${nameOf(set)}.`)], actions };
}

/** How far the draft has got: what is not valid, what an opening is worth, or else `whenReady`.
 * @param {string} whenReady */
export function progressWords(whenReady) {
  const { inspection } = screen;
  if (!inspection) return "";
  const places = new Set(inspection.violations.map(({ set_index: set }) => nameOf(set ?? "rack")));
  const worth = openingWorth(inspection);
  const isShort = !state.game.opened && worth < inspection.opening;
  return [
    !state.game.opened && `Your opening is worth ${worth} of ${inspection.opening}.`,
    places.size ? `Not valid yet: ${listed([...places])}.` : !isShort && whenReady,
  ]
    .filter(Boolean)
    .join(" ");
}

/** The worth of the valid new sets that hold only rack tiles. @param {import("../types.js").Inspection} inspection */
function openingWorth({ sets }) {
  const isLaid = eachOnce(laidInDraft());
  const isOwn = board().table.map((tiles, set) => !state.game.table[set]?.length && tiles.every(isLaid));
  return sets.reduce((sum, set, place) => sum + (set && isOwn[place] ? set.worth : 0), 0);
}
