// The page's state: `state` is the game with its undo history, and `screen` is the transient UI state.

import { report } from "../api.js";
import { isJoker, sorted } from "../tiles.js";
import { newGame } from "./format.js";
import { PRACTICE } from "./kind.js";
import { questionOf } from "./questions.js";
import { hasChangedElsewhere, load, loadPlan, save, savePlan } from "./storage.js";

/** @typedef {import("../types.js").Game} Game */
/** @typedef {import("../types.js").Mode} Mode */
/** @typedef {import("../types.js").Move} Move */
/** @typedef {import("../types.js").Notice} Notice */

const MOST_UNDONE = 200;
const { saved, trouble } = load();
let isOurs = true; // the last change was made in this tab
/** The plan that was being followed when the game last changed, for Undo to restore.
 * @type {{question: string, plan: import("./storage.js").Plan} | null} */
let left = null;

export const isFirstVisit = !saved && !trouble;

/** @type {import("./storage.js").Saved} */
export const state = saved ?? { game: newGame(), past: [], future: [], hidden: false, theme: null };

/** A key for all that the plan depends on. In practice a draft is left out, since the player builds the plan there. */
function question() {
  const { game } = state;
  const asked = PRACTICE ? questionOf({ ...game, rack: sorted(game.rack) }) : questionOf(game);
  return JSON.stringify([asked, game.table, game.isMyTurn, Boolean(PRACTICE) || !game.draft]);
}

export const screen = {
  /** What the open picker is for. @type {Mode | null} */
  mode: null,
  /** The mode to return to once a tile is corrected. @type {Mode | null} */
  back: null,
  /** @type {import("../types.js").Place | null} */
  selected: null,
  /** The other tiles of its set that move with the selected one, by index. @type {number[]} */
  also: [],
  /** Whether the next tap chooses where the selected tiles go. */
  isMoving: false,
  isDragging: false,
  /** A finger is on the table or the rack. */
  isTouched: false,
  /** Whole sets to choose from. @type {string[][] | null} */
  sets: null,
  /** The server's check of the board, or null while it is pending. @type {import("../types.js").Inspection | null} */
  inspection: null,
  /** The copies left of each tile, from the latest inspection. @type {Record<string, number>} */
  left: {},
  /** The suggested move, and which of its steps is shown. @type {import("./storage.js").Plan | null} */
  plan: loadPlan(question()),
  /** The best move without the player's wishes or choice, to compare with the plan. @type {Move | null} */
  best: null,
  /** Hints are hidden, but this one was asked for. */
  isRevealed: false,
  /** In practice, whether a request is pending. */
  isWaiting: false,
  /** Why there is no hint; in practice, why a table is refused. */
  problem: "",
  /** @type {Notice | null} */
  notice: trouble ? { text: trouble, kind: "trouble" } : null,
  away: "",
};

/** Whether the game has a joker of Twist, for which some questions have no answer. */
export const isTwist = () => Object.keys(screen.left).some((tile) => isJoker(tile) && tile !== "j");

export const NOTHING_OPEN = { mode: null, back: null, selected: null, also: [], isMoving: false, sets: null };

/** @type {Record<"game" | "screen", Set<() => void>>} */
const listeners = { game: new Set(), screen: new Set() };

/** Returns a function that removes the listener. @param {"game" | "screen"} what @param {() => void} listener */
export function onChange(what, listener) {
  listeners[what].add(listener);
  return () => listeners[what].delete(listener);
}

/** @param {Partial<typeof screen>} changes */
export function show(changes) {
  Object.assign(screen, changes);
  for (const listener of [...listeners.screen]) listener();
}

/** Report a failed request in the notice.
 * @param {unknown} error @param {string} [lead] @param {Notice["action"]} [action] */
export function warn(error, lead = "", action) {
  void report(error, (text) => {
    const notice = { text: lead + text, kind: /** @type {const} */ ("trouble"), action };
    show({ notice });
    return () => screen.notice === notice;
  });
}

/** Show this plan, and save it so that it survives a reload. @param {import("./storage.js").Plan | null} plan */
export function follow(plan) {
  savePlan(plan, question());
  show({ ...NOTHING_OPEN, plan });
}

/**
 * Make a change that can be undone. `news` describes it, and is shown beside Undo.
 * @param {string} news @param {Partial<Game>} changes @param {Notice["kind"]} [kind]
 */
export function commit(news, changes, kind) {
  if (catchUp()) return; // another tab has changed the game that this change was meant for
  const past = [...state.past, state.game].slice(-MOST_UNDONE);
  replace({ game: { ...state.game, ...changes, news }, past, future: [] }, { text: news, kind });
}

/** Make an automatic follow-up to the last change. Undo reverts both together. @param {Partial<Game>} changes */
export function proceed(changes) {
  if (!catchUp()) replace({ game: { ...state.game, ...changes } }, screen.notice);
}

/** Change the game without adding an undo step. @param {Partial<Game>} changes */
export function amend(changes) {
  if (catchUp()) return;
  state.game = { ...state.game, ...changes };
  persist();
}

/** Complete the last change with the server's answer. Only its own tab saves it. @param {Partial<Game>} changes */
export function complete(changes) {
  if (isOurs) amend(changes);
  else state.game = { ...state.game, ...changes };
}

export function undo() {
  const [game, { news }] = [state.past[state.past.length - 1], state.game];
  const changes = { game, past: state.past.slice(0, -1), future: [...state.future, state.game] };
  if (game && !catchUp()) replace(changes, { text: news ? `Undone: ${news}` : "Undone." });
}

export function redo() {
  const game = state.future[state.future.length - 1];
  const changes = { game, past: [...state.past, state.game], future: state.future.slice(0, -1) };
  if (game && !catchUp()) replace(changes, { text: game.news || "Redone." });
}

/** @param {Partial<Pick<typeof state, "hidden" | "theme">>} changes */
export function prefer(changes) {
  catchUp();
  replace(changes, null);
}

/** Load any changes from another tab, and return whether the game changed. */
export function catchUp() {
  const theirs = hasChangedElsewhere() && load().saved;
  if (!theirs) return false;
  isOurs = false;
  const { game, hidden } = state;
  const isSame = JSON.stringify(theirs.game) === JSON.stringify(game);
  const notice = isSame ? null : noticeOf(theirs);
  Object.assign(state, theirs, isSame && { game });
  if (isSame && hidden === state.hidden) show({});
  else changed(notice, false);
  return !isSame;
}

/** Describe another tab's change. @param {import("./storage.js").Saved} theirs @returns {Notice | null} */
function noticeOf({ game, past, future }) {
  // Every tab plays the bots' turns, so those need no notice.
  if (game.round && game.news === state.game.news && past.length === state.past.length) return screen.notice;
  const undone = future.length > state.future.length && future[future.length - 1];
  return { text: `In another tab: ${undone ? `Undone: ${undone.news}` : game.news}`, kind: "replaced" };
}

/** @param {Partial<typeof state>} changes @param {Notice | null} notice */
function replace(changes, notice) {
  const [before, wasHidden] = [question(), state.hidden];
  Object.assign(state, changes);
  const isSameQuestion = question() === before && state.hidden === wasHidden;
  const resumed = !isSameQuestion && left?.question === question() && state.hidden === wasHidden ? left.plan : null;
  if (!isSameQuestion) {
    if (resumed) left = null;
    else if (screen.plan?.step || screen.plan?.isChosen) left = { question: before, plan: screen.plan };
    savePlan(resumed, question());
  }
  if (resumed) Object.assign(screen, { plan: resumed, best: null });
  screen.notice = notice;
  persist();
  changed(screen.notice, isSameQuestion || Boolean(resumed));
}

/** Reset the screen for the changed game. @param {Notice | null} notice @param {boolean} keepsPlan */
function changed(notice, keepsPlan) {
  if (screen.mode === "change" || screen.mode === "add") Object.assign(screen, { mode: screen.back, back: null });
  if (state.game.draft) screen.mode = null;
  if (!keepsPlan) Object.assign(screen, { plan: null, best: null, isRevealed: false });
  show({ notice, selected: null, also: [], isMoving: false, sets: null, inspection: null, problem: "" });
  for (const listener of listeners.game) listener();
}

function persist() {
  isOurs = true;
  const text = `This browser does not let the page keep the game.${PRACTICE ? "" : " Export it before you leave."}`;
  if (!save(state)) screen.notice = { text, kind: "trouble" };
}
