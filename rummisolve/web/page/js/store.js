// The game with its undo history, and what is on screen for the moment.

import { load, newGame, save } from "./storage.js";

/** @typedef {import("./types.js").Game} Game */

const MOST_UNDONE = 200;
const { saved, trouble } = load();

export const isFirstVisit = !saved;

/** @type {import("./storage.js").Saved} */
export const state = saved ?? { game: newGame(), past: [], future: [], hidden: false, theme: null };

export const screen = {
  /** @type {import("./types.js").Mode | null} */
  mode: null,
  /** @type {import("./types.js").Place | null} */
  selected: null,
  /** Whole sets to choose from. @type {string[][] | null} */
  sets: null,
  /** Of the board as it is, or null while that is awaited. @type {import("./types.js").Inspection | null} */
  inspection: null,
  /** The copies left of each tile, as last heard. @type {Record<string, number>} */
  left: {},
  /** @type {import("./types.js").Move | null} */
  move: null,
  /** How many steps of the move the board shows. */
  step: 0,
  /** Why there is no hint. */
  problem: "",
  notice: trouble ?? "",
  away: "",
};

/** @type {Record<"game" | "screen", (() => void)[]>} */
const listeners = { game: [], screen: [] };

/** @param {"game" | "screen"} what @param {() => void} listener */
export function onChange(what, listener) {
  listeners[what].push(listener);
}

/** @param {Partial<typeof screen>} changes */
export function show(changes) {
  Object.assign(screen, changes);
  for (const listener of listeners.screen) listener();
}

/** A change that can be undone. @param {Partial<Game>} changes */
export function commit(changes) {
  const past = [...state.past, state.game].slice(-MOST_UNDONE);
  replace({ game: { ...state.game, laying: null, ...changes }, past, future: [] });
}

/** Complete the last change with the server's answer. @param {Partial<Game>} changes */
export function amend(changes) {
  state.game = { ...state.game, ...changes };
  persist();
}

export function undo() {
  const game = state.past.at(-1);
  if (game) replace({ game, past: state.past.slice(0, -1), future: [...state.future, state.game] });
}

export function redo() {
  const game = state.future.at(-1);
  if (game) replace({ game, past: [...state.past, state.game], future: state.future.slice(0, -1) });
}

/** Whatever was shown about the old game goes with it. @param {Partial<typeof state>} changes @param {boolean} isOurs */
export function replace(changes, isOurs = true) {
  Object.assign(state, changes);
  screen.notice = "";
  if (isOurs) persist();
  show({ selected: null, sets: null, inspection: null, move: null, step: 0, problem: "" });
  for (const listener of listeners.game) listener();
}

export function persist() {
  if (!save(state)) screen.notice = "This browser does not let the page keep the game. Export it before you leave.";
}
