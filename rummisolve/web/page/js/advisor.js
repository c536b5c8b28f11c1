// Follows every change with the server's view of it. An answer about an older game is dropped.

import { AwayError, ask, questionOf } from "./api.js";
import { sentence } from "./dom.js";
import { amend, screen, show, state } from "./store.js";

const RETRY_MS = 2000;
let latest = 0;

export async function refresh() {
  const mine = ++latest;
  try {
    for (const stage of [arrange, inspect, hint]) {
      const apply = await stage();
      if (mine !== latest) return;
      apply();
    }
  } catch (error) {
    if (mine !== latest) return;
    if (!(error instanceof AwayError)) return show({ away: "", problem: sentence(error) });
    if (screen.away !== error.message) show({ away: error.message });
    setTimeout(() => mine === latest && refresh(), RETRY_MS);
  }
}

const nothing = () => {};

async function arrange() {
  const { laying, rules } = state.game;
  if (!laying || laying.arranged) return nothing;
  try {
    const { table, leftover } = await ask("arrange", { table: laying.base, tiles: laying.tiles, rules });
    return () =>
      amend({ table: leftover.length ? [...table, leftover] : table, laying: { ...laying, arranged: true } });
  } catch (error) {
    if (error instanceof AwayError) throw error;
    return nothing; // the tiles lie where they were put, and the inspection says what is wrong
  }
}

async function inspect() {
  const { rules, draft } = state.game;
  const { rack, table } = draft ?? state.game;
  /** @type {import("./types.js").Inspection} */
  const inspection = await ask("inspect", { rack, table, rules });
  return () => {
    const inOrder = table.map((tiles, index) => inspection.sets[index]?.tiles ?? tiles);
    if (JSON.stringify(inOrder) !== JSON.stringify(table)) {
      amend(draft ? { draft: { rack, table: inOrder } } : { table: inOrder });
    }
    show({ inspection, left: inspection.left, away: "" });
  };
}

async function hint() {
  const { game, hidden } = state;
  if (hidden || game.draft || !game.rack.length || screen.inspection?.violations.length) return nothing;
  const move = await ask("hint", questionOf(game));
  return () => screen.move ?? show({ move }); // a move that the player chose meanwhile stays
}
