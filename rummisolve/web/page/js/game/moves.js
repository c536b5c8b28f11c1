// Describe a move in words.

import { counted, listed } from "../words.js";
import { wishesOf } from "./questions.js";

/** @typedef {import("../types.js").Move} Move */
/** @typedef {import("../types.js").Game} Game */

/** Describe a play. The tiles of a long one are not listed, since the rack marks them. @param {Move} move */
export function playWords({ played, points, worth, rack, moved, position }) {
  const [count, value] = [counted(played.length, "tile"), counted(worth ?? points, "point")];
  const tiles =
    played.length > 5 ? `the ${played.length} marked tiles (${value})` : `${played.join(" ")} (${count}, ${value})`;
  const work =
    position.table.length && position.opened
      ? ` It moves ${moved ? counted(moved, "table tile") : "no table tile"}.`
      : "";
  return `${position.opened ? "Play" : "Open with"} ${tiles}${rack.length ? "" : " and go out"}.${work}`;
}

/** @param {Move} move @param {Game} game */
export function noPlayWords({ cut_short, shortfall }, game) {
  if (cut_short) return "No move was found in time, though there may be one.";
  const within = wishesOf(game).length ? " within your limits" : "";
  if (game.play.length) return `No move plays ${game.play.join(" ")}${wishesOf(game).length > 1 ? within : ""}.`;
  const opening = shortfall
    ? ` ${game.keep.length ? "Without what you hold, you" : "You"} are ${counted(shortfall, "point")} short of opening.`
    : "";
  return `Nothing to play${within}: draw a tile, or pass if the pool is empty.${opening}`;
}

/** Describe what `move` gives up compared with `best`, and which `wishes` cause that.
 * @param {Move} move @param {Move} best @param {string[]} wishes */
export function costWords(move, best, wishes) {
  const [tiles, points] = [best.played.length - move.played.length, best.points - move.points];
  const otherwise = wishes.length ? `Without ${listed(wishes)} you could` : "The best move would";
  if (!best.played.length) return "";
  if (!best.rack.length && move.rack.length)
    return `${move.played.length ? "It gives up going out! " : ""}${otherwise} go out.`;
  if (!move.played.length)
    return `${otherwise} ${best.position.opened ? "play" : "open with"} ${counted(best.played.length, "tile")}.`;
  if (tiles > 0) return `${otherwise} play ${counted(tiles, "more tile")}.`;
  if (!tiles && points > 0) return `${otherwise} shed ${counted(points, "more point")}.`;
  return best.optimal ? "It costs nothing: no move plays more." : "";
}
