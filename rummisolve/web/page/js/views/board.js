// The table and the rack. Each set has a cell of its own, so that a change to one moves no other.

import { button, byId, h, update } from "../dom.js";
import { board, isBuilding, isFrozen, justLaid, laidInDraft } from "../game/edits.js";
import { chosen, moveTiles, toggleChosen } from "../game/moving.js";
import { NOTHING_OPEN, screen, show, state } from "../game/store.js";
import { MOVED, eachOnce, isJoker, tileElement, without } from "../tiles.js";

/** @typedef {import("../types.js").Place} Place */
/** @typedef {import("../game/frames.js").Frame} Frame */
/** @typedef {import("../tiles.js").Look} Look */

const FITS_A_CELL = 6;
const SQUEEZES_INTO_A_CELL = 8;
const FITS_THE_RACK = 27;
const SURPLUS = { marks: ["wrong"], sign: "!", note: "one too many" };
const LAID = { marks: ["laid"], sign: "+", note: "new" };
const PLAYED = { ...LAID, marks: ["played"] };
const SPARE = { marks: ["unused"], note: "left over" };

/**
 * @param {Frame | null} frame
 * @param {{controls?: import("../dom.js").Child[], marked?: number[], drawn?: string[]}} extras The controls above the
 *   rack, the sets to highlight, and the rack tiles that were just drawn.
 */
export function drawBoard(frame, { controls = [], marked = [], drawn = [] }) {
  update(byId("table"), ...(frame ? frame.sets.map(setInFrame) : setsOnTable(marked)));
  // A scrolling area without buttons must be focusable itself, for the keyboard.
  if (frame || isFrozen()) byId("table").tabIndex = 0;
  else byId("table").removeAttribute("tabindex");
  const isCrowded = Math.max(state.game.rack.length, board().rack.length) > FITS_THE_RACK;
  const look = { class: isCrowded ? "tiles crowded" : "tiles", tabindex: isFrozen() && 0, "data-arrows": true };
  const count = h("span", {}, `Your rack · ${board().rack.filter(Boolean).length}`);
  update(byId("rack"), h("div", { class: "heading" }, count, ...controls), h("div", look, ...rackTiles(drawn)));
  requestAnimationFrame(markMore);
}

/** A phone shows no scroll bar, so the page says when there are more sets below. */
export function markMore() {
  const { scrollTop, scrollHeight, clientHeight } = byId("table");
  document.body.classList.toggle("has-more", scrollHeight - scrollTop - clientHeight > 24);
}

/** @param {Place} to */
export function moveChosen(to) {
  const from = screen.isMoving && chosen();
  if (from) moveTiles(from, to);
}

/** Scroll a set into view. Call it only to show the result of an action. @param {Place["set"]} set */
export function reveal(set) {
  byId("table").querySelector(`[data-set="${set}"]`)?.scrollIntoView({ block: "nearest" });
}

/**
 * The cell for one set. While a move is built or shown, it keeps its earlier width.
 * @param {number | "loose"} set @param {number} size @param {(string | false | undefined)[]} marks
 * @param {import("../dom.js").Child[]} content
 */
function cell(set, size, marks, ...content) {
  const usual = set === "loose" ? size : (state.game.table[set]?.length ?? size);
  const isWide = usual > FITS_A_CELL || size > SQUEEZES_INTO_A_CELL;
  const classes = ["set", isWide && "wide", size > 15 && "endless", ...marks].filter(Boolean).join(" ");
  /** A full cell has no room for its slot, so a tap on its background moves the tile there. @param {Event} event */
  const onclick = ({ target }) => {
    if (!(target instanceof Element && target.closest("button"))) moveChosen({ set, index: size });
  };
  const label = set === "loose" ? "Loose tiles" : `Set ${set + 1}`;
  return h(
    "div",
    { class: classes, role: "group", "aria-label": label, "data-set": set, onclick },
    h("span", { class: "number", "aria-hidden": true }, set === "loose" ? "?" : `${set + 1}`),
    ...content,
  );
}

/** @param {number[]} marked */
function setsOnTable(marked) {
  const { table, loose } = board();
  const { laying, draft } = state.game;
  const laid = draft ? table.map((tiles, set) => without(tiles, state.game.table[set] ?? [])) : justLaid();
  const isFromTheRack = eachOnce(laidInDraft());
  const sets = [...table, []].map((tiles, set) => {
    const faults = screen.inspection?.violations.filter((found) => found.set_index === set) ?? [];
    const isChanged = !draft && laying && tiles.length && without(tiles, laying.base[set] ?? []).length > 0;
    const isOpen = screen.mode === "add" && screen.selected?.set === set;
    const marks = [faults.length > 0 && "invalid", Boolean(isChanged) && "changed", isOpen && "open"];
    if (marked.includes(set)) marks.push("source");
    return cell(
      set,
      tiles.length,
      marks,
      ...tilesOfSet(tiles, set, laid[set] ?? [], isFromTheRack),
      slot(set, tiles.length),
    );
  });
  const strays = loose.map((tile, index) => movable(tile, { set: "loose", index }, { note: "in no set" }));
  const isArranging = laying?.arranged === false && !screen.problem;
  return [...sets, loose.length > 0 && cell("loose", loose.length, [isArranging ? "changed" : "invalid"], ...strays)];
}

/** @param {string[]} tiles @param {number} set @param {string[]} news @param {(tile: string) => boolean} isFromTheRack */
function tilesOfSet(tiles, set, news, isFromTheRack) {
  const found = screen.inspection?.sets[set];
  const meanings = found && `${found.tiles}` === `${tiles}` ? found.meanings : [];
  const isNew = eachOnce(news);
  return tiles.map((tile, index) => {
    const look = !isNew(tile) ? {} : !state.game.draft ? LAID : isFromTheRack(tile) ? PLAYED : MOVED;
    const faces = isJoker(tile) ? meanings[index] : undefined;
    return movable(tile, { set, index }, isSurplus(tile) ? { faces, ...SURPLUS } : { faces, ...look });
  });
}

/** @param {string} tile */
function isSurplus(tile) {
  return screen.inspection?.violations.some(({ code, tiles }) => code !== "invalid_set" && tiles.includes(tile));
}

/** The free part of a cell: a place to move a tile to, or to begin a set. @param {number} set @param {number} size */
function slot(set, size) {
  const { selected, isMoving } = screen;
  const [place, isNew] = [{ set, index: size }, set === board().table.length];
  const text = isNew ? "+ New set" : "+";
  if (selected && isMoving) {
    const label = isNew ? "Move to a new set" : `Move to set ${set + 1}`;
    return button(text, () => moveChosen(place), {
      class: size === FITS_A_CELL || size === FITS_A_CELL - 1 ? "slot tight" : "slot",
      "aria-label": label,
    });
  }
  const begin = !isBuilding() && (() => show({ ...NOTHING_OPEN, mode: "add", selected: place }));
  return !size && button(text, begin, { class: "slot", "aria-label": isNew ? "New set" : `Add to set ${set + 1}` });
}

/** @param {import("../game/frames.js").FrameSet} set @param {number} place */
function setInFrame({ tiles, spare = [], role }, place) {
  const shown = [...tiles.map((tile) => tileElement(tile)), ...spare.map((tile) => tileElement(tile, SPARE))];
  return cell(place, shown.length, [role], ...shown);
}

/** A tile that has been laid leaves a hole, so that the others stay where they are. @param {string[]} drawn */
function rackTiles(drawn) {
  const { rack } = board();
  const { plan } = screen;
  const [isKept, isForced] = [eachOnce(state.game.keep), eachOnce(state.game.play)];
  const isPlayed = eachOnce(without(plan?.move.played ?? [], without(state.game.rack, rack)));
  const isDrawn = eachOnce(without(drawn, without(state.game.rack, rack)));
  return rack.map((tile, index) => {
    const place = { set: /** @type {const} */ ("rack"), index };
    if (!tile) return h("span", { class: "hole" });
    if (isSurplus(tile)) return movable(tile, place, SURPLUS);
    if (isKept(tile)) return movable(tile, place, { sign: "hold", note: "held" });
    const [forced, marks] = [isForced(tile), isPlayed(tile) ? ["played"] : []];
    if (forced) return movable(tile, place, { marks, sign: "must", note: "must be played" });
    if (marks.length) return movable(tile, place, { marks, sign: "+", note: "to play" });
    return movable(tile, place, isDrawn(tile) ? { marks: ["laid"], sign: "new", note: "just drawn" } : {});
  });
}

/** @param {string} tile @param {Place} place @param {Look} look */
function movable(tile, place, look) {
  if (isFrozen()) return tileElement(tile, look);
  const handful = screen.mode !== "add" && chosen();
  const isSelected = Boolean(handful && handful.set === place.set && handful.indices.includes(place.index));
  const marks = [...(look.marks ?? []), ...(isSelected ? ["selected"] : [])];
  const onclick = () => (isSelected && !screen.isMoving ? show({ ...NOTHING_OPEN, mode: screen.back }) : tap(place));
  return tileElement(tile, { ...look, marks, onclick }, { "aria-pressed": isSelected, "data-index": place.index });
}

/** While tiles are being moved, a tap in their own set selects more, and a tap elsewhere moves them there.
 * @param {Place} place */
function tap(place) {
  const { selected, isMoving, mode } = screen;
  if (selected && isMoving && selected.set === place.set) return toggleChosen(place);
  if (selected && isMoving && place.set !== "loose") return moveChosen(place);
  if (isBuilding()) return show({ selected: place, also: [], isMoving: true });
  const back = mode === "change" || mode === "add" ? screen.back : mode;
  if (place.set === "rack" && back !== "rack") show({ ...NOTHING_OPEN, selected: place });
  else show({ ...NOTHING_OPEN, selected: place, mode: "change", back: back === "drew" ? null : back });
}
