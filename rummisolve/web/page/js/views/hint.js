// The live game's status message, and the actions for the hint or the selected tile.

import { button, byId, h, update } from "../dom.js";
import { canPlay, refresh } from "../game/advisor.js";
import { draftOf, laidInDraft, mendAsDrafted, nameOf, setWish, tileAt } from "../game/edits.js";
import { costWords, noPlayWords, playWords } from "../game/moves.js";
import { grownSets } from "../game/places.js";
import { wishesOf } from "../game/questions.js";
import { NOTHING_OPEN, commit, screen, show, state } from "../game/store.js";
import { applyMove, mayHaveOpened, setOpened } from "../game/turns.js";
import { checkDraft, moreQuestions, whyNot } from "../sheets/questions.js";
import { scoreRound } from "../sheets/scores.js";
import { spoken, withTiles } from "../tiles.js";
import { counted, named, sentence, setNumbers } from "../words.js";
import { reveal } from "./board.js";
import { HOW_TO_MOVE, inHand, progressWords, say } from "./saying.js";
import { stepBy } from "./steps.js";

/** @typedef {import("../dom.js").Child} Child */

export function drawHint() {
  const { selected, mode } = screen;
  const onRack = selected?.set === "rack" && !mode && selected;
  const own =
    inHand() ?? (onRack && { words: [say("", `What about ${tileAt(onRack)}?`)], actions: tileActions(onRack) });
  update(byId("words"), ...(own ? own.words : words()));
  update(byId("tile-actions"), ...(own ? own.actions : []));
  byId("tile-actions").setAttribute("aria-label", selected ? spoken(tileAt(selected) ?? "") : "No tile");
  byId("hint").setAttribute("aria-busy", String(isThinking()));
  update(byId("hint-actions"), ...hintActions());
}

function isThinking() {
  const { inspection, plan, best, problem, away } = screen;
  if (problem || away) return false;
  if (!inspection || !canPlay()) return !inspection;
  return plan ? !best && (plan.isChosen || wishesOf(state.game).length > 0) : !isHidden();
}

const isHidden = () => state.hidden && !screen.isRevealed && !screen.plan;

/** @returns {Child[]} */
function words() {
  const { draft, isMyTurn, rack, opened, table } = state.game;
  const { plan, problem, away } = screen;
  if (draft) return [draftWords()];
  const [fault, ...more] = faults();
  if (fault) return [faultWords(fault, more.length)];
  if (problem) return [say("", problem)];
  if (!rack.length)
    return [
      opened && table.length
        ? say("You are out!", "Your rack is empty.")
        : say("", "Tap “Rack”, and enter your tiles."),
    ];
  if (!isMyTurn)
    return [say("The others’ turn.", `${laidWords() || "Enter what they lay."} Tap “My turn” when it is yours.`)];
  if (plan) return planWords(plan);
  if (away) return [say("Your turn.", "The hint returns when the server does.")];
  return [say("Your turn.", isHidden() ? "The hint is hidden, so you can think first." : "Thinking…")];
}

function draftWords() {
  if (laidInDraft().length) return say("Your own move.", progressWords("When all is laid, tap “Check my move”."));
  if (!isMend()) return say("Your own move.", HOW_TO_MOVE);
  return say(
    "Your own move?",
    "Then go on, and lay tiles from your rack. If the page had the table wrong, tap “Correct the table”.",
  );
}

/** Whether the draft only changes the table, and so may be a correction. */
const isMend = () => Boolean(state.game.draft && draftOf(state.game.draft)) && !laidInDraft().length;

/** @param {import("../game/storage.js").Plan} plan */
function planWords({ move, isChosen }) {
  const { game } = state;
  const doubt = move.cut_short && move.played.length ? " Time ran out, so a better move may exist." : "";
  const text = move.played.length ? playWords(move) + doubt : noPlayWords(move, game);
  const cost = screen.best && costWords(move, screen.best, isChosen ? [] : wishesOf(game));
  const costs = cost && h("p", { class: "cost" }, ...withTiles(cost));
  if (!mayHaveOpened()) return [say(isChosen ? "Your choice." : "Your turn.", text), costs];
  const question = say(
    "Your turn.",
    `Have you opened already? If not, ${text.charAt(0).toLowerCase()}${text.slice(1)}`,
  );
  return [
    h(
      "div",
      { class: "beside" },
      question,
      button("Yes, I have", () => setOpened(true)),
    ),
    costs,
  ];
}

function laidWords() {
  const { laying, table } = state.game;
  if (!laying?.tiles.length) return "";
  const sets = grownSets(laying.base, table);
  if (!laying.arranged) return `They laid ${named(laying.tiles)}, which the server has yet to arrange.`;
  return `They laid ${named(laying.tiles)}: see ${setNumbers(sets)}.`;
}

/** @typedef {{set: import("../types.js").Place["set"], text: string}} Fault */

/** @returns {Fault[]} */
function faults() {
  const { loose, laying } = state.game;
  const found = (screen.inspection?.violations ?? []).map(({ code, set_index: set, message }) => {
    const cause =
      code === "invalid_set"
        ? `set ${Number(set) + 1} is not valid: ${message.replace(/^.* valid set: /, "")}`
        : message;
    return /** @type {Fault} */ ({ set: set ?? "rack", text: sentence(cause) });
  });
  if (loose.length && screen.inspection && laying?.arranged !== false) {
    const text = `No set has room for ${named(loose)}. Add what else they laid, or tap the tile that is wrong.`;
    found.push({ set: "loose", text });
  }
  return found;
}

/** @param {Fault} fault @param {number} more */
function faultWords({ set, text }, more) {
  const others = more ? ` ${counted(more, "more place")} ${more > 1 ? "are" : "is"} marked.` : "";
  const showIt = set !== "rack" && button("Show", () => reveal(set), { "aria-label": `Show ${nameOf(set)}` });
  return h("div", { class: "fault beside" }, say("", text + others), showIt);
}

/** The four buttons, which always keep their places. */
function hintActions() {
  const { draft, rack, opened, table } = state.game;
  const { plan } = screen;
  const move = plan?.move.played.length ? plan.move : null;
  const repeats = { "data-repeats": true };
  const uncover = () => {
    show({ isRevealed: true });
    void refresh();
  };
  const discard = () => commit("Your own move is discarded, and the table is as it was.", { draft: null }, "replaced");
  const isOut = !rack.length && opened && table.length > 0;
  /** @type {[string, (() => unknown) | null]} */
  const [label, action] = draft
    ? isMend()
      ? ["Correct the table", mendAsDrafted]
      : ["Check my move", checkDraft]
    : isOut
      ? ["Score round", scoreRound]
      : ["I played this", move && (() => applyMove(move))];
  return [
    button("◀\ufe0e", Boolean(plan?.step) && (() => stepBy(-1)), { "aria-label": "Previous step", ...repeats }),
    isHidden() && canPlay()
      ? button("Show hint", uncover)
      : button(
          plan?.step ? "Next ▶\ufe0e" : "Steps ▶\ufe0e",
          move && plan?.step !== move.steps.length && (() => stepBy(1)),
          { "aria-label": "Next step", ...repeats },
        ),
    button(label, action, { class: !isMend() && "main" }),
    draft ? button("Discard", discard) : button("Ask…", moreQuestions),
  ];
}

/** @param {import("../types.js").Place} place */
function tileActions(place) {
  const tile = tileAt(place) ?? "";
  const { rack, keep, play } = state.game;
  /** @param {string[]} tiles */
  const copies = (tiles) => tiles.filter((other) => other === tile).length;
  const nth = copies(rack.slice(0, place.index + 1)); // copies are ordered: held, then forced, then free
  const [isKept, isForced] = [nth <= copies(keep), nth > copies(keep) && nth <= copies(keep) + copies(play)];
  return [
    button("Change", () => show({ ...NOTHING_OPEN, mode: "change", selected: place })),
    button("Lay", () => show({ isMoving: true })),
    button("Hold", () => setWish("keep", tile, !isKept), { "aria-pressed": isKept }),
    button("Must play", () => setWish("play", tile, !isForced), { "aria-pressed": isForced }),
    button("Why not?", () => whyNot(tile, isKept ? 0 : nth - copies(keep))),
  ];
}
