// Actions on the live game: taking turns, and replacing the position or the rules.

import { sorted } from "../tiles.js";
import { counted, listed, named, rulesWords } from "../words.js";
import { withRack } from "./edits.js";
import { newGame } from "./format.js";
import { frameOf } from "./frames.js";
import { inPlaces, withSets } from "./places.js";
import { saveEntries } from "./storage.js";
import { NOTHING_OPEN, commit, show, state } from "./store.js";

/** @typedef {import("../types.js").Game} Game */

export const NO_WISHES = { keep: [], play: [], maxMoved: null };
const TURN_OVER = { isMyTurn: false, play: [], maxMoved: null, draft: null, isOpenedUnsure: false };

/** What else a pasted text changes, and the words for that. @typedef {{changes: Partial<Game>, words: string}} Settings */

/** @param {string[]} tiles @param {Settings} [settings] */
export function addToRack(tiles, settings) {
  add(`Added ${named(tiles)} to your rack.`, { rack: sorted([...state.game.rack, ...tiles]) }, settings);
}

/** @param {string[][]} sets @param {Settings} [settings] */
export function addSets(sets, settings) {
  const changes = { table: withSets(state.game.table, sets), laying: null, maxMoved: null };
  const place = changes.table.indexOf(sets[0] ?? []) + 1;
  const news = sets.length > 1 ? `Added ${sets.length} sets.` : `Added ${named(sets.flat())} as set ${place}.`;
  add(news, changes, settings);
}

/** @param {string} news @param {Partial<Game>} changes @param {Settings} [settings] */
function add(news, changes, settings) {
  const remarks = [settings?.words, state.game.draft && "Your own move is discarded."].filter(Boolean);
  const all = { ...changes, ...settings?.changes, draft: null };
  commit([news, ...remarks].join(" "), all, remarks.length ? "replaced" : undefined);
}

/** The settings that a text gives beside its tiles. @param {import("../types.js").Reading} reading @returns {Settings} */
export function settingsOf({ opened, opened_given: isGiven, rules, ignored }) {
  const hasRules = JSON.stringify(rules) !== JSON.stringify(state.game.rules);
  const words = [
    isGiven && openedWords(opened),
    hasRules && `The rules are now: ${rulesWords(rules) || "classic"}.`,
    leftOutWords(ignored),
  ];
  return {
    changes: { rules, ...(isGiven && { opened, isOpenedUnsure: false }) },
    words: words.filter(Boolean).join(" "),
  };
}

/** @param {boolean} opened */
const openedWords = (opened) => (opened ? "You have opened." : "You have not opened yet.");

/** @param {string[]} ignored */
function leftOutWords(ignored) {
  const leftOut = ignored.length > 3 ? [...ignored.slice(0, 2), counted(ignored.length - 2, "other thing")] : ignored;
  return leftOut.length ? `Left out: ${listed(leftOut)}.` : "";
}

/** @param {boolean} opened */
export const setOpened = (opened) => commit(openedWords(opened), { opened, isOpenedUnsure: false });

/** Someone who starts to use the page in mid-round may have opened long ago. */
export function mayHaveOpened() {
  const { opened, isOpenedUnsure, table } = state.game;
  return !opened && Boolean(isOpenedUnsure) && table.flat().length > 0;
}

/** Draw a tile, or pass if `tile` is null. @param {string | null} tile */
export function draw(tile) {
  const rack = sorted([...state.game.rack, ...(tile ? [tile] : [])]);
  show(NOTHING_OPEN);
  endTurn(tile ? `You drew ${tile}` : "You passed", { rack, ...afterLaying() });
}

/** End the player's turn. Out of turn it only warns, since they may have forgotten “My turn”.
 * @param {string} deed @param {Partial<Game>} changes */
export function endTurn(deed, changes) {
  if (state.game.isMyTurn) commit(`${deed}.`, { ...changes, ...TURN_OVER });
  else commit(`${deed}, in the others’ turn.`, { ...changes, ...TURN_OVER }, "replaced");
}

/** @param {import("../types.js").Move} move */
export function applyMove({ played, rack, table, steps }) {
  const { game } = state;
  const asShown = game.draft?.table ?? frameOf(game.table, steps).sets.map(({ tiles }) => tiles);
  const laid = { ...withRack(rack), table: inPlaces(asShown, table), opened: true };
  show(NOTHING_OPEN);
  endTurn(`You played ${named(played)}`, { ...laid, laying: null });
}

/** Add an opponent's tile, and rearrange the whole turn so that no early guess sticks. @param {string} tile */
export function addLaidTile(tile) {
  const { table, loose, laying } = state.game;
  const laid = { base: laying?.base ?? table, tiles: [...(laying?.tiles ?? loose), tile], arranged: false };
  commit(`They laid ${tile}.`, { loose: [...loose, tile], laying: laid, maxMoved: null });
}

/** Stop tracking the opponents' tiles, unless the server has yet to arrange them. */
export function afterLaying() {
  const { laying } = state.game;
  return { laying: laying?.arranged ? null : laying };
}

export function beginMyTurn() {
  show(NOTHING_OPEN);
  commit("It is your turn.", { isMyTurn: true });
}

/** @param {string} news @param {import("../types.js").Position} position @param {Partial<Game>} [more] */
export function setPosition(news, { rack, table, opened, rules }, more = {}) {
  const fresh = { ...NO_WISHES, isMyTurn: true, loose: [], laying: null, draft: null, isOpenedUnsure: !table.length };
  saveEntries([]);
  show({ ...NOTHING_OPEN, mode: rack.length ? null : "rack" });
  commit(news, { rack: sorted(rack), table, opened, rules, ...fresh, ...more }, "replaced");
}

/** Open a position, and say what it replaces. @param {string} source @param {import("../types.js").Reading} reading @param {Partial<Game>} [scores] */
export function takePosition(source, reading, scores) {
  const { rack, table, rules, rounds, players } = state.game;
  const hasPlayers = [scores?.players ?? players, newGame().players].every(
    (other) => JSON.stringify(other) !== JSON.stringify(players),
  );
  const replaced = [
    ...(rack.length || table.length ? ["rack", "table"] : []),
    ...(JSON.stringify(rules) === JSON.stringify(reading.rules) ? [] : ["rules"]),
    ...(hasPlayers ? ["players"] : []),
    ...(scores && rounds.length ? ["scores"] : []),
  ];
  const news = replaced.length ? `${source} replaced your ${listed(replaced)}.` : `${source} is now on the board.`;
  setPosition(`${news} ${leftOutWords(reading.ignored)}`.trim(), reading, scores);
}

/** @param {string} news @param {Partial<Game>} [more] */
export function newRound(news, more) {
  setPosition(news, { rack: [], table: [], opened: false, rules: state.game.rules }, more);
}

/** Each tile of a colour in `swaps` becomes the same tile in its new colour. @param {import("../types.js").Rules} rules @param {Record<string, string>} swaps @param {string} news */
export function setRules(rules, swaps, news) {
  const { rack, table, loose, keep, play, laying, draft } = state.game;
  /** @param {string[]} tiles */
  const swap = (tiles) => tiles.map((tile) => (swaps[tile.charAt(0)] ?? tile.charAt(0)) + tile.slice(1));
  const tiles = { rack: sorted(swap(rack)), table: table.map(swap), loose: swap(loose) };
  const underWay = {
    laying: laying && { base: laying.base.map(swap), tiles: swap(laying.tiles), arranged: false },
    draft: draft && { rack: swap(draft.rack), table: draft.table.map(swap) },
  };
  commit(news, { rules, ...tiles, keep: swap(keep), play: swap(play), maxMoved: null, ...underWay }, "replaced");
}
