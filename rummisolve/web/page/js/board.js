// The table and the rack.

import { announce, button, byId, fill, h, sentence } from "./dom.js";
import { board, moveTile } from "./edits.js";
import { frameAfter } from "./frames.js";
import { commit, screen, show, state } from "./store.js";
import { eachOnce, spoken, tileElement, withTiles } from "./tiles.js";

/** @typedef {import("./types.js").Place} Place */

export function drawBoard() {
  const frame = screen.move && screen.step ? frameAfter(screen.move, screen.step) : null;
  const { table } = board();
  const area = byId("table");
  const scrolled = byId("rack").querySelector(".tiles")?.scrollTop ?? 0;
  area.toggleAttribute("data-arrows", !frame);
  if (frame) area.tabIndex = 0;
  else area.removeAttribute("tabindex");
  area.dataset.set = String(table.length);
  fill(
    area,
    ...(frame ? frame.sets.map(setInFrame) : table.map(setOnTable)),
    screen.selected && slot("New set", "Move to a new set", { set: table.length, index: 0 }),
    !table.length &&
      !frame &&
      !screen.selected &&
      h("p", {}, "The table is empty. When someone lays tiles, tap “They laid”."),
  );
  const tiles = h("div", { class: "tiles", "data-arrows": true, "data-set": "rack" }, ...rackTiles(frame?.rack));
  fill(byId("rack"), rackHeading(frame?.rack ?? board().rack), tiles, ...faults(null));
  tiles.scrollTop = scrolled;
  if (!screen.selected) fitTiles(area);
  for (const scroller of [area, tiles])
    scroller.classList.toggle("scrolls", scroller.scrollHeight > scroller.clientHeight + 2);
  area.querySelector(".current, .invalid")?.scrollIntoView({ block: "nearest" });
}

/** The largest tiles with which the whole table is in sight. @param {HTMLElement} area */
function fitTiles(area) {
  for (const size of area.clientWidth > 600 ? [56, 48, 42, 36] : [42, 36, 31, 27, 24]) {
    area.style.setProperty("--tile", `${size}px`);
    if (area.scrollHeight <= area.clientHeight) return;
  }
}

/** @param {string[]} tiles @param {number} set */
function setOnTable(tiles, set) {
  const found = faults(set);
  const faces = screen.inspection?.sets[set]?.faces;
  const shown = tiles.map((tile, index) => {
    const face = faces?.every((other, at) => [other, "j"].includes(tiles[at] ?? "")) ? faces[index] : undefined;
    return movable(tile, { set, index }, { face: tile === "j" ? face : undefined });
  });
  return h(
    "div",
    { class: found.length ? "set invalid" : "set", role: "group", "aria-label": `Set ${set + 1}`, "data-set": set },
    h("span", { class: "number", "aria-hidden": true }, `${set + 1}`),
    h(
      "div",
      { class: "tiles" },
      ...shown,
      screen.selected && slot("+", `Move to set ${set + 1}`, { set, index: tiles.length }),
    ),
    ...found,
  );
}

/** @param {import("./frames.js").FrameSet} set */
function setInFrame({ label, tiles, played, moved, isCurrent }) {
  const [isPlayed, isMoved] = [eachOnce(played), eachOnce(moved)];
  const shown = tiles.map((tile) => {
    if (isPlayed(tile)) return tileElement(tile, { marks: ["played"], sign: "+", note: "from your rack" });
    return tileElement(tile, isMoved(tile) ? { marks: ["moved"], sign: "→", note: "moved" } : {});
  });
  return h(
    "div",
    { class: isCurrent ? "set current" : "set", role: "group", "aria-label": `Set ${label}` },
    h("span", { class: "number", "aria-hidden": true }, label),
    h("div", { class: "tiles" }, ...shown),
  );
}

/** @param {string[]} rack */
function rackHeading(rack) {
  const { opened } = state.game;
  const box = { type: "checkbox", checked: opened, "data-key": "opened", onchange: () => commit({ opened: !opened }) };
  return h(
    "div",
    { class: "heading row" },
    h("span", {}, `Your rack · ${rack.length}`),
    h("label", {}, h("input", box), "I have opened"),
  );
}

/** @param {string[]} [inFrame] */
function rackTiles(inFrame) {
  if (inFrame) return inFrame.map((tile) => tileElement(tile, { onclick: () => show({ step: 0 }) }));
  const { rack } = board();
  const [isKept, isForced] = [eachOnce(state.game.keep), eachOnce(state.game.play)];
  const isPlayed = eachOnce(screen.move?.played ?? []);
  const wrong = screen.inspection?.violations.flatMap((found) => (found.code === "invalid_set" ? [] : found.tiles));
  const tiles = rack.map((tile, index) => {
    const place = { set: /** @type {const} */ ("rack"), index };
    if (isKept(tile)) return movable(tile, place, { sign: "hold", note: "held" });
    const [forced, played] = [isForced(tile), isPlayed(tile)];
    const marks = [...(played ? ["played"] : []), ...(wrong?.includes(tile) ? ["wrong"] : [])];
    if (forced) return movable(tile, place, { marks, sign: "must", note: "must be played" });
    return movable(tile, place, played ? { marks, sign: "+", note: "to play" } : { marks });
  });
  const isFromTable = screen.selected && screen.selected.set !== "rack";
  return [...tiles, isFromTable && slot("+", "Move to your rack", { set: "rack", index: rack.length })];
}

/** @param {string} tile @param {Place} place @param {{marks?: string[], sign?: string, face?: string, note?: string}} look */
function movable(tile, place, look) {
  const { selected } = screen;
  const isSelected = selected?.set === place.set && selected.index === place.index;
  const onclick = () => {
    if (selected && !isSelected && (selected.set !== "rack" || place.set !== "rack")) return moveTile(selected, place);
    show({ selected: isSelected ? null : place, mode: null });
    if (!isSelected) announce(`Selected ${spoken(tile)}. Choose where it goes, or an action below.`);
  };
  const marks = [...(look.marks ?? []), ...(isSelected ? ["selected"] : [])];
  const attributes = {
    "aria-pressed": isSelected,
    "data-index": place.index,
    "data-key": `${place.set}/${place.index}`,
  };
  return tileElement(tile, { ...look, marks, onclick }, attributes);
}

/** @param {string} text @param {string} label @param {Place} place */
function slot(text, label, place) {
  const move = () => screen.selected && moveTile(screen.selected, place);
  return button(text, move, { class: "slot", "aria-label": label, "data-key": `${place.set}/${place.index}` });
}

/** @param {number | null} set */
function faults(set) {
  const here = screen.inspection?.violations.filter((found) => found.set_index === set) ?? [];
  return here.map(({ message }) =>
    h("p", { class: "fault" }, ...withTiles(sentence(message.replace(/^.* valid set: /, "")))),
  );
}
