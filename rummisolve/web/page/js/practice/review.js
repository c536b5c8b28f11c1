// The end of a round: the scores, the chance of winning turn by turn, and what was missed.

import { AwayError, ask } from "../api.js";
import { fill, h } from "../dom.js";
import { commit, follow, screen, state } from "../game/store.js";
import { closeSheet, headedTable, openAnswer, paragraph, quiet, refuse } from "../sheets/sheet.js";
import { smallTiles, sorted, withTiles } from "../tiles.js";
import { counted, named, percent, sentence, signed } from "../words.js";
import { chart } from "./chart.js";
import { nameOfSeat, savedGameOf } from "./playing.js";

/** @typedef {import("../types.js").BotRound} BotRound */
/** @typedef {import("../types.js").Move} Move */
/** @typedef {{turn: number, action: string, played: string[], best: Move, missed: string | null, win_chance?: number, cost?: number}} ReviewedTurn */

const HOLDERS = ["expert", "master"];
const HEADINGS = { win: "Missed wins", opening: "Missed openings", tiles: "More tiles could have been laid" };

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
    const [course, mistakes] = chances(round, game);
    return [
      scoreTable(round, game.racks),
      h("h3", {}, "Your chance of winning"),
      course,
      ...lessons,
      unknown > 0 && paragraph(`For ${counted(unknown, "turn")}, time ran out before the best move was proven.`),
      lessons.length
        ? quiet("Tap a turn to see the move on the board. Holding tiles back can still be wise.")
        : !unknown && paragraph("You missed nothing: in every turn you laid the most that you could."),
      mistakes,
    ];
  });
}

/** The chart and the mistakes take some seconds. The chart's place is kept, and the list comes last, so nothing moves.
 * @param {BotRound} round @param {object} game */
function chances(round, game) {
  const holders = round.bots.filter((bot) => HOLDERS.includes(bot)).length;
  const against = holders === round.bots.length ? "holding" : holders ? null : "laying";
  const [course, list] = [
    h("div", { class: "course" }, quiet("Playing each turn out…")),
    h("div", { class: "stack mistakes" }),
  ];
  /** @param {{turns: ReviewedTurn[]}} answer */
  const show = ({ turns }) => {
    const known = turns.filter((turn) => turn.win_chance !== undefined).sort((one, other) => one.turn - other.turn);
    const points = known.map((turn) => ({
      turn: numberOf(turn, round),
      chance: turn.win_chance ?? 0,
      cost: turn.missed ? (turn.cost ?? 0) : 0,
    }));
    const style = holders ? "hold tiles back when that pays" : "lay whenever you can";
    const caption = quiet(`After each of your turns, if you ${style}, and nobody overlooks a play.`);
    fill(course, ...(points.length ? [chart(points), caption] : [quiet("Time ran out before any turn was weighed.")]));
    const mistakes = turns.filter(({ missed, cost }) => missed && cost).map((turn) => lessonButton(turn, round));
    fill(list, mistakes.length > 0 && h("h3", {}, "Turns that lowered your chance"), ...mistakes);
  };
  ask("review", { game, seat: 0, by: "chances", against, hold: holders > 0 }).then(show, (error) => {
    fill(course, quiet(error instanceof AwayError ? "It could not be worked out." : sentence(error)));
    if (error instanceof AwayError && course.isConnected) refuse(error, showReview);
  });
  return [course, list];
}

/** @param {ReviewedTurn} turn @param {BotRound} round */
const numberOf = ({ turn }, round) => Math.floor(turn / round.sizes.length) + 1;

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
function lessonButton(turn, round) {
  const { action, played, best, missed, win_chance: chance, cost } = turn;
  const number = numberOf(turn, round);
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
  const instead = best.played.length ? `${better} ${named(best.played)}` : "held your tiles";
  const gain =
    chance !== undefined && cost ? `, to win ${percent(Math.min(chance + cost, 1))} and not ${percent(chance)}` : "";
  const label = `${text} You could have ${instead}${gain}.`;
  if (!best.played.length) return paragraph(label);
  return h("button", { type: "button", class: "option", onclick }, ...withTiles(label));
}

/** @type {import("../game/following.js").Stage} */
export async function offerLesson() {
  const move = state.game.round?.lesson?.move;
  return () => move && !screen.plan && follow({ move, step: 0, isChosen: false });
}
