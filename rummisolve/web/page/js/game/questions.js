// The game as the server is asked about it.

import { withoutGaps } from "./places.js";

/** @typedef {import("../types.js").Game} Game */

const GOALS = ["tiles", "points", "intact"];

/** Loose tiles go as one more set, so that no answer can overlook them. @param {Game} game */
export function positionOf({ rack, table, loose, opened, rules }) {
  return { rack, table: withoutGaps([...table, loose]), opened, rules };
}

/** The position, with what the player has asked of the move. @param {Game} game */
export function questionOf(game) {
  const goals = isSavingJokers(game) ? ["out", { j: -1 }, ...GOALS] : GOALS;
  return { ...positionOf(game), keep: game.keep, play: game.play, max_moved: game.maxMoved, goals };
}

/** @param {Game} game */
export const isSavingJokers = ({ savesJokers, rack }) => savesJokers && rack.includes("j");

/** What the player has asked of the move, each in words that follow "without". @param {Game} game */
export function wishesOf(game) {
  const { keep, play, maxMoved } = game;
  return [
    keep.length ? [keep.length > 3 ? "your holds" : `holding ${keep.join(" ")}`] : [],
    play.length ? [play.length > 3 ? "the tiles that you must play" : `having to play ${play.join(" ")}`] : [],
    maxMoved === null ? [] : [`the limit of ${maxMoved} moved`],
    isSavingJokers(game) ? ["keeping jokers"] : [],
  ].flat();
}
