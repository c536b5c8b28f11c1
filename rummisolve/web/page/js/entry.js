// The bar for entering changes: the picker and its modes, or what can be done with the selected tile.

import { ask } from "./api.js";
import { button, byId, fill, h, sentence } from "./dom.js";
import { addLaidTile, addSets, addToRack, moveTile, setWish, tileAt } from "./edits.js";
import { pickable, picker } from "./picker.js";
import { whyNot } from "./sheets/questions.js";
import { typeTiles } from "./sheets/typing.js";
import { amend, screen, show, state } from "./store.js";
import { spoken, tileElement } from "./tiles.js";

/** @type {Record<import("./types.js").Mode, {label: string, prompt: string, pick: (tile: string) => unknown}>} */
const MODES = {
  drew: { label: "I drew", prompt: "Tap the tile that you drew.", pick: drew },
  laid: { label: "They laid", prompt: "Tap each tile that they laid.", pick: addLaidTile },
  set: { label: "Whole set", prompt: "Tap its lowest tile.", pick: offerSets },
  rack: { label: "Rack", prompt: "Tap the tiles on your rack.", pick: (tile) => addToRack([tile]) },
};

export function drawEntry() {
  const { mode, selected } = screen;
  const scrolled = byId("entry").querySelector(".picker")?.scrollTop ?? 0;
  document.body.classList.toggle("picking", Boolean(mode));
  if (selected) fill(byId("entry"), tileActions(selected));
  else if (state.game.draft) fill(byId("entry"));
  else fill(byId("entry"), ...(mode ? pickerFor(mode) : []), modeBar());
  byId("entry").querySelector(".picker")?.scrollTo(0, scrolled);
}

function modeBar() {
  const modes = /** @type {import("./types.js").Mode[]} */ (Object.keys(MODES)).map((mode) => {
    const toggle = () => {
      if (state.game.laying?.arranged) amend({ laying: null });
      show({ mode: screen.mode === mode ? null : mode, sets: null, step: 0 });
    };
    return button(MODES[mode].label, toggle, { "aria-pressed": screen.mode === mode });
  });
  return h("div", { class: "modes" }, ...modes, button("Type", typeTiles));
}

/** @param {import("./types.js").Mode} mode */
function pickerFor(mode) {
  const { left, sets } = screen;
  const { prompt, pick } = MODES[mode];
  const done = button(mode === "laid" || mode === "rack" ? "Done" : "Cancel", () => show({ mode: null, sets: null }));
  if (sets) {
    const words = sets.length ? "Tap the set." : "No set begins with that tile.";
    return [
      h("div", { class: "prompt" }, h("p", {}, words), done),
      h("div", { class: "choices row" }, ...sets.map(setChoice)),
    ];
  }
  const joker = mode !== "set" && left.j !== undefined && pickable("j", left.j, pick);
  return [h("div", { class: "prompt" }, h("p", {}, prompt), joker, done), picker(left, pick)];
}

/** @param {string} tile */
function drew(tile) {
  screen.mode = null;
  addToRack([tile]);
}

/** @param {string} tile */
async function offerSets(tile) {
  try {
    const { sets } = await ask("sets", { tile, rules: state.game.rules });
    if (screen.mode === "set") show({ sets });
  } catch (error) {
    show({ notice: sentence(error) });
  }
}

/** @param {string[]} tiles */
function setChoice(tiles) {
  const all = tiles.map((tile) => tileElement(tile));
  const isOneColor = new Set(tiles.map((tile) => tile.charAt(0))).size === 1;
  const attributes = { type: "button", class: "small", "aria-label": tiles.map(spoken).join(", ") };
  return h(
    "button",
    { ...attributes, onclick: () => addSets([tiles]) },
    ...(isOneColor ? [all[0], "–", all.at(-1)] : all),
  );
}

/** @param {import("./types.js").Place} place */
function tileActions(place) {
  const tile = tileAt(place) ?? "";
  const { draft, rack, keep, play } = state.game;
  /** @param {string[]} tiles */
  const copies = (tiles) => tiles.filter((other) => other === tile).length;
  const nth = copies(rack.slice(0, place.index + 1)); // the first copies are the held ones, and the next the forced
  const [isKept, isForced] = [nth <= copies(keep), nth > copies(keep) && nth <= copies(keep) + copies(play)];
  const wishes = [
    button("Hold", () => setWish("keep", tile, !isKept), { "aria-pressed": isKept }),
    button("Must play", () => setWish("play", tile, !isForced), { "aria-pressed": isForced }),
    button("Why not?", () => whyNot(tile)),
  ];
  return h(
    "div",
    { class: "modes", role: "group", "aria-label": spoken(tile) },
    ...(place.set === "rack" && !draft ? wishes : []),
    !draft && button("Remove", () => moveTile(place, null)),
    button("Cancel", () => show({ selected: null })),
  );
}
