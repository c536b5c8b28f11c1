// The page with a puzzle: lay the whole rack.

import { button, h } from "../dom.js";
import { inStages, inspect, putInOrder } from "../game/following.js";
import { inPlaces, placesOf, withoutGaps } from "../game/places.js";
import { positionOf } from "../game/questions.js";
import { commit, follow, screen, show, state } from "../game/store.js";
import { drawBoard, reveal } from "../views/board.js";
import { HOW_TO_MOVE, progressWords, say } from "../views/saying.js";
import { stepBy } from "../views/steps.js";
import { without } from "../tiles.js";
import { capitalized, counted, setNumbers } from "../words.js";
import { askAndApply } from "./asking.js";
import { drawDock } from "./dock.js";
import { openPracticeMenu, seedIn } from "./forms.js";
import {
  anotherPuzzle,
  choosePuzzle,
  firstPuzzle,
  linkedPuzzle,
  noteLink,
  sendPuzzle,
  titleOf,
  today,
} from "./setting.js";

/** @typedef {import("../types.js").Move} Move */

const HELP = [
  "Lay every tile of your rack, and rearrange the table as you need.",
  HOW_TO_MOVE,
  "“Check” says whether you have solved it, and gives nothing away.",
  "“Help” marks the sets that matter, then shows the first step, and then all.",
  "Everything can be undone. Your real game is not touched.",
];

/** @type {import("../types.js").Page} */
export const puzzle = {
  menu: () => openPracticeMenu("Choose a puzzle", choosePuzzle, HELP),
  refresh: () => inStages([linkedPuzzle, firstPuzzle, inspect, putInOrder]),
  draw,
  start,
};

function start() {
  document.title = "Puzzles · rummisolve";
  document.body.classList.add("short-rack");
  addEventListener("hashchange", () => void (noteLink() && puzzle.refresh()));
  if (noteLink()) return void puzzle.refresh();
  const action = { label: "Open it", run: () => void anotherPuzzle(seedIn(today())) };
  const day = state.game.puzzle?.day;
  if (day && day !== today()) show({ notice: { text: "Today has a new puzzle.", action } });
}

/** @param {import("../game/frames.js").Frame | null} frame */
function draw(frame) {
  const { puzzle, draft, isMyTurn, rules } = state.game;
  const parts = puzzle ? capitalized(titleOf(puzzle, rules)).split(/(\d+-\d+-\d+)/) : [];
  const title = parts.map((part, index) => (index % 2 ? h("span", { class: "date" }, part) : part));
  const next = () => anotherPuzzle(null);
  drawBoard(frame, { marked: setsThatMatter() });
  drawDock(frame, {
    words: words(),
    help: help(),
    main: isMyTurn ? ["Check", draft && check] : ["Next puzzle", next],
    other: ["Take back", null],
    below: [
      h("p", { class: "about" }, ...title),
      button("Another", next),
      button("Choose…", choosePuzzle),
      button("Send", puzzle && sendPuzzle),
    ],
    isBusy: !puzzle,
  });
}

function words() {
  const { puzzle, draft } = state.game;
  if (!puzzle) return [say("", "Setting today’s puzzle…")];
  const { moved, solvedWith } = puzzle;
  if (solvedWith !== null) {
    const rating = solvedWith > moved ? `It can be done with ${moved}.` : "No answer moves fewer.";
    return [say("Solved!", `You moved ${counted(solvedWith, "table tile")}. ${rating}`)];
  }
  const left = draft?.rack.filter(Boolean).length;
  return [
    say("Lay your whole rack.", `That takes ${counted(moved, "moved table tile")} at least.`),
    screen.plan && say("", `You need only ${setNumbers(setsThatMatter())}.`),
    say(
      "",
      draft
        ? progressWords(left ? `${counted(left, "tile")} to go.` : "All is laid: tap “Check”.")
        : screen.plan
          ? ""
          : HOW_TO_MOVE,
    ),
  ];
}

function setsThatMatter() {
  const sources = new Set(screen.plan?.move.steps.flatMap((step) => Object.keys(step.from_table).map(Number)));
  return placesOf(state.game.table).filter((_, index) => sources.has(index));
}

/** The button for the next level of help. @returns {import("./dock.js").Action | null} */
function help() {
  const { plan } = screen;
  if (!plan) return ["Help", state.game.puzzle && state.game.isMyTurn && markTheSets];
  const [shown, all] = [plan.shown ?? 0, plan.move.steps.length];
  const showMore = () => {
    follow({ ...plan, shown: shown ? all : 1 });
    stepBy(1);
  };
  return shown < all ? [shown ? "All steps" : "First step", showMore] : null;
}

function markTheSets() {
  const question = { ...positionOf(state.game), play: state.game.rack, goals: ["tiles", "unmoved"] };
  return askAndApply("hint", question, (/** @type {Move} */ move) => {
    if (!move.played.length) throw new Error("Time ran out before the answer was found");
    follow({ move, step: 0, isChosen: false, shown: 0 });
    reveal(setsThatMatter()[0] ?? 0);
  });
}

/** Check the draft. The rack is not sent, so that the answer does not reveal the best move. */
function check() {
  const { rack, draft, puzzle } = state.game;
  if (!draft || !puzzle) return;
  const turn = { ...positionOf(state.game), rack: null, new_table: withoutGaps(draft.table) };
  return askAndApply("check", turn, (/** @type {{legal: boolean, error: string, move: Move}} */ verdict) => {
    if (!verdict.legal) throw new Error(verdict.error);
    const { played, table, moved } = verdict.move;
    const left = without(rack, played);
    if (left.length) throw new Error(`The table is legal, but you still hold ${left.join(" ")}`);
    const solved = { rack: [], table: inPlaces(draft.table, table), draft: null, isMyTurn: false };
    commit("You solved the puzzle.", { ...solved, puzzle: { ...puzzle, solvedWith: moved } });
  });
}
