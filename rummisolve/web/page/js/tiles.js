// Tiles on screen, in words, and in lists.

import { h } from "./dom.js";

/** @typedef {{marks?: string[], sign?: string, face?: string, note?: string, onclick?: () => void}} Look */

/** @type {Record<string, string>} */
export const COLORS = { k: "black", b: "blue", o: "orange", r: "red", g: "green", m: "purple", w: "white", c: "cyan" };
export const MOVED = { marks: ["moved"], sign: "→", note: "moved" };
const ORDER = "kborgmwcj";

/** @param {string} tile */
export const isJoker = (tile) => tile.startsWith("j");

/** @param {string} tile */
export function spoken(tile) {
  return isJoker(tile) ? "joker" : `${COLORS[tile.charAt(0)]} ${tile.slice(1)}`;
}

/** @param {string} tile @param {Look} [look] @param {import("./dom.js").Attributes} [attributes] */
export function tileElement(tile, { marks = [], sign, face, note, onclick } = {}, attributes = {}) {
  const label = [spoken(tile), face && `as ${spoken(face)}`, note].filter(Boolean).join(", ");
  const classes = ["tile", `ink-${tile.charAt(0)}`, ...(tile.length > 3 ? ["long"] : []), ...marks].join(" ");
  const kind = onclick ? { type: "button", onclick } : { role: "img" };
  return h(
    onclick ? "button" : "span",
    { class: classes, "aria-label": label, "data-tile": tile, ...kind, ...attributes },
    isJoker(tile) ? "☺\ufe0e" : tile.slice(1),
    face && h("span", { class: `face ink-${face.charAt(0)}` }, face.slice(1)),
    sign && h("span", { class: "sign" }, sign),
  );
}

/** @param {string[]} tiles */
export function smallTiles(tiles) {
  return h("span", { class: "tiles small" }, ...tiles.map((tile) => tileElement(tile)));
}

/** Render text with tile names as tiles. Quoted text is user input, and stays plain. @param {string} text */
export function withTiles(text) {
  return text.split(/('[^']*'|“[^”]*”|\b(?:[kborgmwc]\d{1,3}|j)\b)/).map((part, index) => {
    if (index % 2 === 0 || /^['“]/.test(part)) return part;
    const look = { class: `name ink-${part.charAt(0)}`, role: "img", "aria-label": spoken(part) };
    return h("span", look, isJoker(part) ? "☺\ufe0e" : part.slice(1));
  });
}

/** @param {string[]} tiles */
export function sorted(tiles) {
  /** @param {string} tile */
  const rank = (tile) => 1000 * ORDER.indexOf(tile.charAt(0)) + Number(tile.slice(1));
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
