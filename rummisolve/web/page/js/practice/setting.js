// Choose and load a puzzle.

import { AwayError, ask } from "../api.js";
import { h } from "../dom.js";
import { nothing } from "../game/following.js";
import { newGame } from "../game/format.js";
import { linkTo, parseLinked, takeLinked } from "../game/links.js";
import { commit, proceed, state, warn } from "../game/store.js";
import { showLink } from "../sheets/link.js";
import { closeSheet, field, form, openAnswer, quiet } from "../sheets/sheet.js";
import { sorted } from "../tiles.js";
import { rulesWords } from "../words.js";
import { askAndApply } from "./asking.js";
import { randomSeed, rulesField, seedIn, select } from "./forms.js";

/** @typedef {import("../types.js").Position & {puzzle: {level: string, seed: number, moved: number}}} Reply */

/** The local date, such as 2026-12-30. */
export function today() {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => `${part}`.padStart(2, "0")).join("-");
}

/** @param {{level: string, seed: number}} puzzle @param {import("../types.js").Rules} rules */
export function titleOf({ level, seed }, rules) {
  const date = /^(20\d\d)(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])$/.exec(`${seed}`);
  const house = rulesWords(rules);
  return `${level} puzzle ${date ? `of ${date.slice(1).join("-")}` : seed}${house && ` (${house})`}`;
}

/** All that makes a puzzle. @param {Pick<import("../types.js").Game, "rules"> & {puzzle?: Reply["puzzle"]}} game */
const recipeOf = ({ puzzle, rules }) => ({ level: puzzle?.level, seed: puzzle?.seed, rules });

export function sendPuzzle() {
  showLink(linkTo("puzzle", { version: 1, ...recipeOf(state.game) }), "the puzzle’s level, number and rules");
}

/** The text of a link that has yet to be opened. @type {string | null} */
let linked = null;

export const noteLink = () => (linked = takeLinked("puzzle")) !== null;

/** @type {import("../game/following.js").Stage} */
export async function linkedPuzzle() {
  if (linked === null) return nothing;
  try {
    const { level, seed, rules } = parseLinked(linked);
    if (!level || !Number.isInteger(seed)) throw new Error("It names no level or no number");
    const reply = await ask("puzzle", { level, seed, rules });
    return () => {
      linked = null;
      if (JSON.stringify(recipeOf(reply)) !== JSON.stringify(recipeOf(state.game))) take(reply);
    };
  } catch (error) {
    if (error instanceof AwayError) throw error;
    linked = null;
    return () => warn(error, "The link could not be opened. ");
  }
}

/** @param {Reply} reply @returns {import("../types.js").Game} */
function gameOf({ rack, table, opened, rules, puzzle }) {
  const about = { ...puzzle, day: today(), solvedWith: null };
  return { ...newGame(), rack: sorted(rack), table, opened, rules, puzzle: about };
}

/** @param {Reply} reply */
function take(reply) {
  const { puzzle, draft } = state.game;
  const replaces = draft ? " It replaces the one that you had begun." : "";
  if (!puzzle) return proceed(gameOf(reply)); // there is nothing to go back to
  commit(
    `This is the ${titleOf(reply.puzzle, reply.rules)}.${replaces}`,
    gameOf(reply),
    replaces ? "replaced" : undefined,
  );
}

/** @type {import("../game/following.js").Stage} */
export async function firstPuzzle() {
  const reply = !state.game.puzzle && (await ask("puzzle", { seed: seedIn(today()) }));
  return () => reply && take(reply);
}

/** Load a puzzle with the same level and rules as the current one. @param {number | null} seed */
export function anotherPuzzle(seed) {
  const { puzzle, rules } = state.game;
  return askAndApply("puzzle", { level: puzzle?.level, seed: seed ?? randomSeed(), rules }, take);
}

export function choosePuzzle() {
  return openAnswer("A puzzle", async () => {
    /** @type {import("./forms.js").Choices} */
    const { puzzle_levels: levels, presets } = await ask("rules");
    const level = select(levels, state.game.puzzle?.level);
    const seed = h("input", { value: today(), inputmode: "numeric" });
    const rules = rulesField(presets, state.game.rules);
    /** @param {() => boolean} isOpen */
    async function submit(isOpen) {
      const asked = { level: level.value, seed: seedIn(seed.value) ?? randomSeed(), rules: rules.get() };
      const reply = await ask("puzzle", asked);
      if (!isOpen()) return;
      closeSheet();
      take(reply);
    }
    const about = "The same level, date or number, and rules give everybody the same puzzle. Leave it empty for any.";
    const start = h("button", { class: "main" }, "Set the puzzle");
    return [form(submit, field("Level", level), field("Date or number", seed), rules.element, quiet(about), start)];
  });
}
