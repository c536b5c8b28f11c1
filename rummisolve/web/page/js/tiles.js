// Tiles on screen, in words, and in lists.

import { h } from "./dom.js";

/** @typedef {{marks?: string[], sign?: string, faces?: string[], note?: string, onclick?: () => void}} Look */

/** @type {Record<string, string>} */
export const COLORS = { k: "black", b: "blue", o: "orange", r: "red", g: "green", m: "purple", w: "white", c: "cyan" };
export const MOVED = { marks: ["moved"], sign: "→", note: "moved" };
const ORDER = "kborgmwcj";
/** Each joker's name and emblem. @type {Record<string, [string, string]>} */
const JOKERS = {
  j: ["joker", "☺\ufe0e"],
  jd: ["double joker", "☺\ufe0e☺\ufe0e"],
  jc: ["colour change", "◑"],
  jm: ["mirror joker", "◁▷"],
};

/** @param {string} tile */
export const isJoker = (tile) => tile.startsWith("j");

/** @param {string} tile */
export const spoken = (tile) => JOKERS[tile]?.[0] ?? `${COLORS[tile.charAt(0)]} ${tile.slice(1)}`;

/** @param {string} tile */
const emblemOf = (tile) => JOKERS[tile]?.[1] ?? tile.slice(1);

/** `faces` are what a joker stands for. @param {string} tile @param {Look} [look] @param {import("./dom.js").Attributes} [attributes] */
export function tileElement(tile, { marks = [], sign, faces = [], note, onclick } = {}, attributes = {}) {
  const hasColor = tile !== "jc";
  const meaning = faces.length > 0 && `as ${faces.map(hasColor ? spoken : emblemOf).join(" and ")}`;
  const label = [spoken(tile), meaning, note].filter(Boolean).join(", ");
  const isLong = tile.length > 3 || tile === "jd" || tile === "jm";
  const classes = ["tile", `ink-${tile.charAt(0)}`, ...(isLong ? ["long"] : []), ...marks].join(" ");
  const kind = onclick ? { type: "button", onclick } : { role: "img" };
  const shown = faces.map((face) => h("span", { class: `ink-${hasColor ? face.charAt(0) : "j"}` }, emblemOf(face)));
  return h(
    onclick ? "button" : "span",
    { class: classes, "aria-label": label, "data-tile": tile, ...kind, ...attributes },
    emblemOf(tile),
    shown.length > 0 && h("span", { class: shown.length > 1 ? "face two" : "face" }, ...shown),
    sign && h("span", { class: "sign" }, sign),
  );
}

/** @param {string[]} tiles */
export function smallTiles(tiles) {
  return h("span", { class: "tiles small" }, ...tiles.map((tile) => tileElement(tile)));
}

/** Render text with tile names as tiles. Quoted text is user input, and stays plain. @param {string} text */
export function withTiles(text) {
  return text.split(/('[^']*'|“[^”]*”|\b(?:[kborgmwc]\d{1,3}|j[dcm]?)\b)/).map((part, index) => {
    if (index % 2 === 0 || /^['“]/.test(part)) return part;
    const look = { class: `name ink-${part.charAt(0)}`, role: "img", "aria-label": spoken(part) };
    return h("span", look, emblemOf(part));
  });
}

/** @param {string[]} tiles */
export function sorted(tiles) {
  /** @param {string} tile */
  const rank = (tile) =>
    1000 * ORDER.indexOf(tile.charAt(0)) + (Number(tile.slice(1)) || Object.keys(JOKERS).indexOf(tile));
  return [...tiles].sort((a, b) => rank(a) - rank(b));
}

/** `tiles` with one copy taken out for each entry of `removed`. @param {string[]} tiles @param {string[]} removed */
export function without(tiles, removed) {
  const isRemoved = eachOnce(removed);
  return tiles.filter((tile) => !isRemoved(tile));
}

/** Return a predicate that is true once for each copy of a tile in `tiles`. @param {string[]} tiles */
export function eachOnce(tiles) {
  const waiting = [...tiles];
  return (/** @type {string} */ tile) => waiting.includes(tile) && Boolean(waiting.splice(waiting.indexOf(tile), 1));
}
