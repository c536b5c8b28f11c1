// The end of a round: the scores, and each turn in which more could have been played.

import { ask } from "../api.js";
import { h } from "../dom.js";
import { commit, follow, screen, state } from "../game/store.js";
import { closeSheet, headedTable, openAnswer, paragraph, quiet } from "../sheets/sheet.js";
import { smallTiles, sorted, withTiles } from "../tiles.js";
import { counted, named } from "../words.js";
import { nameOfSeat, savedGameOf } from "./playing.js";

/** @typedef {import("../types.js").BotRound} BotRound */
/** @typedef {import("../types.js").Move} Move */
/** @typedef {{turn: number, action: string, played: string[], best: Move, missed: string | null}} ReviewedTurn */

const HEADINGS = { win: "Missed wins", opening: "Missed openings", tiles: "More tiles could have been laid" };

/** @param {number} score */
export const signed = (score) => (score > 0 ? `+${score}` : `${score}`.replace("-", "−"));

export function showReview() {
  const { round } = state.game;
  if (!round) return;
  return openAnswer("Scores and review", async () => {
    const game = /** @type {{racks: string[][]}} */ (savedGameOf(round).game);
    /** @type {{turns: ReviewedTurn[]}} */
    const { turns } = await ask("review", { game, seat: 0 });
    const lessons = Object.entries(HEADINGS).flatMap(([kind, heading]) => {
      const found = turns.filter(({ missed }) => missed === kind);
      return found.length ? [h("h3", {}, heading), ...found.map((turn) => lessonButton(turn, round))] : [];
    });
    const unknown = turns.filter(({ missed }) => missed === "unknown").length;
    return [
      scoreTable(round, game.racks),
      ...lessons,
      unknown > 0 && paragraph(`For ${counted(unknown, "turn")}, time ran out before the best move was proven.`),
      lessons.length
        ? quiet("Tap a turn to see the move on the board. Holding tiles back can still be wise.")
        : !unknown && paragraph("You missed nothing: in every turn you laid the most that you could."),
    ];
  });
}

/** @param {BotRound} round @param {string[][]} racks */
function scoreTable(round, racks) {
  const rows = racks.map((rack, seat) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, nameOfSeat(round, seat)),
      h("td", {}, rack.length ? smallTiles(rack) : "went out"),
      h("td", {}, signed(round.scores?.[seat] ?? 0)),
    ),
  );
  return headedTable(["Player", "Left on the rack", "Score"], rows);
}

/** @param {ReviewedTurn} turn @param {BotRound} round */
function lessonButton({ turn, action, played, best, missed }, round) {
  const number = Math.floor(turn / round.sizes.length) + 1;
  const done = played.length ? `played ${named(played)}` : action === "pass" ? "passed" : "drew";
  const text = `In your turn ${number} you ${done}.`;
  const better = missed === "win" ? "gone out with" : missed === "opening" ? "opened with" : "played";
  const onclick = () => {
    closeSheet();
    const { rack, table, opened } = best.position;
    const board = { rack: sorted(rack), table, opened, laying: null };
    const changes = { ...board, round: { ...round, drawn: [], lesson: { text, move: best } } };
    if (state.game.round?.id === round.id) commit(`The board shows your turn ${number}.`, changes);
  };
  const label = `${text} You could have ${better} ${named(best.played)}.`;
  return h("button", { type: "button", class: "option", onclick }, ...withTiles(label));
}

/** @type {import("../game/following.js").Stage} */
export async function offerLesson() {
  const move = state.game.round?.lesson?.move;
  return () => move && !screen.plan && follow({ move, step: 0, isChosen: false });
}
