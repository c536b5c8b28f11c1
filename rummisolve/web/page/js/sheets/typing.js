// Typing or pasting tiles, in any notation that the server reads.

import { ask } from "../api.js";
import { h } from "../dom.js";
import { addSets, addToRack } from "../edits.js";
import { takePosition } from "../sharing.js";
import { state } from "../store.js";
import { closeSheet, form, openSheet } from "./sheet.js";

export function typeTiles() {
  const text = h("textarea", { rows: 4, "aria-label": "Tiles", autocapitalize: "off", spellcheck: "false" });
  let target = "rack";
  async function submit() {
    const read = await ask("read", { text: text.value, as: target, rules: state.game.rules });
    // Only a whole position says where its tiles go.
    if (read.as === "position") takePosition(read);
    else {
      if (read.rack.length) addToRack(read.rack);
      if (read.table.length) addSets(read.table);
    }
    closeSheet();
  }
  const targets = Object.entries({ rack: "Add to my rack", table: "Add to the table", position: "Open as a position" });
  const buttons = targets.map(([name, label]) => h("button", { onclick: () => (target = name) }, label));
  const help = "Such as “red 3 4 5, joker”, or “r3-6 | kbo7” for two sets. k is black and b is blue.";
  openSheet(
    "Type or paste",
    form(submit, text, h("p", { class: "quiet" }, help), h("div", { class: "menu" }, ...buttons)),
  );
}
