// Scoring a round from the racks that are left, or correcting one.

import { AwayError, ask } from "../api.js";
import { button, fill, h } from "../dom.js";
import { loadEntries, saveEntries } from "../game/storage.js";
import { catchUp, commit, screen, state } from "../game/store.js";
import { newRound } from "../game/turns.js";
import { makeOneStop } from "../input/focus.js";
import { picker } from "../views/picker.js";
import { addFooter, openSheet, quiet, refuse, tell } from "./sheet.js";

const ABOUT =
  "What is left on each rack: its points, such as 24, or its tiles. Leave it empty for the player who went out.";

/**
 * Entries for the round on the board are kept until the board is replaced. A correction lasts only while it is open.
 * @param {number} index of the round; the one after the last is the round on the board
 * @param {(news: string) => void} done @param {() => void} editPlayers
 */
export function enterRound(index, done, editPlayers) {
  const { players, rounds } = state.game;
  const past = rounds[index];
  const rules = past?.rules ?? state.game.rules;
  const sheet = () => JSON.stringify([state.game.players, state.game.rounds]);
  const before = sheet();
  const all = players.map((_, seat) => rowFor(seat, past));
  const rows = () => all.filter(({ takesPart }) => takesPart);
  const list = h("div", { class: "stack" });
  let current = (rows().find(({ input }, at) => at && !input.value) ?? rows()[0])?.input;
  let latest = 0;

  /** Show the scores, or with `isFinal` any error. @param {boolean} isFinal @returns {Promise<number[] | null>} */
  async function count(isFinal) {
    const mine = ++latest;
    const opened = rules.unopened_penalty ? rows().map(({ unopened }) => !unopened.checked) : undefined;
    const body = { racks: rows().map(({ input }) => input.value), rules, opened };
    /** @type {{scores?: number[], error?: Error}} */
    const { scores, error } = await ask("score", body).catch((error) => ({ error }));
    if (mine !== latest || !list.isConnected) return null;
    const signed = scores?.map((score) => (score > 0 ? `+${score}` : `${score}`));
    rows().forEach(({ score }, at) => (score.value = signed?.[at] ?? ""));
    if (error && isFinal) refuse(error instanceof AwayError ? error : withNames(error.message));
    return scores ?? null;
  }

  /** Name the players whose racks the server numbers, and mark their fields. @param {string} message */
  function withNames(message) {
    return message.replace(/'[^']*'|\brack (\d)\b/g, (words, number) => {
      const row = rows()[number - 1];
      row?.input.setAttribute("aria-invalid", "true");
      return row ? `the rack of “${row.name}”` : words;
    });
  }

  function edited() {
    tell(null);
    for (const { input } of all) input.removeAttribute("aria-invalid");
    if (!past)
      saveEntries(
        all.map(({ input, known, unopened }) => ({ text: input.value, known, isUnopened: unopened.checked })),
      );
    void count(false);
  }

  /** @param {string} news @param {import("../types.js").Round[]} own what takes the round's place */
  function finish(news, ...own) {
    catchUp();
    if (sheet() !== before) return refuse("The scores have changed in another tab. Close this, and look at them first");
    const changes = { rounds: [...rounds.slice(0, index), ...own, ...rounds.slice(index + 1)] };
    if (past) commit(news, changes, "replaced");
    else newRound(news, changes);
    done(news);
  }

  async function submit() {
    const scores = await count(true);
    if (!scores) return;
    finish(`Round ${index + 1} is ${past ? "corrected" : "scored, and the board cleared for the next"}.`, {
      scores: all.map((row) => scores[rows().indexOf(row)] ?? null),
      racks: all.map(({ takesPart, input }) => (takesPart ? input.value : null)),
      opened: rules.unopened_penalty
        ? all.map(({ takesPart, unopened }) => (takesPart ? !unopened.checked : null))
        : undefined,
      rules,
    });
  }

  /** @param {HTMLInputElement | undefined} chosen */
  function choose(chosen) {
    current = chosen;
    for (const { input } of all) input.classList.toggle("current", input === current);
  }

  /** @param {(text: string) => string} change */
  function write(change) {
    if (!current) return;
    current.value = change(current.value);
    current.scrollLeft = current.scrollWidth;
    edited();
  }

  /** @param {(typeof all)[number]} row @returns {import("../dom.js").Child[]} */
  function elementsOf(row) {
    const { name, input, score, unopened, takesPart } = row;
    const join = () => {
      row.takesPart = true;
      fill(list, ...all.flatMap(elementsOf));
      choose(input);
      edited();
    };
    if (!takesPart) return [past && button(`Add “${name}” to this round`, join)];
    return [
      h("label", { class: "left-over" }, h("span", {}, name), input, score),
      Boolean(rules.unopened_penalty) && h("label", { class: "unopened" }, unopened, "never opened"),
    ];
  }

  for (const row of all) {
    row.unopened.onchange = row.input.oninput = edited;
    row.input.onfocus = () => choose(row.input);
    row.input.onkeyup = ({ key }) => void (key === "Enter" && rows()[rows().indexOf(row) + 1]?.input.focus());
  }
  const tiles = picker(screen.left, (tile) => write((text) => `${text} ${tile}`.trim()));
  fill(list, ...all.flatMap(elementsOf));
  makeOneStop(tiles);
  choose(current);
  const forUnopened = Boolean(rules.unopened_penalty) && quiet("For a player who never opened, give the tiles.");
  openSheet(`Round ${index + 1}`, quiet(ABOUT), forUnopened, list, tiles);
  addFooter(
    button("Players", editPlayers),
    past && button("Delete", () => finish(`Round ${index + 1} is deleted.`), { "aria-label": "Delete this round" }),
    button("Erase", () => write((text) => text.replace(/\s*\S+\s*$/, "")), { "data-repeats": true }),
    button(past ? "Correct this round" : "Score, and begin the next round", submit, { class: "main" }),
  );
  void count(false);
}

/** One player's fields. @param {number} seat @param {import("../types.js").Round | undefined} past */
function rowFor(seat, past) {
  const { players, rack, opened } = state.game;
  const { name = "", hasLeft = false } = players[seat] ?? {};
  const known = past ? (past.racks[seat] ?? "") : seat ? "" : rack.join(" ");
  const entry = !past && loadEntries()[seat];
  const hasOpened = past ? (past.opened?.[seat] ?? true) : seat > 0 || opened || !rack.length;
  const { text, isUnopened } = entry && entry.known === known ? entry : { text: known, isUnopened: !hasOpened };
  return {
    name,
    known,
    takesPart: past ? typeof past.scores[seat] === "number" : !hasLeft,
    input: h("input", { value: text, autocapitalize: "off", autocorrect: "off", spellcheck: "false" }),
    score: h("output", {}),
    unopened: h("input", { type: "checkbox", checked: isUnopened, "aria-label": `${name} never opened` }),
  };
}
