// The picker: a key for every kind of tile, showing how many copies are left.

import { h } from "../dom.js";
import { isJoker, tileElement } from "../tiles.js";

/** Each colour runs down columns of seven. A spent tile can still be picked, since the mistake may be elsewhere.
 * @param {Record<string, number>} left @param {(tile: string) => void} pick */
export function picker(left, pick) {
  const keys = Object.entries(left).map(([tile, count]) => {
    const marks = count > 0 ? [] : ["spent"];
    const look = { marks, note: `${Math.max(count, 0)} left`, onclick: () => pick(tile) };
    const key = tileElement(tile, look, { "data-pick": tile });
    key.append(h("span", { class: "left" }, `×${Math.max(count, 0)}`));
    return key;
  });
  const colors = [...new Set(Object.keys(left).map((tile) => tile.charAt(0)))].filter((color) => !isJoker(color));
  const blocks = colors.map((color) => h("div", {}, ...keys.filter(({ dataset }) => dataset.pick?.startsWith(color))));
  const jokers = keys.filter(({ dataset }) => isJoker(dataset.pick ?? ""));
  jokers.forEach((key, index) => blocks[Math.max(blocks.length - jokers.length + index, 0)]?.append(key));
  const columns = blocks.reduce((sum, block) => sum + Math.ceil(block.children.length / 7), 0);
  return h(
    "div",
    { class: columns > 8 ? "picker narrow" : "picker", role: "group", "aria-label": "Tiles", "data-arrows": true },
    ...blocks,
  );
}
