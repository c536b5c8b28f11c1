// Build request bodies from the game. A wish is a player's constraint on the move, such as a tile to keep.

import { isJoker, without } from "../tiles.js";
import { withoutGaps } from "./places.js";

/** @typedef {import("../types.js").Game} Game */

const GOALS = ["tiles", "points"]; // the server breaks ties by the fewest moved tiles

/** Loose tiles are sent as one more set, so that no answer can overlook them. @param {Game} game */
export function positionOf({ rack, table, loose, opened, rules }) {
  return { rack, table: withoutGaps([...table, loose]), opened, rules };
}

/** The position, with the player's wishes. @param {Game} game */
export function questionOf(game) {
  const goals = isSavingJokers(game)
    ? ["out", Object.fromEntries(game.rack.filter(isJoker).map((joker) => [joker, -1])), ...GOALS]
    : GOALS;
  return { ...positionOf(game), keep: game.keep, play: game.play, max_moved: game.maxMoved, goals };
}

/** @param {Game} game */
export const isSavingJokers = ({ savesJokers, rack }) => savesJokers && rack.some(isJoker);

/** The jokers that "Keep my jokers" holds back from a move that does not go out. @param {Game} game */
export const savedJokers = ({ savesJokers, rack, keep, play }) =>
  savesJokers ? without(rack, [...keep, ...play]).filter(isJoker) : [];

/** The player's wishes, each as a phrase that can follow "without". @param {Game} game */
export function wishesOf(game) {
  const { keep, play, maxMoved } = game;
  return [
    keep.length ? [keep.length > 3 ? "your holds" : `holding ${keep.join(" ")}`] : [],
    play.length ? [play.length > 3 ? "the tiles that you must play" : `having to play ${play.join(" ")}`] : [],
    maxMoved === null ? [] : [`the limit of ${maxMoved} moved`],
    isSavingJokers(game) ? ["keeping jokers"] : [],
  ].flat();
}
