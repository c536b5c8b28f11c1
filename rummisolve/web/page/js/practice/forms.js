// Form controls and menus shared by puzzles and rounds.

import { button, h } from "../dom.js";
import { PRACTICE } from "../game/kind.js";
import { liveGame } from "../game/storage.js";
import { goTo } from "../sheets/going.js";
import { closing, field, openMenu, openSheet } from "../sheets/sheet.js";

/** @typedef {import("../types.js").Rules} Rules */
/** @typedef {{fields: {name: string, default: number}[], presets: Record<string, Rules>, bots: string[], puzzle_levels: string[]}} Choices */

/** @param {string} label @param {() => unknown} begin @param {string[]} help */
export function openPracticeMenu(label, begin, help) {
  const explain = () => openSheet("How it works", h("ol", {}, ...help.map((line) => h("li", {}, line))));
  const other = goTo(PRACTICE === "puzzle" ? "round" : "puzzle");
  openMenu("Practice", closing(label, begin), button("Help", explain), other, goTo(null));
}

/** @param {string[]} names @param {string | undefined} chosen */
export function select(names, chosen) {
  return h("select", {}, ...names.map((name) => h("option", { selected: name === chosen }, name)));
}

/** An edition, or the live game's own rules. @param {Record<string, Rules>} presets @param {Rules} [current] */
export function rulesField(presets, current) {
  const { rules } = liveGame();
  /** @param {Record<string, Rules>} editions @param {Rules} wanted */
  const nameIn = (editions, wanted) =>
    Object.keys(editions).find((name) => JSON.stringify(editions[name]) === JSON.stringify(wanted));
  /** @type {Record<string, Rules>} */
  const editions = nameIn(presets, rules) ? { ...presets } : { ...presets, "my own": rules };
  if (current && !nameIn(editions, current)) editions["as now"] = current;
  const choice = select(Object.keys(editions), nameIn(editions, current ?? rules));
  return { element: field("Rules", choice), get: () => editions[choice.value] ?? {} };
}

/** Parse a seed. A date counts as the number YYYYMMDD, and empty text gives null. @param {string} typed */
export function seedIn(typed) {
  const text = typed.replace(/^.*puzzle( of)?|\(.*/gi, "").trim(); // a whole title may be pasted
  const date = /^(\d{4})[\p{Pd}./](0?[1-9]|1[0-2])[\p{Pd}./](0?[1-9]|[12]\d|3[01])$/u.exec(text);
  if (date) return Number(date[1]) * 10000 + Number(date[2]) * 100 + Number(date[3]);
  if (typed.trim() && !/^\d{1,15}$/.test(text))
    throw new Error(`“${typed.trim()}” is no number of up to 15 digits, nor a date like 2026-12-30`);
  return text ? Number(text) : null;
}

/** Short enough to pass on to a friend. */
export const randomSeed = () => Math.floor(Math.random() * 1e6);
