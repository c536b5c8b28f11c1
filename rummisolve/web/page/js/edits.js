// What the player can do to the game. Nothing here knows what is legal.

import { announce } from "./dom.js";
import { commit, show, state } from "./store.js";
import { eachOnce, sorted, spoken, without } from "./tiles.js";

/** @typedef {import("./types.js").Board} Board */
/** @typedef {import("./types.js").Place} Place */

const NO_WISHES = { keep: [], play: [], maxMoved: null, draft: null };

/** The board that taps change: the move being built, or else the game itself. @returns {Board} */
export const board = () => state.game.draft ?? state.game;

/** @param {Place} place */
export function tileAt({ set, index }) {
  return (set === "rack" ? board().rack : board().table[set])?.[index];
}

/** @param {string[]} tiles */
export function addToRack(tiles) {
  commit({ rack: sorted([...state.game.rack, ...tiles]), maxMoved: null, draft: null });
  announce(`Added ${tiles.map(spoken).join(", ")} to your rack.`);
}

/** The table is arranged afresh with all the tiles of this turn, so that an early guess does not stick. @param {string} tile */
export function addLaidTile(tile) {
  const { table, laying } = state.game;
  const tiles = [...(laying?.tiles ?? []), tile];
  commit({
    table: [...table, [tile]],
    laying: { base: laying?.base ?? table, tiles, arranged: false },
    maxMoved: null,
  });
  announce(`Added ${spoken(tile)} to the table.`);
}

/** @param {string[][]} sets */
export function addSets(sets) {
  commit({ table: [...state.game.table, ...sets], maxMoved: null, draft: null });
  announce(`Added ${sets.flat().map(spoken).join(", ")} to the table.`);
}

/** A set's index beyond the last makes a new set, and null takes the tile away. @param {Place} from @param {Place | null} to */
export function moveTile(from, to) {
  const tile = tileAt(from);
  if (!tile) return;
  const rack = [...board().rack];
  const table = [...board().table.map((tiles) => [...tiles]), []];
  /** @param {Place} place */
  const list = ({ set }) => (set === "rack" ? rack : (table[set] ?? []));
  list(from)[from.index] = "";
  if (to) list(to).splice(to.index, 0, tile);
  const changed = {
    rack: sorted(rack.filter(Boolean)),
    table: table.map((tiles) => tiles.filter(Boolean)).filter((tiles) => tiles.length),
  };
  const isHeld = eachOnce(changed.rack);
  const { draft, keep, play } = state.game;
  commit(draft ? { draft: changed } : { ...changed, keep: keep.filter(isHeld), play: play.filter(isHeld) });
  announce(to ? `Moved ${spoken(tile)}.` : `Removed ${spoken(tile)}.`);
}

/** Hold a tile back or insist on it; or stop doing so. @param {"keep" | "play"} wish @param {string} tile @param {boolean} isOn */
export function setWish(wish, tile, isOn) {
  const { rack, keep, play } = state.game;
  const wishes = { keep, play, [wish]: isOn ? [...state.game[wish], tile] : without(state.game[wish], [tile]) };
  const other = wish === "keep" ? "play" : "keep";
  commit({ ...wishes, [other]: wishes[other].filter(eachOnce(without(rack, wishes[wish]))) });
}

/** @param {import("./types.js").Move} move */
export function applyMove({ rack, table }) {
  show({ mode: null });
  commit({ rack: sorted(rack), table, opened: true, ...NO_WISHES });
  announce("Your move is on the table.");
}

/** @param {import("./types.js").Position} position @param {Partial<import("./types.js").Game>} [more] */
export function setPosition({ rack, table, opened, rules }, more = {}) {
  show({ mode: rack.length ? null : "rack" });
  commit({ rack: sorted(rack), table, opened, rules, ...NO_WISHES, ...more });
}

/** @param {Partial<import("./types.js").Game>} [more] */
export function newRound(more) {
  setPosition({ rack: [], table: [], opened: false, rules: state.game.rules }, more);
}
