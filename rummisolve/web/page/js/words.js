// Helpers for wording messages.

/** Rewrites of server messages whose advice is for the library or command line. @type {[RegExp, string][]} */
const FOR_THE_PAGE = [
  [/set the rule palette to .*?Rules\(palette="\w+"\)/, "choose it under Menu, Rules"],
  [/use the preset twist, .*/, "choose the edition twist under Menu, Rules"],
  [/Twist \(\w+_jokers.*?\)/, "Twist"],
  [/; for many, use rummisolve batch/, ""],
  [/this is a move that does not hold its position.*/, "this is a move, and not a position"],
  [/^the text, line \d+: /, ""],
];

/** @param {unknown} error */
export function sentence(error) {
  const said = error instanceof Error ? error.message : String(error);
  const text = FOR_THE_PAGE.reduce((words, [theirs, ours]) => words.replace(theirs, ours), said);
  const opening = /^[a-z]\d|^j[dcm]?\b/.test(text) ? text : capitalized(text);
  return /[.?]$/.test(text) ? opening : `${opening}.`;
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {(string | number)[]} items */
export function listed(items) {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items[items.length - 1]}`;
}

/** List a few tiles by name, or give the count if there are more. @param {string[]} tiles */
export const named = (tiles) => (tiles.length > 6 ? counted(tiles.length, "tile") : tiles.join(" "));

/** @param {number[]} places */
export const setNumbers = (places) =>
  `${places.length > 1 ? "sets" : "set"} ${listed(places.map((place) => place + 1))}`;

/** @param {string} word */
export const capitalized = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @param {number} score */
export const signed = (score) => (score > 0 ? `+${score}` : `${score}`.replace("-", "−"));

/** A chance, which is rounded to 0% or 100% only if it is exactly that. @param {number} chance */
export const percent = (chance) =>
  `${chance % 1 ? Math.min(Math.max(Math.round(100 * chance), 1), 99) : 100 * chance}%`;

/** The rules that differ from the classic game, such as "opening 21, play on". @param {import("./types.js").Rules} rules */
export const rulesWords = (rules) =>
  Object.entries(rules)
    .map(([name, value]) => name.replace(/_/g, " ") + (value === true ? "" : ` ${value}`))
    .join(", ");
