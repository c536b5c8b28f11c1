// Every tile of the box, with the copies that are left.

import { h } from "./dom.js";
import { tileElement } from "./tiles.js";

/** A tile with no copy left can still be picked: the mistake may lie elsewhere. @param {string} tile @param {number} left @param {(tile: string) => void} pick */
export function pickable(tile, left, pick) {
  const look = { marks: left > 0 ? [] : ["spent"], note: `${Math.max(left, 0)} left`, onclick: () => pick(tile) };
  const element = tileElement(tile, look, { "data-key": `pick/${tile}`, "data-pick": tile });
  element.append(h("span", { class: "left" }, `×${Math.max(left, 0)}`));
  return element;
}

/** A row for each colour. The joker is the caller's to place. @param {Record<string, number>} left @param {(tile: string) => void} pick */
export function picker(left, pick) {
  const tiles = Object.entries(left).filter(([tile]) => tile !== "j");
  const rows = [...new Set(tiles.map(([tile]) => tile.charAt(0)))].map((color) => {
    const ofColor = tiles.filter(([tile]) => tile.startsWith(color));
    return h("div", { class: "tiles" }, ...ofColor.map(([tile, count]) => pickable(tile, count, pick)));
  });
  return h("div", { class: "picker", role: "group", "aria-label": "Tiles", "data-arrows": true }, ...rows);
}
