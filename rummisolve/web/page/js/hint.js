// The hint: its words, its steps, and what can be done with it.

import { button, byId, fill, h } from "./dom.js";
import { applyMove } from "./edits.js";
import { checkDraft, moreQuestions } from "./sheets/questions.js";
import { scoreRound } from "./sheets/scores.js";
import { commit, replace, screen, show, state } from "./store.js";
import { withTiles } from "./tiles.js";

let said = "";

export function drawHint() {
  const text = words();
  if (text !== said) fill(byId("words"), ...withTiles((said = text))); // a screen reader repeats whatever is redrawn
  byId("hint").setAttribute("aria-busy", String(text === THINKING));
  fill(byId("hint-actions"), ...actions());
}

/** @param {number} change */
export function stepBy(change) {
  const last = screen.move?.steps.length ?? 0;
  show({ step: Math.min(Math.max(screen.step + change, 0), last), selected: null, mode: null });
}

const THINKING = "Thinking…";

function words() {
  const { game, hidden } = state;
  const { move, step, inspection, problem, away } = screen;
  if (game.draft) return "Build your move: tap or drag tiles. Then have it checked.";
  if (move && step) return `${step} of ${move.steps.length}. ${move.steps[step - 1]?.text}`;
  if (move) {
    const isUnproven = move.cut_short && move.played.length;
    return [move.summary, move.reason, isUnproven && "Time ran out, so a better move may exist."]
      .filter(Boolean)
      .join(" ");
  }
  if (problem) return problem;
  if (away) return "No hint until the server is back.";
  if (!inspection) return THINKING;
  if (inspection.violations.length) return "Something is marked as not fitting. The hint returns once it does.";
  if (!game.rack.length) return game.opened ? "Your rack is empty. You are out!" : "Enter the tiles on your rack.";
  return hidden ? "The hint is hidden, so you can think first." : THINKING;
}

function actions() {
  const { game, hidden } = state;
  const { move, step } = screen;
  if (game.draft)
    return [button("Check my move", checkDraft, { class: "main" }), button("Discard", () => commit({ draft: null }))];
  if (!game.rack.length) return [game.opened && button("Score the round", scoreRound, { class: "main" })];
  const plays = Boolean(move?.played.length);
  const hasWishes = game.keep.length || game.play.length || game.maxMoved !== null;
  const wishes = game.maxMoved === null ? "Clear hold and must" : `Lift the limit of ${game.maxMoved} moved`;
  return [
    plays && button("◀", () => stepBy(-1), { "aria-label": "Previous step", disabled: !step }),
    plays &&
      button(step ? "▶" : "Steps ▶", () => stepBy(1), {
        "aria-label": "Next step",
        "data-key": "next",
        disabled: step === move?.steps.length,
      }),
    plays && button("I played this", () => move && applyMove(move), { class: "main" }),
    hidden && !move && button("Show the hint", () => replace({ hidden: false }), { class: "main" }),
    button("Ask…", moreQuestions),
    Boolean(hasWishes) &&
      button(wishes, () => commit(game.maxMoved === null ? { keep: [], play: [] } : { maxMoved: null })),
    plays && h("ol", { class: "all-steps" }, ...(move?.steps ?? []).map(stepItem)),
  ];
}

/** @param {import("./types.js").Step} step @param {number} index */
function stepItem({ text }, index) {
  const onclick = () => show({ step: index + 1, selected: null });
  const attributes = {
    type: "button",
    "data-key": `step/${index}`,
    "aria-current": screen.step === index + 1 ? "step" : null,
  };
  return h("li", {}, h("button", { ...attributes, onclick }, ...withTiles(`${index + 1}. ${text}`)));
}
