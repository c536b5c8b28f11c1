// The one dialog, which every question and form uses in turn.

import { button, byId, fill, h, sentence } from "../dom.js";
import { withTiles } from "../tiles.js";

/** @typedef {import("../dom.js").Child} Child */

const dialog = () => /** @type {HTMLDialogElement} */ (byId("sheet"));

/** @param {string} title @param {Child[]} content */
export function openSheet(title, ...content) {
  const heading = h("h2", { id: "sheet-title", tabindex: -1 }, title);
  fill(dialog(), h("div", { class: "top" }, heading, button("Close", closeSheet, { class: "bare" })), ...content);
  dialog().onclick = (event) => {
    if (event.target === dialog() && event.offsetY < 0) closeSheet(); // a tap above the sheet
  };
  if (!dialog().open) dialog().showModal();
  (dialog().querySelector("textarea") ?? heading).focus();
}

export function closeSheet() {
  dialog().close();
  fill(dialog());
  // The button that opened it may have been redrawn since.
  if (document.activeElement === document.body) [...byId("tools").querySelectorAll("button")].at(-1)?.focus();
}

/** A sheet whose content has to be asked for. If it is closed meanwhile, the answer goes nowhere. @param {string} title @param {() => Promise<Child[]>} content */
export async function openAnswer(title, content) {
  const body = h("div", { class: "stack", "aria-live": "polite" }, h("p", { class: "quiet" }, "Thinking…"));
  openSheet(title, body);
  fill(body, ...(await content().catch((error) => [h("p", { class: "fault" }, ...withTiles(sentence(error)))])));
}

/** A form that keeps what was typed when the server refuses it. @param {() => Promise<unknown>} submit @param {Child[]} content */
export function form(submit, ...content) {
  const fault = h("p", { class: "fault", role: "alert" });
  let isWaiting = false;
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (isWaiting) return;
    isWaiting = true;
    fault.textContent = await submit().then(() => "", sentence);
    isWaiting = false;
    fault.scrollIntoView({ block: "nearest" });
  }
  return h("form", { onsubmit }, ...content, fault);
}

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/** A button that closes the sheet first. @param {string} label @param {() => unknown} action @param {Parameters<typeof button>[2]} [attributes] */
export function closing(label, action, attributes) {
  const onclick = () => {
    closeSheet();
    action();
  };
  return button(label, onclick, attributes);
}

/** @param {string} text */
export const paragraph = (text) => h("p", {}, ...withTiles(text));
