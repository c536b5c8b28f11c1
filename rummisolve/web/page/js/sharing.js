// Positions as links and files.

import { ask, positionOf } from "./api.js";
import { h, sentence } from "./dom.js";
import { setPosition } from "./edits.js";
import { show, state } from "./store.js";

const PREFIX = "#position=";
const positionFile = () => JSON.stringify({ version: 1, ...positionOf(state.game) });

export function link() {
  return location.origin + location.pathname + PREFIX + encodeURIComponent(positionFile());
}

/** Take the position from the address, if it holds one. Returns whether it did. */
export function openLink() {
  const text = location.hash.startsWith(PREFIX) ? new URLSearchParams(location.hash.slice(1)).get("position") : null;
  history.replaceState(null, "", location.pathname); // a reload must not bring it back, nor the key stay in sight
  if (text !== null) void openPosition(text);
  return text !== null;
}

/** @param {import("./types.js").Position & {ignored: string[]}} position as the server has read it */
export function takePosition(position) {
  setPosition(position);
  if (position.ignored.length)
    show({ notice: `The page took the position, and left out ${position.ignored.join(", ")}.` });
}

/** @param {string} text */
async function openPosition(text) {
  await ask("read", { text })
    .then(takePosition)
    .catch((error) => show({ notice: `That position could not be opened. ${sentence(error)}` }));
}

export function exportFile() {
  const href = URL.createObjectURL(new Blob([`${positionFile()}\n`], { type: "application/json" }));
  h("a", { href, download: "position.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

export function importFile() {
  const input = h("input", { type: "file" });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    const reader = new FileReader(); // unlike File.text(), it also reads UTF-16
    reader.addEventListener("load", () => openPosition(String(reader.result)));
    if (file) reader.readAsText(file.slice(0, 1 << 20));
  });
  input.click();
}
