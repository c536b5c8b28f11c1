// Positions as links, and games as files.

import { AwayError, ask } from "../api.js";
import { h } from "../dom.js";
import { hasScores } from "./format.js";
import { linkTo, parseLinked, takeLinked } from "./links.js";
import { positionOf } from "./questions.js";
import { show, state, warn } from "./store.js";
import { takePosition } from "./turns.js";

const FILE_VERSION = 1; // of the "page" key in an exported file
const position = () => ({ version: 1, ...positionOf(state.game) });

export const link = () => linkTo("position", position());

/** Open the position in the URL, if there is one, and return whether there was. */
export function openLink() {
  const text = takeLinked("position");
  if (text !== null) void openText("The link", text);
  return text !== null;
}

/** @param {string} source @param {string} text */
async function openText(source, text) {
  const last = state.past[state.past.length - 1];
  try {
    if (source === "The link" && /^(\{|%|$)/.test(text)) parseLinked(text);
    const reading = await ask("read", { text, rules: state.game.rules });
    const run = () => takeReading(source, reading, text);
    if (last === state.past[state.past.length - 1]) return run();
    show({
      notice: { text: `${source} came after you went on.`, kind: "replaced", action: { label: "Open it", run } },
    });
  } catch (error) {
    const action = error instanceof AwayError ? { label: "Try again", run: () => openText(source, text) } : undefined;
    warn(error, `${source} could not be opened. `, action);
  }
}

/** Open the position that the server parsed from `text`, with any scores in it.
 * @param {string} source @param {import("../types.js").Reading} reading @param {string} text */
export function takeReading(source, reading, text) {
  const page = pagePart(text);
  if (page?.version !== FILE_VERSION || !hasScores(page)) {
    const ignored = reading.ignored.map((what) =>
      what === "the key 'page'" ? "its scores, which are unreadable" : what,
    );
    return takePosition(source, { ...reading, ignored });
  }
  const { players, rounds, isMyTurn } = /** @type {import("../types.js").Game} */ (page);
  const ignored = reading.ignored.filter((what) => what !== "the key 'page'");
  takePosition(source, { ...reading, ignored }, { players, rounds, isMyTurn: isMyTurn !== false });
}

/** @param {string} text */
function pagePart(text) {
  try {
    return JSON.parse(text).page;
  } catch {
    return null;
  }
}

/** Download the game as a position file, which the command line can also read. */
export function exportFile() {
  const { players, rounds, isMyTurn } = state.game;
  const text = JSON.stringify({ ...position(), page: { version: FILE_VERSION, isMyTurn, players, rounds } });
  const href = URL.createObjectURL(new Blob([`${text}\n`], { type: "application/json" }));
  const anchor = document.body.appendChild(h("a", { href, download: "game.json" }));
  anchor.click();
  anchor.remove();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @param {HTMLInputElement} input */
export function importFile(input) {
  const file = input.files?.[0];
  const reader = new FileReader(); // unlike File.text(), it also reads UTF-16
  reader.onload = () => openText("The file", String(reader.result));
  reader.onerror = () => show({ notice: { text: "The file could not be read.", kind: "trouble" } });
  reader.onloadend = () => (input.value = ""); // so that the same file can be chosen again
  if (file) reader.readAsText(file.slice(0, 1 << 20));
}
