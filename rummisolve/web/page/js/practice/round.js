// The page with a round against bots.

import { button, h } from "../dom.js";
import { laidInDraft } from "../game/edits.js";
import { inStages, inspect, putInOrder } from "../game/following.js";
import { noPlayWords, playWords } from "../game/moves.js";
import { questionOf } from "../game/questions.js";
import { follow, screen, show, state } from "../game/store.js";
import { closing, openMenu } from "../sheets/sheet.js";
import { drawBoard } from "../views/board.js";
import { HOW_TO_MOVE, progressWords, say } from "../views/saying.js";
import { counted, signed } from "../words.js";
import { askAndApply } from "./asking.js";
import { chooseRound } from "./dealing.js";
import { drawDock } from "./dock.js";
import { openPracticeMenu } from "./forms.js";
import { botsTurn, drawTile, endTurn, nameOfSeat, sortRack } from "./playing.js";
import { offerLesson, showReview } from "./review.js";

/** @typedef {import("../types.js").BotRound} BotRound */
/** @typedef {import("./dock.js").Action} Action */

const HELP = [
  `Lay tiles and tap “End turn”, or tap “Draw”. ${HOW_TO_MOVE}`,
  "“Take back” restores the table and your rack. “Undo” goes back tile by tile, also into your earlier turns.",
  "“Hint” gives the move that lays the most, step by step.",
  "At the end, “Review” shows the scores and what you missed.",
  "The round is kept in this browser. Your real game is not touched.",
];

const ONE_ROW = 9; // tiles of the rack

const refresh = () => inStages([offerLesson, inspect, putInOrder, botsTurn]);

/** @type {import("../types.js").Page} */
export const round = { menu: () => openPracticeMenu("New round", chooseRound, HELP), refresh, draw, start };

function start() {
  document.title = "Play the bots · rummisolve";
  if (!state.game.round) void chooseRound();
}

/** @param {import("../game/frames.js").Frame | null} frame */
function draw(frame) {
  const { round } = state.game;
  const isMine = round?.onTurn === 0;
  const sort = button(round?.byNumber ? "Sort by colour" : "Sort by number", isMine && sortRack);
  document.body.classList.toggle("short-rack", state.game.rack.length <= ONE_ROW);
  drawBoard(frame, { controls: [sort], drawn: round?.drawn });
  drawDock(frame, {
    words: round ? words(round) : [say("", "Tap “New round”, and choose your opponents.")],
    help: screen.plan ? null : ["Hint", isMine && askForAHint],
    ...actions(round),
    below: round ? seats(round) : [],
    isBusy: Boolean(round?.onTurn),
  });
}

/** @param {BotRound | undefined} round @returns {{main: Action, other: Action}} */
function actions(round) {
  if (!round) return { main: ["New round", chooseRound], other: ["Draw", null] };
  if (round.onTurn === null) return { main: ["Review", showReview], other: ["New round", chooseRound] };
  const tryAgain = () => {
    show({ problem: "" });
    void refresh();
  };
  return {
    main: round.onTurn && screen.problem ? ["Try again", tryAgain] : ["End turn", state.game.draft && endTurn],
    other: [round.pool ? "Draw" : "Pass", round.onTurn === 0 && (() => drawFromSomewhere(round))],
  };
}

/** @param {BotRound} round */
function drawFromSomewhere(round) {
  if (!state.game.rules.draw_from_player || !round.pool) return drawTile();
  const racks = round.bots.map((_, index) => closing(nameOfSeat(round, index + 1), () => drawTile(index + 1)));
  return openMenu("Draw from", closing("The pool", drawTile), ...racks);
}

function askForAHint() {
  return askAndApply("hint", questionOf(state.game), (move) => follow({ move, step: 0, isChosen: false }));
}

/** @param {BotRound} round */
function words(round) {
  const { game } = state;
  const { onTurn, lesson, winner } = round;
  const deeds = round.deeds.join(" ");
  if (lesson) return [say(lesson.text, `Better: ${playWords(lesson.move)}`)];
  if (onTurn === null)
    return [say(`${nameOfSeat(round, winner ?? 0)} won${winner ? "." : "!"}`, `${deeds} ${resultWords(round)}`)];
  if (onTurn) return [say(`${nameOfSeat(round, onTurn)} is on turn.`, deeds)];
  const move = screen.plan?.move;
  const hint = move && say("Hint.", move.played.length ? playWords(move) : noPlayWords(move, game));
  const opening = game.opened ? "" : `To open, lay sets from your rack worth ${counted(round.opening, "point")}.`;
  const whenLaid = game.draft?.rack.some(Boolean) ? "Tap “End turn”, or lay more." : "All is laid: tap “End turn”.";
  const next = laidInDraft().length ? whenLaid : "Lay a tile from your rack as well.";
  if (game.draft) return hint ? [hint, say("", progressWords(next))] : [say("Your turn.", progressWords(next))];
  return [hint ?? say("Your turn.", `${deeds} ${opening} ${round.at ? "" : HOW_TO_MOVE}`)];
}

/** @param {BotRound} round */
function resultWords({ sizes, scores }) {
  const cause = sizes.includes(0) ? "" : "Nobody went out, so the lowest rack wins. ";
  return `${cause}You score ${signed(scores?.[0] ?? 0)}. Tap “Review” for all scores, and what you missed.`;
}

/** @param {BotRound} round */
function seats(round) {
  if (round.lesson) return [h("p", { class: "about" }, "The round is over. This is the board as it was in that turn.")];
  /** @param {string} name @param {number} tiles @param {boolean} isOnTurn */
  const cell = (name, tiles, isOnTurn) =>
    h("p", { class: "seat", "aria-current": isOnTurn }, h("b", {}, `${name} `), counted(tiles, "tile"));
  const bots = round.sizes.map((size, seat) => seat > 0 && cell(nameOfSeat(round, seat), size, seat === round.onTurn));
  return [...bots, cell("Pool", round.pool, false)];
}
