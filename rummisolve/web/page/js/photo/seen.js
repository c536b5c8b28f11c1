// The state of a photo while the player checks it, and how it is applied to the game.

import { ask } from "../api.js";
import { withRack } from "../game/edits.js";
import { inPlaces } from "../game/places.js";
import { positionOf } from "../game/questions.js";
import { NOTHING_OPEN, commit, show, state } from "../game/store.js";
import { endTurn } from "../game/turns.js";
import { sorted, without } from "../tiles.js";
import { counted, named, sentence } from "../words.js";

/**
 * @typedef {"rack" | "table"} Part
 * @typedef {object} Entry
 * @property {string} tile "" once it is removed.
 * @property {import("../types.js").Outline} [outline] A tile that the player adds has none.
 * @property {{message: string, options: string[]}} [doubt]
 * @property {boolean} [isSettled]
 * @property {string} [was] The tile, while its row is left out.
 * @property {boolean} [isOnRack] In a photo of the table.
 * @typedef {object} Seen
 * @property {Part} part
 * @property {import("../types.js").Rules} rules
 * @property {import("./pictures.js").Picture} picture
 * @property {Entry[][]} rows
 * @property {Entry[]} doubtful
 * @property {boolean} takesRack Whether a rack that is in view beside the table replaces the page's.
 */

/** @param {import("../types.js").Photo} photo @param {string | null} url @param {Part} part @param {import("../types.js").Rules} rules @returns {Seen} */
export function seenIn({ size, rows: names, tiles, doubts, rack_rows: rackRows }, url, part, rules) {
  /** @type {Entry[]} */
  const entries = tiles.map(({ tile, outline }, index) => {
    const doubt = doubts.find((found) => found.index === index);
    return { tile, outline, doubt: doubt && { message: doubt.message, options: [tile, ...doubt.others] } };
  });
  const doubtful = entries.filter(({ doubt }) => doubt);
  const rows = names.map(({ length }) => entries.splice(0, length));
  for (const entry of rackRows.flatMap((index) => rows[index] ?? [])) entry.isOnRack = part === "table";
  return { part, rules, picture: { url, size }, doubtful, rows, takesRack: !state.game.rack.length };
}

/** @param {Entry[]} row */
export const isOnRack = (row) => row.some((entry) => entry.isOnRack);

/** The row's tiles, or none if it stands on a rack beside the table. @param {Entry[]} row */
export const tilesOf = (row) => (isOnRack(row) ? [] : row.map(({ tile }) => tile).filter(Boolean));

/** The tiles on the rack beside the table. @param {Seen} seen */
export const rackIn = ({ rows }) => rows.filter(isOnRack).flatMap((row) => row.map(({ tile }) => tile).filter(Boolean));

/** @param {Entry} entry */
export const isDoubtful = ({ doubt, isSettled }) => Boolean(doubt) && !isSettled;

/** Compare the photo with the page's rack or table. @param {Seen} seen */
export function differences({ part, rows }) {
  const { rack, table, loose } = state.game;
  const [before, after] = [part === "rack" ? rack : [...table.flat(), ...loose], rows.flatMap(tilesOf)];
  const sets = rows.map(tilesOf).filter((tiles) => tiles.length);
  const waiting = table.map(nameOf);
  const isChanged = rows.map((row) => {
    const at = waiting.indexOf(nameOf(tilesOf(row)));
    return part === "table" && before.length > 0 && !(at >= 0 && waiting.splice(at, 1));
  });
  return { isFirst: !before.length, added: without(after, before), gone: without(before, after), sets, isChanged };
}

/** @param {string[]} tiles */
const nameOf = (tiles) => [...tiles].sort().join();

/** Describe the differences. Missing tiles come first, since they would be lost. @param {Seen} seen */
export function inWords(seen) {
  const { added, gone, isChanged } = differences(seen);
  const here = seen.part === "rack" ? "your rack" : "the table";
  const same = isChanged.some(Boolean)
    ? "The same tiles as on the page, in other sets."
    : `The same as ${here} on the page.`;
  const missing =
    gone.length > 0 && `${counted(gone.length, "tile")} of ${here} here not in the photo: ${sorted(gone).join(" ")}.`;
  return [missing, added.length > 0 && `New: ${sorted(added).join(" ")}.`].filter(Boolean).join(" ") || same;
}

/** The rules that the photo breaks as the player's move. @param {Seen} seen @returns {Promise<string[]>} */
export async function faultsAsMove(seen) {
  /** @type {{violations?: {message: string}[]}} */
  const { violations = [] } = await ask("check", { ...positionOf(state.game), new_table: differences(seen).sets });
  return [...new Set(violations.map(({ message }) => sentence(message)))];
}

/** Whether the new tiles on the table may have come from the player's rack. @param {Seen} seen */
export function mayBeMine(seen) {
  const [{ added, gone }, { rack, isMyTurn }] = [differences(seen), state.game];
  return seen.part === "table" && isMyTurn && added.length > 0 && !gone.length && !without(added, rack).length;
}

/** Apply the photo as one undoable change. With `isMine`, it counts as the player's move. @param {Seen} seen */
export function use(seen, isMine = false) {
  const [{ isFirst, added, gone, sets }, { game }] = [differences(seen), state];
  const table = { table: inPlaces(game.table, sets), loose: [], laying: null };
  show(NOTHING_OPEN);
  if (isMine) {
    return endTurn(`You played ${named(added)}`, { ...table, ...withRack(without(game.rack, added)), opened: true });
  }
  const changes = [added.length > 0 && `${named(added)} added`, gone.length > 0 && `${named(gone)} removed`];
  const what = isFirst ? counted(added.length, "tile") : changes.filter(Boolean).join(", ") || "the same tiles";
  const open = seen.doubtful.filter(isDoubtful).length;
  const rack = seen.takesRack ? rackIn(seen) : [];
  const ofRack =
    rack.length > 0 && `Your rack ${game.rack.length ? "is replaced with" : "has"} ${counted(rack.length, "tile")}.`;
  const remarks = [
    ofRack,
    open > 0 && `${counted(open, "doubt")} unchecked.`,
    game.draft && "Your own move is discarded.",
  ];
  const news = [`The ${seen.part} from a photo: ${what}.`, ...remarks].filter(Boolean).join(" ");
  const own = seen.part === "rack" ? withRack(sets.flat()) : { ...table, ...(ofRack && withRack(rack)) };
  commit(news, { ...own, draft: null, maxMoved: null }, gone.length || remarks.some(Boolean) ? "replaced" : undefined);
}
