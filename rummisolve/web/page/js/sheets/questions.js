// What a player can ask beyond the hint.

import { ask, positionOf, questionOf } from "../api.js";
import { button, fill, h, sentence } from "../dom.js";
import { applyMove } from "../edits.js";
import { commit, replace, screen, show, state } from "../store.js";
import { smallTiles, spoken, withTiles } from "../tiles.js";
import { closeSheet, closing, field, form, openAnswer, openSheet, paragraph } from "./sheet.js";

/** @typedef {import("../types.js").Move} Move */

export function moreQuestions() {
  const { game, hidden } = state;
  const moved = screen.move?.moved ?? 0;
  const ownMove = () => commit({ draft: { rack: game.rack, table: game.table } });
  const items = [
    closing("An easier move", () => commit({ maxMoved: moved - 1 }), { disabled: !moved }),
    button("The next-best moves", otherMoves),
    button("Which draws help?", helpfulDraws),
    button("Lay now, or hold?", strategy),
    closing("Build my own move", ownMove),
    closing(hidden ? "Show hints" : "Hide hints", () => replace({ hidden: !hidden })),
  ];
  openSheet("Ask", h("div", { class: "menu" }, ...items));
}

/** A button that puts a move on the board, unless the game has changed since it was asked for. @param {Move} move @param {string} label @param {object} game */
function offer(move, label, game) {
  const onclick = () => {
    closeSheet();
    if (state.game === game) show({ move, step: 0, selected: null });
  };
  return h("button", { type: "button", class: "option", onclick }, ...withTiles(label));
}

function otherMoves() {
  const { game } = state;
  return openAnswer("The best moves", async () => {
    /** @type {{moves: Move[]}} */
    const { moves } = await ask("legal-moves", { ...questionOf(game), goals: "tiles,points,intact,unmoved", count: 6 });
    return moves.length ? moves.map((move) => offer(move, move.summary, game)) : [paragraph("Nothing can be played.")];
  });
}

function helpfulDraws() {
  return openAnswer("Draws that would help", async () => {
    /** @type {{chance: number, draws: {tile: string, unseen: number, gain: number, then: string | null}[]}} */
    const { chance, draws } = await ask("draws", positionOf(state.game));
    if (!draws.length) return [paragraph("No draw would let you lay more.")];
    const heads = ["Tile", "Unseen", "More tiles"].map((head) => h("th", { scope: "col" }, head));
    const rows = draws.map(({ tile, unseen, gain, then }) => {
      const cells = [smallTiles([tile]), `${unseen}`, `+${gain}${then ? `, and ${then}` : ""}`];
      return h("tr", {}, ...cells.map((cell) => h("td", {}, cell)));
    });
    return [
      paragraph(`If the table stays as it is, ${Math.round(100 * chance)}% of the unseen tiles let you lay more.`),
      h("table", {}, h("thead", {}, h("tr", {}, ...heads)), h("tbody", {}, ...rows)),
    ];
  });
}

/** @param {string} tile */
export function whyNot(tile) {
  const { game } = state;
  show({ selected: null });
  return openAnswer(`Why not ${spoken(tile)}?`, async () => {
    const { text, move } = await ask("why", { ...positionOf(game), tiles: [tile] });
    return [paragraph(text), move && offer(move, "Show that move", game)];
  });
}

function strategy() {
  const { game } = state;
  const opponents = h("input", { placeholder: "9, 4", inputmode: "decimal" });
  const pool = h("input", { type: "number", min: 0 });
  const answer = h("div", { class: "stack", "aria-live": "polite" });
  async function submit() {
    const sizes = opponents.value
      .split(/[\s,.]+/)
      .filter(Boolean)
      .map(Number);
    const known = { opponents: sizes.length ? sizes : null, pool: pool.value ? Number(pool.value) : null };
    fill(answer, h("p", { class: "quiet" }, "Thinking…"));
    /** @type {Move} */
    const move = await ask("advice", { ...positionOf(game), bot: "master", ...known }).finally(() => fill(answer));
    fill(
      answer,
      paragraph(`${move.summary} ${move.reason}`),
      move.played.length > 0 && offer(move, "Show that move", game),
    );
  }
  openSheet(
    "Lay now, or hold?",
    h("p", { class: "quiet" }, "The master plays to win the round, so it may advise drawing when you could play."),
    form(
      submit,
      field("Tiles on the other racks, in order of play", opponents),
      field("Tiles in the pool (optional)", pool),
      h("button", { class: "main" }, "Ask the master"),
    ),
    answer,
  );
}

export function checkDraft() {
  const { game } = state;
  return openAnswer("Your move", async () => {
    /** @type {{legal: boolean, violations: {message: string}[], is_best: boolean, move: Move, best: Move}} */
    const verdict = await ask("check", { ...positionOf(game), new_table: game.draft?.table });
    if (!verdict.legal) {
      const faults = [...new Set(verdict.violations.map(({ message }) => sentence(message)))];
      return [
        paragraph("It is not legal yet."),
        ...faults.map((fault) => h("p", { class: "fault" }, ...withTiles(fault))),
      ];
    }
    const plays = verdict.move.played.length > 0;
    const best = verdict.best.optimal ? "The best move" : "The best move found in time";
    return [
      paragraph(plays ? `It is legal. ${verdict.move.summary}` : "You have not played a tile."),
      paragraph(verdict.is_best ? "No move is better." : `${best}: ${verdict.best.summary}`),
      plays && closing("I played this", () => state.game === game && applyMove(verdict.move), { class: "main" }),
    ];
  });
}
