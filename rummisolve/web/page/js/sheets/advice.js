// "Lay now, or hold?": the player's choices, with their chances of winning.

import { ask } from "../api.js";
import { fill, h } from "../dom.js";
import { newGame } from "../game/format.js";
import { isSavingJokers, questionOf, savedJokers } from "../game/questions.js";
import { amend, screen, state } from "../game/store.js";
import { withTiles } from "../tiles.js";
import { capitalized, counted, named, percent, signed } from "../words.js";
import { offer } from "./offer.js";
import { field, form, openSheet, paragraph, quiet } from "./sheet.js";

/** @typedef {import("../types.js").Game} Game */
/** @typedef {import("../types.js").Choice} Choice */

const STYLES = { "": "unknown", laying: "lay", holding: "hold" };
const chosen = { players: "", against: "", hold: true }; // until the page is closed

export function weighChoices() {
  const { others } = state.game;
  const unseen = Object.values(screen.left).reduce((sum, count) => sum + count, 0);
  const counts = { "": "choose", 2: "2", 3: "3", 4: "4", 5: "5", 6: "6" };
  const players = select(counts, `${playersIn(state.game) ?? chosen.players}`, remember);
  const opponents = h("input", { value: others.opponents, inputmode: "decimal", oninput: remember });
  const pool = h("input", { value: others.pool, inputmode: "numeric", oninput: remember });
  const against = select(STYLES, chosen.against, remember);
  const hold = h("input", { type: "checkbox", checked: chosen.hold, onchange: remember });
  const answer = h("div", { class: "stack", "aria-live": "polite" });

  function remember() {
    Object.assign(chosen, { players: players.value, against: against.value, hold: hold.checked });
    amend({ others: { opponents: opponents.value, pool: pool.value } });
    fill(answer);
  }

  async function submit() {
    const { game } = state;
    const [inPool = null, extra] = numbersIn(pool);
    if (extra !== undefined) throw new Error("The pool takes one number");
    const known = { opponents: racksFrom(Number(players.value), numbersIn(opponents), inPool, unseen), pool: inPool };
    const terms = { ...known, against: against.value || null, hold: hold.checked };
    fill(answer, quiet("Thinking…"));
    /** @type {{choices: Choice[], reason: string, supposes: string[]}} */
    const { choices, reason, supposes } = await analyse(game, terms).finally(() => fill(answer));
    const rows = choices.map((choice) => rowOf(choice, game));
    fill(answer, paragraph(reason), ...rows, quiet(`This supposes: ${supposes.join(" ")}`));
    answer.scrollIntoView({ block: "start" });
  }

  openSheet(
    "Lay now, or hold?",
    quiet(`The most tiles is not always the move that wins. ${unseen} tiles are unseen: give the racks or the pool.`),
    form(
      submit,
      field("Players, with you", players),
      field("Tiles on the other racks, in order of play, such as 9, 4", opponents),
      field("Tiles in the pool", pool),
      field("Do the others lay their tiles, or hold them back?", against),
      field("I may draw when I could lay", hold),
      h("button", { class: "main" }, "Weigh my choices"),
    ),
    answer,
  );
}

/** The players on the score sheet, unless nobody has touched it. @param {Game} game */
function playersIn({ players, rounds }) {
  const isUntouched = !rounds.length && JSON.stringify(players) === JSON.stringify(newGame().players);
  return isUntouched ? null : players.filter(({ hasLeft }) => !hasLeft).length;
}

/** The sizes of the other racks. If only the pool is known, they share the other unseen tiles evenly.
 * @param {number} players or 0 @param {number[]} sizes @param {number | null} pool @param {number} unseen */
function racksFrom(players, sizes, pool, unseen) {
  if (sizes.length && players && sizes.length !== players - 1)
    throw new Error(`With ${players} players, give ${counted(players - 1, "rack")}, and not ${sizes.length}`);
  if (sizes.length) return sizes;
  if (pool === null) throw new Error("Say how many tiles the others hold, or how many the pool has");
  if (!players) throw new Error("Say how many players there are, since that changes the advice");
  if (unseen - pool < players - 1) throw new Error(`Only ${unseen} tiles are unseen, so the pool cannot have ${pool}`);
  return Array.from({ length: players - 1 }, (_, at) => Math.floor((unseen - pool + at) / (players - 1)));
}

/** @param {Game} game @param {object} terms */
async function analyse(game, terms) {
  const { goals, ...question } = questionOf(game);
  const keepsJokers = isSavingJokers(game) && (await ask("solve", { ...question, goals })).rack.length > 0;
  const jokers = keepsJokers ? savedJokers(game) : [];
  return ask("analyse", { ...question, keep: [...game.keep, ...jokers], ...terms });
}

/** @param {Choice} choice @param {Game} game */
function rowOf({ move, win_chance: chance, error, score, next_goes_out: goesOut, opens, kinds }, game) {
  const facts = [
    `Mean score ${signed(Math.round(score))}.`,
    goesOut >= 0.005 && `The next player can then go out: ${percent(goesOut)}.`,
    opens.length > 0 && move.rack.length > 0 && `It lets others lay ${named(opens)}.`,
  ];
  const title = move.played.length ? `Lay ${named(move.played)} (${kinds.join(", ")})` : capitalized(`${kinds[0]}`);
  const figure = `${percent(chance)}${error >= 0.005 ? ` ± ${Math.round(100 * error)}` : ""}`;
  const row = (move.played.length > 0 && offer(move, "", game)) || h("div", { class: "option" });
  const bar = h("span", { class: "bar" });
  bar.style.width = `${100 * chance}%`;
  row.classList.add("choice");
  fill(
    row,
    h("span", {}, ...withTiles(title)),
    h("strong", {}, figure),
    h("span", { class: "track" }, bar),
    h("span", { class: "quiet" }, ...withTiles(facts.filter(Boolean).join(" "))),
  );
  return row;
}

/** @param {Record<string, string>} labels by value @param {string} value @param {() => void} onchange */
function select(labels, value, onchange) {
  const entries = Object.entries(labels).sort(([one], [other]) => Number(!other) - Number(!one));
  const options = entries.map(([key, label]) => h("option", { value: key, selected: key === value }, label));
  return h("select", { onchange }, ...options);
}

/** Points and commas separate numbers too, since a phone's keypad has no space. @param {HTMLInputElement} input */
function numbersIn({ value }) {
  const words = value.split(/[\s,.;]+/).filter(Boolean);
  const stray = words.find((word) => !/^\d+$/.test(word));
  if (stray) throw new Error(`“${stray}” is not a number of tiles`);
  return words.map(Number);
}
