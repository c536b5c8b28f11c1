// Send the request for a tap in practice. An error is shown beside the board, which does not change.

import { AwayError, ask, report } from "../api.js";
import { renumbered } from "../game/places.js";
import { onChange, screen, show, state } from "../game/store.js";

let changes = 0;
onChange("game", () => void changes++);

/** @param {string} route @param {object} body @param {(answer: any) => unknown} apply */
export async function askAndApply(route, body, apply) {
  if (screen.isWaiting) return;
  const before = changes;
  show({ isWaiting: true, problem: "", selected: null, also: [], isMoving: false });
  try {
    const answer = await ask(route, body);
    if (changes === before) apply(answer);
    else show({ notice: { text: "You went on before the answer came, so that tap did not count.", kind: "replaced" } });
  } catch (error) {
    const lead = error instanceof AwayError ? "That tap did not count. " : "";
    if (changes === before)
      void report(error, (text) => {
        const problem = lead + renumbered(text, state.game.draft?.table ?? []);
        show({ problem });
        return () => screen.problem === problem;
      });
  }
  show({ isWaiting: false });
}
