// The dock below the board in puzzles and rounds: a message, and four buttons in fixed places.

import { button, byId, update } from "../dom.js";
import { commit, follow, screen, state } from "../game/store.js";
import { fault } from "../sheets/sheet.js";
import { eachOnce } from "../tiles.js";
import { inHand } from "../views/saying.js";
import { stepBy, stepsOf } from "../views/steps.js";

/** @typedef {import("../dom.js").Child} Child */
/** @typedef {import("../game/frames.js").Frame} Frame */
/** @typedef {[string, (() => unknown) | false | null | undefined]} Action A label, and what it does if it can. */

/**
 * @param {Frame | null} frame
 * @param {{words: Child[], help: Action | null, main: Action, other: Action, below: Child[], isBusy: boolean}} parts
 *   `help` is offered when there is no next step to show.
 */
export function drawDock(frame, { words, help, main, other, below, isBusy }) {
  const { plan, problem, away, inspection, isWaiting } = screen;
  const own = inHand();
  update(byId("words"), ...(own?.words ?? (problem ? [fault(problem)] : words)));
  update(byId("tile-actions"), ...(own?.actions ?? []));
  byId("hint").setAttribute("aria-busy", String(isWaiting || (!problem && !away && (isBusy || !inspection))));
  const hasStep = plan && plan.step < stepsOf(plan).length;
  const next = plan && hasStep && (() => stepBy(plan.step ? 1 : (plan.resumeAt ?? 1)));
  const repeats = { "data-repeats": true };
  /** @type {[Action, Action]} */
  const [third, fourth] =
    frame && plan
      ? [
          ["To the board", () => follow({ ...plan, step: 0, resumeAt: plan.step })],
          ["Lay it", state.game.isMyTurn && (() => layUpTo(frame, plan))],
        ]
      : [main, state.game.draft ? ["Take back", takeBack] : other];
  update(
    byId("hint-actions"),
    button("◀\ufe0e", Boolean(plan?.step) && (() => stepBy(-1)), { "aria-label": "Previous step", ...repeats }),
    help && !hasStep
      ? button(...help)
      : button(plan?.step ? "Next ▶\ufe0e" : "Steps ▶\ufe0e", next, { "aria-label": "Next step", ...repeats }),
    button(...third, { class: "main" }),
    button(...fourth),
  );
  update(byId("modes"), ...below);
}

const takeBack = () => commit("Your tiles are back, and the table is as it was.", { draft: null }, "replaced");

/** Play the plan up to the step shown. @param {Frame} frame @param {import("../game/storage.js").Plan} plan */
function layUpTo(frame, plan) {
  const { rack, draft } = state.game;
  const isLaid = eachOnce(plan.move.steps.slice(0, plan.step).flatMap((step) => step.from_rack));
  const table = frame.sets.map(({ tiles, spare = [] }) => [...tiles, ...spare]);
  const news = `The board is as after step ${plan.step}${draft ? ", in place of what you built" : ""}.`;
  follow({ ...plan, step: 0, resumeAt: plan.step });
  const laid = { rack: rack.map((tile) => (isLaid(tile) ? "" : tile)), table };
  commit(news, { draft: laid }, draft ? "replaced" : undefined);
}
