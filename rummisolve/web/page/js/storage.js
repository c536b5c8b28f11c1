// The game in the browser's storage.

/** @typedef {import("./types.js").Game} Game */
/** @typedef {{game: Game, past: Game[], future: Game[], hidden: boolean, theme: string | null}} Saved */

export const KEY = "rummisolve";
const VERSION = 1;

/** @returns {Game} */
export function newGame() {
  const wishes = { keep: [], play: [], maxMoved: null, laying: null, draft: null };
  return { rack: [], table: [], opened: false, rules: {}, ...wishes, players: ["Me", "Player 2"], rounds: [] };
}

/** What was saved, if anything. What cannot be read is set aside, not overwritten. @returns {{saved?: Saved, trouble?: string}} */
export function load() {
  let text = null;
  try {
    text = localStorage.getItem(KEY);
    if (text === null) return {};
    const { version, ...saved } = JSON.parse(text);
    if (version === VERSION && [saved.game, ...saved.past, ...saved.future].every(isGame)) return { saved };
    return setAside(text, version > VERSION ? "is from a newer rummisolve" : "is damaged");
  } catch {
    return text === null ? {} : setAside(text, "is damaged");
  }
}

/** Returns whether the game is safe. If space is short, the history goes first. @param {Saved} saved */
export function save(saved) {
  return [saved, { ...saved, past: [], future: [] }].some((kept) =>
    put(KEY, JSON.stringify({ version: VERSION, ...kept })),
  );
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

/** @param {string} text @param {string} fault */
function setAside(text, fault) {
  put(`${KEY}-unread`, text);
  return { trouble: `The game in this browser ${fault}. It is set aside as “${KEY}-unread”, and a new one begins.` };
}

/** @param {any} game */
function isGame(game) {
  /** @param {unknown} list */
  const isText = (list) => Array.isArray(list) && list.every((item) => typeof item === "string");
  const lists = [game.rack, game.keep, game.play, game.players, ...game.table];
  return lists.every(isText) && game.rounds.every(Array.isArray) && typeof game.rules === "object" && game.rules;
}
