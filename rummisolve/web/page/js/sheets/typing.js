// Typing or pasting tiles, in any notation that the server reads.

import { ask } from "../api.js";
import { button, fill, h } from "../dom.js";
import { takeReading } from "../game/sharing.js";
import { state } from "../game/store.js";
import { addSets, addToRack, settingsOf } from "../game/turns.js";
import { counted, sentence } from "../words.js";
import { closeSheet, form, openSheet, quiet } from "./sheet.js";

/** @typedef {import("../types.js").Reading} Reading */
/** @typedef {NonNullable<Reading["unread"]>[number]} Unread */

const TARGETS = { rack: "Add to my rack", table: "Add to the table", position: "Open as a position" };
const HELP = "Such as “red 3 4 5, joker”, or “r3-6 | kbo7” for two sets. k is black and b is blue.";

// The field is created once, so that it keeps its text when the sheet closes.
const text = h("textarea", {
  rows: 5,
  "aria-label": "Tiles",
  autocapitalize: "off",
  autocorrect: "off",
  spellcheck: "false",
});

export function typeTiles() {
  const faults = h("div", { class: "stack", "aria-live": "polite" });
  let target = "rack";

  /** @param {() => boolean} isOpen */
  async function submit(isOpen) {
    const [typed, as] = [text.value, target];
    fill(faults);
    /** @type {Reading} */
    const reading = await ask("read", { text: typed, as, rules: state.game.rules, skip_unreadable: true });
    if (!isOpen() || text.value !== typed) return;
    const { rack, table, unread = [] } = reading;
    const count = rack.length + table.flat().length;
    if ((as === "rack" && table.length) || (as === "table" && rack.length)) {
      throw new Error(`This text has a ${as === "rack" ? "table" : "rack"}. “${TARGETS.position}” takes all of it`);
    }
    if (!count && !unread.length && as !== "position") throw new Error("There is no tile in this text");
    const take = () => {
      text.value = unread.map((part) => part.text).join("\n");
      closeSheet();
      if (as === "position") takeReading("The text", reading, typed);
      else if (as === "rack") addToRack(rack, settingsOf(reading));
      else addSets(table, settingsOf(reading));
    };
    if (!unread[0]) return take();
    // A partial position would get a hint that looks right but is wrong.
    const isPartOfUse = count > 0 && reading.as !== "position";
    const rest = isPartOfUse && button(`Take the other ${counted(count, "tile")}, and keep this here`, take);
    fill(faults, ...unread.map(faultButton), rest);
    select(unread[0]);
  }

  text.oninput = () => fill(faults);
  const buttons = Object.entries(TARGETS).map(([name, label]) =>
    h("button", { onclick: () => void (target = name) }, label),
  );
  openSheet("Type or paste", form(submit, text, h("div", { class: "bar" }, ...buttons), faults), quiet(HELP));
}

/** @param {Unread} part */
function faultButton(part) {
  const attributes = { type: "button", class: "fault option", onclick: () => select(part) };
  return h(
    "button",
    attributes,
    h("b", {}, `Line ${part.line}: `),
    h("mark", {}, part.text),
    ` ${sentence(part.error)}`,
  );
}

/** @param {Unread} part */
function select({ line, text: part }) {
  const lines = text.value.split("\n");
  const start = text.value.indexOf(part, lines.slice(0, line - 1).join("\n").length);
  text.focus();
  text.setSelectionRange(start, start + part.length);
  text.scrollTop = ((line - 2) * text.scrollHeight) / lines.length;
}
