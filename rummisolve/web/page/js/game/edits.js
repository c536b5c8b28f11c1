// The board that taps act on, and corrections to it. Nothing here checks legality.

import { eachOnce, isJoker, sorted, without } from "../tiles.js";
import { PRACTICE } from "./kind.js";
import { withoutGaps } from "./places.js";
import { commit, state } from "./store.js";

/** @typedef {import("../types.js").Game} Game */
/** @typedef {import("../types.js").Place} Place */
/** @typedef {Pick<Game, "rack" | "table" | "loose">} Tiles */

/** The tiles that taps act on: the draft if there is one, or else the game's. @returns {Tiles} */
export function board() {
  const { draft, rack, table, loose } = state.game;
  return { rack, table, loose, ...draft };
}

/** Practice games cannot be corrected, so there every tile that moves is part of a draft. */
export const isBuilding = () => Boolean(state.game.draft || PRACTICE);
export const isFrozen = () => Boolean(PRACTICE) && !state.game.isMyTurn;

/** @param {Tiles} tiles @param {Place["set"]} set */
export const listOf = (tiles, set) => (typeof set === "number" ? (tiles.table[set] ?? []) : tiles[set]);

/** @param {Place} place */
export const tileAt = ({ set, index }) => listOf(board(), set)[index];

/** @param {Place["set"]} set */
export function nameOf(set) {
  return typeof set === "number" ? `set ${set + 1}` : { rack: "your rack", loose: "the loose tiles" }[set];
}

/** For each set, the tiles in it that the opponents have just laid. */
export function justLaid() {
  const { laying, table, loose } = state.game;
  const isLaid = eachOnce(without(laying?.tiles ?? [], loose));
  return table.map((tiles, set) => without(tiles, laying?.base[set] ?? []).filter(isLaid));
}

/** Replace the tile at `place`, or remove it if `tile` is null. @param {Place} place @param {string | null} tile */
export function changeTile(place, tile) {
  const [old, tiles, { laying }] = [tileAt(place), copy(), state.game];
  if (!old) return;
  const put = tile ? [tile] : [];
  listOf(tiles, place.set).splice(place.index, 1, ...put);
  const news = tile
    ? `Changed ${old} to ${tile} in ${nameOf(place.set)}.`
    : `Removed ${old} from ${nameOf(place.set)}.`;
  if (place.set === "rack") return commit(news, withRack(tiles.rack));
  // A wrongly entered opponent's tile also affected the arrangement, so arrange their tiles again.
  const wasLaid = laying && (place.set === "loose" ? laying.tiles : justLaid()[place.set])?.includes(old);
  const again = wasLaid ? { ...laying, tiles: [...without(laying.tiles, [old]), ...put], arranged: false } : null;
  const mended = `They laid ${tile ? `${tile}, not` : "no"} ${old}. Their tiles are arranged again.`;
  commit(again ? mended : news, { ...tiles, laying: again });
}

/** Add a tile to a set. The index after the last set starts a new one. @param {number} set @param {string} tile */
export function addToSet(set, tile) {
  const tiles = copy(set);
  listOf(tiles, set).push(tile);
  commit(`Added ${tile} to ${nameOf(set)}.`, { ...tiles, laying: null });
}

/** The draft for this board, or null if the board is as it was. @param {import("../types.js").Board} draft */
export function draftOf(draft) {
  /** A joker's place says what it stands for. @param {string[][]} table */
  const spelled = (table) => withoutGaps(table).map((tiles) => `${tiles.some(isJoker) ? tiles : sorted(tiles)}`);
  return spelled(draft.table).sort().join("|") === spelled(state.game.table).sort().join("|") ? null : draft;
}

/** The rack tiles that the draft has on the table. */
export const laidInDraft = () => without(state.game.rack, board().rack);

/** Take a draft that lays no tile as a correction of the page. */
export function mendAsDrafted() {
  const { rack, table } = board();
  const mended = { ...withRack(rack.filter(Boolean)), table, draft: null, laying: null };
  commit("The table is corrected. That was not a move.", mended, "replaced");
}

/** The sorted rack, with `keep` and `play` limited to the tiles still on it. @param {string[]} rack */
export function withRack(rack) {
  const isHeld = eachOnce(rack);
  return { rack: sorted(rack), keep: state.game.keep.filter(isHeld), play: state.game.play.filter(isHeld) };
}

/** Set or clear a wish: that a tile be kept, or that it be played.
 * @param {"keep" | "play"} wish @param {string} tile @param {boolean} isOn */
export function setWish(wish, tile, isOn) {
  const { rack, keep, play } = state.game;
  const wishes = { keep, play, [wish]: isOn ? [...state.game[wish], tile] : without(state.game[wish], [tile]) };
  const other = wish === "keep" ? "play" : "keep";
  const news = isOn ? `${tile} ${wish === "keep" ? "is held back" : "must be played"}.` : `${tile} is free again.`;
  commit(news, { ...wishes, [other]: wishes[other].filter(eachOnce(without(rack, wishes[wish]))) });
}

/** @param {Place["set"]} [needed] a set that may be new @returns {Tiles} */
export function copy(needed) {
  const { rack, table, loose } = board();
  const more = needed === table.length ? [[]] : [];
  return { rack: [...rack], table: [...table, ...more].map((tiles) => [...tiles]), loose: [...loose] };
}
