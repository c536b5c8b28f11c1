// What a player can ask beyond the hint.

import { ask } from "../api.js";
import { button, h } from "../dom.js";
import { canPlay } from "../game/advisor.js";
import { costWords } from "../game/moves.js";
import { renumbered, withoutGaps } from "../game/places.js";
import { isSavingJokers, positionOf, questionOf, savedJokers, wishesOf } from "../game/questions.js";
import { NOTHING_OPEN, commit, isTwist, prefer, screen, show, state } from "../game/store.js";
import { applyMove } from "../game/turns.js";
import { isJoker, smallTiles, spoken, without } from "../tiles.js";
import { counted, listed, percent, sentence } from "../words.js";
import { weighChoices } from "./advice.js";
import { offer } from "./offer.js";
import { closing, fault, headedTable, openAnswer, openMenu, openRemark, paragraph, tell } from "./sheet.js";

/** @typedef {import("../types.js").Move} Move */

export function moreQuestions() {
  const { game, hidden } = state;
  const { savesJokers, rack, table } = game;
  const moved = screen.plan?.move.moved ?? 0;
  const maxMoved = Math.floor((2 * moved) / 3); // one tile less would hardly be easier
  const easier = () => commit(`At most ${counted(maxMoved, "table tile")} may move.`, { maxMoved });
  const jokers = savesJokers ? "Jokers are played like any tile." : "Jokers are kept unless you go out.";
  openMenu(
    "Ask",
    closing("An easier move", moved > 0 && !isTwist() && easier),
    button("The next-best moves", canPlay() && otherMoves),
    button("Which draws help?", helpfulDraws),
    button("Lay now, or hold?", canPlay() && !isTwist() && weighChoices),
    closing(
      "Build my own move",
      rack.length > 0 && (() => commit("You are building a move.", { draft: { rack, table } })),
    ),
    closing(hidden ? "Show hints" : "Hide hints", () => prefer({ hidden: !hidden })),
    closing("Keep my jokers unless I go out", () => commit(jokers, { savesJokers: !savesJokers }), {
      class: "check whole",
      role: "checkbox",
      "aria-checked": savesJokers,
    }),
  );
  if (isTwist()) tell({ text: "With Twist’s jokers the page cannot limit the moved tiles, or weigh your chances." });
}

function otherMoves() {
  const { game } = state;
  return openAnswer("The best moves", async () => {
    const question = {
      ...questionOf(game),
      goals: ["tiles", "points", ...(isTwist() ? [] : ["unmoved"])],
    };
    const keep = [...game.keep, ...savedJokers(game)];
    /** @type {[Move[], Move | false]} */
    const [found, best] = await Promise.all([
      ask("legal-moves", { ...question, keep, count: 6 }).then(({ moves }) => moves),
      keep.length > game.keep.length && ask("hint", question),
    ]);
    const moves = best && !best.rack.length ? [best, ...found] : found;
    const none = paragraph(`Nothing can be played${wishesOf(game).length ? " within your limits" : ""}.`);
    return moves.length ? moves.map((move) => offer(move, move.summary, game)) : [none];
  });
}

function helpfulDraws() {
  const { game } = state;
  return openAnswer("Draws that would help", async () => {
    /** @type {{chance: number, chance_out: number, draws: {tile: string, unseen: number, gain: number, then: string | null}[]}} */
    const { chance, chance_out: chanceOut, draws } = await ask("draws", positionOf(game));
    const limits = wishesOf(game).length > 0 && paragraph("This leaves your holds and limits aside.");
    const out = paragraph(goingOutWords(chanceOut));
    if (!draws.length) return [paragraph("No draw would let you lay more."), chanceOut > 0 && out, limits];
    const rows = draws.map(({ tile, unseen, gain, then }) => {
      const cells = [smallTiles([tile]), `${unseen}`, `+${gain}${then ? `, and ${then}` : ""}`];
      return h("tr", {}, ...cells.map((cell) => h("td", {}, cell)));
    });
    return [
      paragraph(`If the table stays as it is, ${Math.round(100 * chance)}% of the unseen tiles let you lay more.`),
      out,
      limits,
      headedTable(["Tile", "Unseen", "More tiles"], rows),
    ];
  });
}

/** @param {number} chance */
function goingOutWords(chance) {
  if (chance === 1) return "You are sure to be able to go out by the next draw.";
  return chance ? `${percent(chance)} let you go out.` : "None lets you go out.";
}

/** Explain why a tile is not played: because of the rules, or of the player's own wishes.
 * @param {string} tile @param {number} nth Which of the copies that are not held it is, or 0 for a held one. */
export function whyNot(tile, nth) {
  const { game } = state;
  const hint = screen.plan?.move;
  const played = hint?.played.filter((other) => other === tile).length ?? 0;
  const tiles = Array(Math.min(nth || Infinity, played + 1)).fill(tile); // a second copy must be played with the first
  const subject = tiles.length > 1 ? `Another ${tile}` : tile;
  show(NOTHING_OPEN);
  openRemark(`Why not ${spoken(tile)}?`, async () => {
    if (tiles.length <= played) return [paragraph(`The move on offer plays ${tile}.`)];
    /** @type {{text: string, move: Move | null}} */
    const { text, move } = await ask("why", { ...positionOf(game), tiles });
    const already = played > 0 && paragraph(`The move on offer plays ${played > 1 ? played : "one"} ${tile}.`);
    if (!move) return [already, paragraph(renumbered(text, game.table))];
    const wishes = wishesOf(game);
    const allowed = !nth ? null : wishes.length ? await withinWishes(tiles, game) : move;
    if (!allowed) {
      const cause = nth ? `${subject} cannot be played within your limits.` : `You are holding ${tile}.`;
      return [
        paragraph(`${cause} Without ${listed(wishes)} it can be played. ${move.summary}`),
        offer(move, "Show that move", game),
      ];
    }
    const cost = hint ? costWords(allowed, hint, []) : "";
    return [paragraph(`${subject} can be played. ${allowed.summary} ${cost}`), offer(allowed, "Show that move", game)];
  });
}

/** @param {string[]} tiles @param {import("../types.js").Game} game */
async function withinWishes(tiles, game) {
  /** @type {Move} */
  const move = await ask("hint", { ...questionOf(game), play: [...game.play, ...without(tiles, game.play)] });
  if (!move.played.length && move.cut_short) throw new Error("Time ran out before the reason was found");
  const spendsAJoker = isSavingJokers(game) && move.rack.length > 0 && without(move.played, game.play).some(isJoker);
  return move.played.length && !spendsAJoker ? move : null;
}

export function checkDraft() {
  const { game } = state;
  const table = game.draft?.table ?? [];
  openRemark("Your move", async () => {
    /** @type {{legal: boolean, violations: {message: string}[], is_best: boolean, move: Move, best: Move}} */
    const verdict = await ask("check", { ...positionOf(game), new_table: withoutGaps(table) });
    if (!verdict.legal) {
      const faults = new Set(verdict.violations.map(({ message }) => sentence(renumbered(message, table))));
      return [paragraph("It is not legal yet."), ...[...faults].map(fault)];
    }
    const plays = verdict.move.played.length > 0;
    const best = verdict.best.optimal ? "The best move" : "The best move found in time";
    const apply = () => state.game === game && applyMove(verdict.move);
    return [
      paragraph(plays ? `It is legal. ${verdict.move.summary}` : "You have not played a tile."),
      plays && closing("I played this", apply, { class: "main" }),
      paragraph(verdict.is_best ? "No move is better." : `${best}: ${verdict.best.summary}`),
    ];
  });
}
