// Moving tiles by hand. That builds a draft, which changes the game only when the player says what it is.

import { isJoker } from "../tiles.js";
import { named } from "../words.js";
import { board, copy, draftOf, isBuilding, listOf, nameOf, withRack } from "./edits.js";
import { commit, screen, show, state } from "./store.js";

/** @typedef {import("../types.js").Place} Place */
/** @typedef {{set: Place["set"], indices: number[]}} Handful Tiles of one set, or of the rack. */

/** The selected tiles, in the order in which they lie. @returns {Handful | null} */
export function chosen() {
  const { selected, also } = screen;
  return selected && { set: selected.set, indices: [selected.index, ...also].sort((a, b) => a - b) };
}

/** @param {Handful} handful */
export const tilesIn = ({ set, indices }) => listOf(board(), set).filter((_, index) => indices.includes(index));

/** Add a tile to the selection, or take it out. @param {Place} place */
export function toggleChosen({ set, index }) {
  const indices = chosen()?.indices ?? [];
  const [first, ...also] = indices.includes(index) ? indices.filter((at) => at !== index) : [...indices, index];
  show({ selected: first === undefined ? null : { set, index: first }, also, isMoving: first !== undefined });
}

/** The first place that is empty both in the game and in the draft. */
export function newPlace() {
  const { table } = board();
  return [...table, []].findIndex((tiles, set) => !tiles.length && !state.game.table[set]?.length);
}

/** A tile that joins a run that already has it, or is dragged along its own run, splits that run.
 * @param {Handful} from @param {Place} to */
export function moveTiles(from, to) {
  const [moving, tiles] = [tilesIn(from), copy(to.set)];
  const [tile] = moving;
  if (!tile || to.set === "loose" || (from.set === "rack" && to.set === "rack")) return;
  if (isBuilding() && from.set === "loose") return;
  const target = listOf(tiles, to.set);
  const maySplit = to.set !== "rack" && moving.length === 1 && !isJoker(tile) && isRun(to.set);
  const cut = !maySplit ? 0 : from.set === to.set ? to.index : target.slice(0, -1).indexOf(tile);
  const tail = cut > 0 ? target.splice(cut) : [];
  if (!tail.length || from.set !== to.set) {
    for (const index of from.indices) listOf(tiles, from.set)[index] = "";
    if (to.set === "rack") for (const held of moving) putBack(tiles.rack, held);
    else target.splice(tail.length ? cut : to.index, 0, ...moving);
  }
  if (tail.length) tiles.table[newPlace()] = tail;
  const split = `Split ${nameOf(to.set)} at ${tail[0]}. The rest is ${nameOf(newPlace())}.`;
  keep(tail.length ? split : `Moved ${named(moving)} from ${nameOf(from.set)} to ${nameOf(to.set)}.`, tiles, from.set);
}

/** Move a tile and all that follow it to a new set. @param {Place} place */
export function splitAt({ set, index }) {
  const indices = [...listOf(board(), set).keys()].slice(index);
  moveTiles({ set, indices }, { set: newPlace(), index: 0 });
}

/** A mirrored run holds each tile twice, and does not split. @param {number} set */
export const isRun = (set) => screen.inspection?.sets[set]?.kind === "run" && !board().table[set]?.includes("jm");

/** A tile returns to the hole that it left. @param {string[]} rack @param {string} tile */
function putBack(rack, tile) {
  const hole = rack.findIndex((held, index) => !held && state.game.rack[index] === tile);
  rack[hole < 0 ? rack.length : hole] = tile;
}

/** No move begins from a faulty table, so there the change is a correction at once.
 * @param {string} news @param {ReturnType<typeof copy>} tiles @param {Place["set"]} source */
function keep(news, { rack, table: withHoles, loose }, source) {
  const table = withHoles.map((set) => set.filter(Boolean));
  if (JSON.stringify(table) === JSON.stringify(board().table))
    return show({ selected: null, also: [], isMoving: false });
  const isFaulty =
    state.game.loose.length > 0 || screen.inspection?.sets.some((set, at) => !set && board().table[at]?.length);
  if (isBuilding() || source === "rack" || !isFaulty) return commit(news, { draft: draftOf({ rack, table }) });
  commit(news, { ...withRack(rack), table, loose: loose.filter(Boolean), laying: null }, "replaced");
}
