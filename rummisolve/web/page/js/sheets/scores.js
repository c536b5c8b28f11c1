// Scoring a round from the racks that are left, and the players' totals.

import { ask } from "../api.js";
import { button, fill, h } from "../dom.js";
import { newRound } from "../edits.js";
import { makeOneStop } from "../focus.js";
import { pickable, picker } from "../picker.js";
import { commit, screen, state } from "../store.js";
import { closing, form, openSheet } from "./sheet.js";

export function scoreRound() {
  const { players, rack, rules, rounds } = state.game;
  const rows = players.map((name, seat) => playerRow(name, seat ? "" : rack.join(" "), seat));
  const list = h("div", { class: "stack" });
  let current = rows[1]?.tiles;

  function drawRows() {
    fill(list, ...rows.map(({ name, tiles }) => h("div", { class: "player" }, name, tiles)));
    choose(rows.find(({ tiles }) => tiles === current)?.tiles ?? rows.at(-1)?.tiles);
  }

  /** @param {EventTarget | null | undefined} input */
  function choose(input) {
    current = rows.find(({ tiles }) => tiles === input)?.tiles ?? current;
    for (const { tiles } of rows) tiles.classList.toggle("current", tiles === current);
  }

  /** @param {boolean} isAdded */
  function changePlayers(isAdded) {
    if (isAdded) rows.push(playerRow(`Player ${rows.length + 1}`, "", rows.length));
    else if (rows.length > Math.max(2, ...rounds.map((scores) => scores.length))) rows.pop();
    drawRows();
  }

  async function submit() {
    const { scores } = await ask("score", { racks: rows.map(({ tiles }) => tiles.value), rules });
    newRound({ players: rows.map(({ name }) => name.value), rounds: [...rounds, scores] });
    openSheet(
      "Scores",
      ...totals(),
      closing("Enter my new rack", () => {}, { class: "main" }),
    );
  }

  /** @param {string} tile */
  const pick = (tile) => current && (current.value = `${current.value} ${tile}`.trim());
  const tiles = picker(screen.left, pick);
  makeOneStop(tiles);
  list.addEventListener("focusin", (event) => choose(event.target));
  drawRows();
  const joker = screen.left.j !== undefined && pickable("j", screen.left.j, pick);
  openSheet(
    "Scores",
    ...totals(),
    form(
      submit,
      h(
        "div",
        { class: "prompt" },
        h("p", {}, "Tap or type what is left on each rack. Leave the winner’s empty."),
        joker,
      ),
      list,
      tiles,
      h(
        "div",
        { class: "menu" },
        button("Add a player", () => changePlayers(true)),
        button("Remove a player", () => changePlayers(false)),
      ),
      h("button", { class: "main" }, "Score, and begin the next round"),
    ),
  );
}

/** @param {string} name @param {string} tiles @param {number} seat */
function playerRow(name, tiles, seat) {
  return {
    name: h("input", { value: name, maxlength: 30, required: true, "aria-label": `Name of player ${seat + 1}` }),
    tiles: h("input", { value: tiles, autocapitalize: "off", "aria-label": `Tiles left to player ${seat + 1}` }),
  };
}

function totals() {
  const { players, rounds } = state.game;
  if (!rounds.length) return [];
  /** @param {string} head @param {(number | undefined)[]} scores */
  const row = (head, scores) =>
    h("tr", {}, h("th", { scope: "row" }, head), ...scores.map((score) => h("td", {}, `${score ?? "–"}`)));
  const sums = players.map((_, seat) => rounds.reduce((sum, scores) => sum + (scores[seat] ?? 0), 0));
  return [
    h(
      "table",
      {},
      h("thead", {}, h("tr", {}, ...["Round", ...players].map((name) => h("th", { scope: "col" }, name)))),
      h(
        "tbody",
        {},
        ...rounds.map((scores, number) =>
          row(
            `${number + 1}`,
            players.map((_, seat) => scores[seat]),
          ),
        ),
      ),
      h("tfoot", {}, row("Total", sums)),
    ),
    closing("Clear the totals", () => commit({ rounds: [] })),
  ];
}
