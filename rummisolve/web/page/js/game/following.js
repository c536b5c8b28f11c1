// Runs a series of requests (stages) after each change to the game. Answers about an outdated game are dropped.

import { AwayError, RETRY_MS, ask } from "../api.js";
import { sentence } from "../words.js";
import { board, draftOf } from "./edits.js";
import { placesOf, renumbered, withoutGaps } from "./places.js";
import { complete, onChange, screen, show, state } from "./store.js";

/** A stage asks the server, and returns a function to run if the game has not changed meanwhile.
 * @typedef {() => Promise<() => unknown>} Stage */

let latest = 0;

/** @param {Stage[]} stages */
export async function inStages(stages) {
  const mine = ++latest;
  try {
    for (const stage of stages) {
      const apply = await stage();
      if (mine !== latest) return;
      apply();
      if (mine !== latest) return; // another tab changed the game first
    }
  } catch (error) {
    if (mine !== latest) return;
    if (!(error instanceof AwayError)) return show({ away: "", problem: sentence(error) });
    if (screen.away !== error.message) show({ away: error.message });
    setTimeout(() => mine === latest && inStages(stages), RETRY_MS);
  }
}

export const nothing = () => {};
const isInHand = () => screen.isTouched || (screen.selected !== null && screen.selected.set !== "rack");

/** Resolves once no tile is in hand, so that none moves under the finger. @returns {Promise<unknown>} */
export function handsOff() {
  return new Promise((resolve) => {
    if (!isInHand()) return resolve(null);
    const stop = onChange("screen", () => isInHand() || resolve(stop()));
  });
}

export async function inspect() {
  const { rules } = state.game;
  const { rack, table, loose } = board();
  /** @type {import("../types.js").Inspection} */
  const found = await ask("inspect", { rack: [...rack, ...loose].filter(Boolean), table: withoutGaps(table), rules });
  const places = placesOf(table);
  const sets = table.map((_, place) => found.sets[places.indexOf(place)] ?? null);
  const violations = found.violations.map((fault) => ({
    ...fault,
    set_index: fault.set_index === null ? null : (places[fault.set_index] ?? null),
    message: renumbered(fault.message, table),
  }));
  return () => show({ inspection: { ...found, sets, violations }, left: found.left, away: "" });
}

export async function putInOrder() {
  const { rack, table } = board();
  const inOrder = table.map((tiles, index) => screen.inspection?.sets[index]?.tiles ?? tiles);
  if (JSON.stringify(inOrder) === JSON.stringify(table)) return nothing;
  if (screen.mode !== "add") await handsOff();
  return () => {
    complete(state.game.draft ? { draft: draftOf({ rack, table: inOrder }) } : { table: inOrder });
    show({});
  };
}
