// The score sheet: the players, and their rounds and totals.

import { button, fill, h } from "../dom.js";
import { loadEntries, saveEntries } from "../game/storage.js";
import { amend, commit, state, undo } from "../game/store.js";
import { enterRound } from "./round.js";
import { closeSheet, closing, openSheet, quiet } from "./sheet.js";

const [FEWEST_PLAYERS, MOST_PLAYERS] = [2, 6];

export const scoreRound = () => enterRound(state.game.rounds.length, showScores, editPlayers);

/** @param {string} [news] of the round that has just been entered */
export function showScores(news) {
  const { game } = state;
  const { rounds, rack, table } = game;
  const clear = () => commit("The scores of all rounds are cleared.", { rounds: [] }, "replaced");
  const takeBack = () => {
    if (state.game === game) undo();
    showScores();
  };
  const next =
    news && !rack.length && !table.length
      ? button("Enter my new rack", closeSheet, { class: "main" })
      : button("Score this round", scoreRound, { class: "main" });
  openSheet(
    "Scores",
    h("div", { class: "menu" }, next, button("Players", editPlayers)),
    news && h("div", { class: "news note beside" }, h("p", { role: "status" }, news), button("Undo", takeBack)),
    rounds.length ? totals() : quiet("No round has been scored yet."),
    rounds.length > 0 && quiet("Tap a round’s number to correct or delete it."),
    rounds.length > 0 && closing("Clear the totals", clear),
  );
}

function totals() {
  const { players, rounds } = state.game;
  /** @param {import("../dom.js").Child} head @param {(number | null | undefined)[]} scores */
  const row = (head, scores) =>
    h("tr", {}, h("th", { scope: "row" }, head), ...players.map((_, seat) => h("td", {}, `${scores[seat] ?? "·"}`)));
  const rows = rounds.map(({ scores }, index) => {
    const correct = () => enterRound(index, showScores, editPlayers);
    return row(button(`${index + 1}`, correct, { "aria-label": `Correct round ${index + 1}` }), scores);
  });
  const sums = players.map((_, seat) => rounds.reduce((sum, { scores }) => sum + (scores[seat] ?? 0), 0));
  const names = players.map(({ name }) => h("th", { scope: "col", title: name }, h("span", {}, name)));
  const head = h("thead", {}, h("tr", {}, h("th", { scope: "col", "aria-label": "Round" }, "#"), ...names));
  return h("div", { class: "scores" }, h("table", {}, head, h("tbody", {}, ...rows), h("tfoot", {}, row("Σ", sums))));
}

function editPlayers() {
  const list = h("div", { class: "stack" });
  const present = () => state.game.players.filter(({ hasLeft }) => !hasLeft).length;
  /** @param {number} seat @param {Partial<import("../types.js").Game["players"][number]>} changes */
  const changed = (seat, changes) => ({
    players: state.game.players.map((player, at) => (at === seat ? { ...player, ...changes } : player)),
  });

  /** Mark a player as having left, or remove them if they have no scores. @param {number} seat @param {string} name */
  function leave(seat, name) {
    const { players, rounds } = state.game;
    /** @template T @param {T[]} row */
    const others = (row) => row.filter((_, at) => at !== seat);
    const shorter = rounds.map((round) => ({
      ...round,
      scores: others(round.scores),
      racks: others(round.racks),
      opened: round.opened && others(round.opened),
    }));
    const hasScores = rounds.some(({ scores }) => typeof scores[seat] === "number");
    if (!hasScores) saveEntries(others(loadEntries()));
    commit(
      `“${name}” has left.`,
      hasScores ? changed(seat, { hasLeft: true }) : { players: others(players), rounds: shorter },
    );
  }

  /** @param {import("../types.js").Game["players"][number]} player @param {number} seat */
  function row({ name, hasLeft }, seat) {
    const input = h("input", { value: name, maxlength: 30, "aria-label": `Name of player ${seat + 1}` });
    const named = () => input.value.trim() || `Player ${seat + 1}`;
    input.oninput = () => {
      const news = `Player ${seat + 1} has a new name.`;
      if (state.game.news === news) amend(changed(seat, { name: named() }));
      else commit(news, changed(seat, { name: named() }));
    };
    const rejoin = () => commit(`“${named()}” is back.`, changed(seat, { hasLeft: false }));
    const action = hasLeft
      ? present() < MOST_PLAYERS && rejoin
      : present() > FEWEST_PLAYERS && (() => leave(seat, named()));
    const label = hasLeft ? "Rejoins" : "Leaves";
    const toggle = button(label, action && (() => redraw(action)), {
      "aria-label": `Player ${seat + 1} ${label.toLowerCase()}`,
    });
    return h("div", { class: "player" }, input, seat ? toggle : quiet("You"));
  }

  /** @param {() => void} [change] */
  function redraw(change) {
    change?.();
    const { players } = state.game;
    const add = () =>
      commit("A player has joined.", {
        players: [...players, { name: `Player ${players.length + 1}`, hasLeft: false }],
      });
    const bar = [
      button("Add a player", present() < MOST_PLAYERS && (() => redraw(add))),
      button("Back to the scores", showScores),
    ];
    fill(list, h("div", { class: "menu" }, ...bar), ...players.map(row));
    if (change) list.querySelector("button")?.focus({ preventScroll: true });
  }

  redraw();
  openSheet("Players", list, quiet("Names are kept as you type them. A player who leaves keeps their scores."));
}
