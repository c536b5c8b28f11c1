// Follows every change with the server's view of it. An answer about an older game is dropped.

import { AwayError, ask } from "../api.js";
import { sentence } from "../words.js";
import { board } from "./edits.js";
import { inPlaces, placesOf, renumbered, withoutGaps } from "./places.js";
import { positionOf, questionOf, wishesOf } from "./questions.js";
import { complete, onChange, screen, show, state } from "./store.js";

const RETRY_MS = 2000;
let latest = 0;

export async function refresh() {
  const mine = ++latest;
  try {
    for (const stage of [arrange, inspect, putInOrder, hint, compare]) {
      const apply = await stage();
      if (mine !== latest) return;
      apply();
      if (mine !== latest) return; // another tab was there first
    }
  } catch (error) {
    if (mine !== latest) return;
    if (!(error instanceof AwayError)) return show({ away: "", problem: sentence(error) });
    if (screen.away !== error.message) show({ away: error.message });
    setTimeout(() => mine === latest && refresh(), RETRY_MS);
  }
}

const nothing = () => {};
const isInHand = () => screen.isTouched || (screen.selected !== null && screen.selected.set !== "rack");

/** No tile may move while the player has one in hand. @returns {Promise<unknown>} */
function handsOff() {
  return new Promise((resolve) => {
    if (!isInHand()) return resolve(null);
    const stop = onChange("screen", () => isInHand() || resolve(stop()));
  });
}

async function arrange() {
  const { laying, table, loose, rules, draft } = state.game;
  if (draft || (laying ? laying.arranged : !loose.length)) return nothing;
  const [base, tiles] = laying ? [laying.base, laying.tiles] : [table, loose];
  try {
    const found = await ask("arrange", { table: withoutGaps(base), tiles, rules, keep_faults: true });
    await handsOff();
    // Tiles that were left over before have found a set without being laid again, and are marked as if they were.
    const marked = laying || found.leftover.length < loose.length ? { base, tiles, arranged: true } : null;
    return () => marked && complete({ table: inPlaces(base, found.table), loose: found.leftover, laying: marked });
  } catch (error) {
    if (error instanceof AwayError) throw error;
    return () => show({ problem: sentence(error) }); // the tiles stay loose, and can be moved by hand
  }
}

async function inspect() {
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

async function putInOrder() {
  const { rack, table } = board();
  const inOrder = table.map((tiles, index) => screen.inspection?.sets[index]?.tiles ?? tiles);
  if (JSON.stringify(inOrder) === JSON.stringify(table)) return nothing;
  if (screen.mode !== "add") await handsOff();
  return () => {
    complete(state.game.draft ? { draft: { rack, table: inOrder } } : { table: inOrder });
    show({});
  };
}

/** Whether the board is one to find a move for. */
export function canPlay() {
  const { isMyTurn, draft, rack, loose } = state.game;
  return isMyTurn && !draft && rack.length > 0 && !loose.length && screen.inspection?.violations.length === 0;
}

async function hint() {
  if (!canPlay() || screen.plan || (state.hidden && !screen.isRevealed)) return nothing;
  const move = await ask("hint", questionOf(state.game));
  return () => screen.plan ?? show({ plan: { move, step: 0, isChosen: false } }); // a move chosen meanwhile stays
}

async function compare() {
  const { plan, best } = screen;
  if (!canPlay() || !plan || best || (!plan.isChosen && !wishesOf(state.game).length)) return nothing;
  const move = await ask("solve", positionOf(state.game));
  return () => show({ best: move });
}
