// Keep the game in localStorage, which all tabs share.

import { GAME_VERSION, PRACTICE_VERSION, readGame, readPractice } from "./format.js";
import { PRACTICE } from "./kind.js";

/** @typedef {import("../types.js").Game} Game */
/**
 * @typedef {{game: Game, past: Game[], future: Game[], hidden: boolean, theme: string | null, saves?: Record<string, object>}} Saved
 *   `saves` holds the server's saved game for each round against bots. It is large, so undo states share it.
 * @typedef {{move: import("../types.js").Move, step: number, isChosen: boolean, shown?: number, resumeAt?: number}} Plan
 *   A plan is the move that the page suggests. A puzzle's help reveals only the first `shown` steps.
 */

const LIVE_KEY = "rummisolve";
const KEY = PRACTICE ? `${LIVE_KEY}-${PRACTICE}` : LIVE_KEY;
const VERSION = PRACTICE ? PRACTICE_VERSION : GAME_VERSION;
const PLAN_KEY = `${KEY}-plan`;
const TYPED_KEY = "rummisolve-typed";

/** What this tab last read or wrote. @type {string | null} */
let known = null;

export const hasChangedElsewhere = () => get(KEY) !== known;

/** Load the saved game. Unreadable data is backed up, not lost. @returns {{saved?: Saved, trouble?: string}} */
export function load() {
  const text = (known = get(KEY));
  if (text === null) return {};
  let fault = "is damaged";
  try {
    const { version, game, past, future, hidden, theme, saves } = JSON.parse(text);
    if (version > VERSION) fault = "is from a newer rummisolve";
    const read = (/** @type {unknown} */ stored) =>
      PRACTICE ? readPractice(stored, version, saves) : readGame(stored, version);
    return { saved: { game: read(game), past: past.map(read), future: future.map(read), hidden, theme, saves } };
  } catch {
    put(`${KEY}-unread`, text);
    return { trouble: `The game in this browser ${fault}. It is set aside as “${KEY}-unread”, and a new one begins.` };
  }
}

/** Save, and return whether that worked. If space is short, the undo history is dropped. @param {Saved} saved */
export function save(saved) {
  return [saved, { ...saved, past: [], future: [] }].some((kept) => {
    const text = JSON.stringify({ version: VERSION, ...kept, saves: savesInUse(kept) });
    if (!put(KEY, text)) return false;
    known = text;
    return true;
  });
}

/** @param {Saved} saved */
function savesInUse({ game, past, future, saves }) {
  const ids = new Set([game, ...past, ...future].map(({ round }) => round?.id));
  return saves && Object.fromEntries(Object.entries(saves).filter(([id]) => ids.has(id)));
}

/** What practice borrows from the live game. @returns {{rules: import("../types.js").Rules, theme: string | null}} */
export function liveGame() {
  try {
    const { game, theme } = JSON.parse(get(LIVE_KEY) ?? "");
    return { rules: game.rules ?? {}, theme };
  } catch {
    return { rules: {}, theme: null };
  }
}

/** Save the plan, which is valid for this `question`. @param {Plan | null} plan @param {string} question */
export function savePlan(plan, question) {
  put(PLAN_KEY, JSON.stringify({ version: VERSION, question, plan }));
}

/** @param {string} question @returns {Plan | null} */
export function loadPlan(question) {
  try {
    const stored = JSON.parse(get(PLAN_KEY) ?? "");
    return stored.version === VERSION && stored.question === question ? stored.plan : null;
  } catch {
    return null;
  }
}

/** What has been typed for one player on the score sheet. `known` is what the field held before.
 * @typedef {{text: string, known: string, isUnopened: boolean} | null} Entry */

/** Save the unfinished scores of the round on the board, by player. @param {Entry[]} entries */
export function saveEntries(entries) {
  put(TYPED_KEY, JSON.stringify({ version: VERSION, entries }));
}

/** @returns {Entry[]} */
export function loadEntries() {
  try {
    return [...JSON.parse(get(TYPED_KEY) ?? "").entries];
  } catch {
    return [];
  }
}

/** Read from localStorage, which a browser may block entirely. @param {string} key */
function get(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string} text */
function put(key, text) {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}
