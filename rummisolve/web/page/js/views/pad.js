// Entering tiles: the row of modes, and the picker that each of them opens.

import { ask } from "../api.js";
import { button, byId, h, update } from "../dom.js";
import { addToSet, board, changeTile, nameOf, tileAt } from "../game/edits.js";
import { NOTHING_OPEN, amend, commit, isTwist, screen, show, state, warn } from "../game/store.js";
import {
  NO_WISHES,
  addLaidTile,
  addSets,
  addToRack,
  afterLaying,
  beginMyTurn,
  draw,
  mayHaveOpened,
  setOpened,
} from "../game/turns.js";
import { cameraButton } from "../photo/camera.js";
import { typeTiles } from "../sheets/typing.js";
import { isJoker, smallTiles, spoken, withTiles } from "../tiles.js";
import { counted, named } from "../words.js";
import { reveal } from "./board.js";
import { picker } from "./picker.js";

/** @typedef {import("../types.js").Mode} Mode */
/** @typedef {{prompt: string, buttons: import("../dom.js").Child[], pick: (tile: string) => unknown}} Pad */

/** @type {[Mode, string][]} */
const MODES = [
  ["rack", "Rack"],
  ["set", "Whole set"],
  ["drew", "I drew"],
  ["laid", "They laid"],
];

export function drawPad() {
  const { mode, back, sets, left, plan } = screen;
  const { draft, isMyTurn, play, rack, opened } = state.game;
  const mustDraw = plan && !plan.move.played.length && !plan.move.cut_short && !play.length && !mayHaveOpened();
  const next = mustDraw ? "drew" : !rack.length && !opened ? "rack" : null;
  const modes = MODES.map(([name, label]) =>
    button(label, !draft && (() => toggle(name)), {
      "aria-pressed": name === mode || name === back,
      class: !mode && name === next && "main",
    }),
  );
  const isOut = opened && !rack.length;
  const myTurn = button("My turn", !isMyTurn && !draft && !isOut && beginMyTurn, { class: "main" });
  update(byId("modes"), ...modes, cameraButton("table", "Table"), myTurn);
  document.body.classList.toggle("picking", Boolean(mode));
  document.body.classList.toggle("filling-rack", mode === "rack" || back === "rack");
  if (!mode) return update(byId("pad"));
  const { prompt, buttons, pick } = padFor(mode);
  const strip = h("div", { class: "strip" }, h("p", {}, ...withTiles(prompt)), ...buttons);
  update(byId("pad"), strip, sets ? choices(sets) : picker(left, pick));
}

/** @param {Mode} mode */
function toggle(mode) {
  const isOpen = screen.mode === mode;
  if (!isOpen && mode === "laid" && screen.back !== "laid") amend(afterLaying());
  show({ ...NOTHING_OPEN, mode: isOpen ? null : mode });
}

const close = () => show({ ...NOTHING_OPEN, mode: screen.back });

/** @param {Mode} mode @returns {Pad} */
function padFor(mode) {
  const { rack, laying } = state.game;
  const usual = [button("Type", typeTiles), button("Done", close)];
  if (mode === "rack") {
    const prompt = rack.length ? `${counted(rack.length, "tile")} on your rack.` : "Tap the tiles on your rack.";
    return { prompt, buttons: [cameraButton("rack", "Photo"), ...usual], pick: (tile) => addToRack([tile]) };
  }
  if (mode === "drew") {
    const buttons = [button("Pass", () => draw(null)), button("Cancel", close)];
    return { prompt: "Tap the tile that you drew.", buttons, pick: draw };
  }
  if (mode === "laid") {
    const prompt = laying?.tiles.length ? `They laid ${named(laying.tiles)}` : "Tap each tile that they laid.";
    return { prompt, buttons: [button("Done", close)], pick: addLaidTile };
  }
  if (mode !== "set") return padForPlace(mode, screen.selected ?? { set: 0, index: 0 });
  if (!screen.sets) return { prompt: "Tap the set’s lowest tile.", buttons: usual, pick: offerSets };
  const prompt = screen.sets.length
    ? `Tap the set.${isTwist() ? " For Twist’s jokers, use “+ New set”." : ""}`
    : "The tiles that are left make no such set.";
  return { prompt, buttons: [button("Back", () => show({ sets: null })), button("Done", close)], pick: offerSets };
}

/** @param {"change" | "add"} mode @param {import("../types.js").Place} place @returns {Pad} */
function padForPlace(mode, place) {
  const { set } = place;
  if (mode === "add") {
    const { back } = screen;
    /** @param {string} tile */
    const pick = (tile) => {
      addToSet(Number(set), tile);
      show({ mode, back, selected: place });
    };
    return { prompt: `Tap the tiles to add to ${nameOf(set)}.`, buttons: [button("Done", close)], pick };
  }
  const buttons = [
    button("Remove", () => changeTile(place, null)),
    set !== "rack" && button("Move", () => show({ mode: null, back: null, isMoving: true })),
    typeof set === "number" && button("Add", () => show({ mode: "add" }), { "aria-label": `Add to ${nameOf(set)}` }),
    button("Cancel", close),
  ];
  /** @param {string} tile */
  const pick = (tile) => (tile === tileAt(place) ? close() : changeTile(place, tile));
  return { prompt: `Change ${tileAt(place)} to…`, buttons, pick };
}

/** @param {string} tile */
async function offerSets(tile) {
  const { game } = state;
  const used = [...game.rack, ...game.loose, ...game.table.flat()].filter((other) => other in screen.left);
  try {
    if (isJoker(tile)) throw new Error("Tap the lowest number. Sets with a joker are then offered too");
    const { sets } = await ask("sets", { tile, rules: game.rules, used });
    if (screen.mode === "set") show({ sets, notice: null });
  } catch (error) {
    warn(error);
  }
}

/** @param {string[][]} sets */
function choices(sets) {
  const buttons = sets.map((tiles) => {
    const onclick = () => {
      addSets([tiles]);
      reveal(board().table.indexOf(tiles));
    };
    return h("button", { type: "button", "aria-label": tiles.map(spoken).join(", "), onclick }, smallTiles(tiles));
  });
  // A different tag from the picker's, so that `update` does not carry over its scroll position or taps.
  return h("section", { class: "choices", "aria-label": "Sets", "data-arrows": true }, ...buttons);
}

/** The controls above the rack. */
export function rackControls() {
  const { opened, keep, play, maxMoved, draft } = state.game;
  const hasWishes = !draft && (keep.length > 0 || play.length > 0 || maxMoved !== null);
  return [
    button("Lift limits", () => commit("Holds and limits are lifted.", NO_WISHES), { hidden: !hasWishes }),
    cameraButton("rack", ""),
    button("I have opened", () => setOpened(!opened), { class: "check", role: "checkbox", "aria-checked": opened }),
  ];
}
