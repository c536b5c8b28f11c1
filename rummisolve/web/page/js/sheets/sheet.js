// The sheet: a single modal dialog that every question and form reuses. <dialog> would need Safari 15.4.

import { AwayError, report } from "../api.js";
import { button, byId, fill, h } from "../dom.js";
import { isInSight, restoreFocus } from "../input/focus.js";
import { withTiles } from "../tiles.js";

/** @typedef {import("../dom.js").Child} Child */

/** Whether the browser's history is at the entry that a sheet adds, for Back to take away. */
let hasEntry = false;

export const isSheetOpen = () => !byId("backdrop").hidden;

/** Its height is fixed, so that late content moves nothing. @param {string} title @param {Child[]} content */
export function openSheet(title, ...content) {
  const [sheet, backdrop] = [byId("sheet"), byId("backdrop")];
  const heading = h("h2", { id: "sheet-title", tabindex: -1 }, title);
  const body = h("div", { class: "body stack", tabindex: 0, role: "group", "aria-label": title }, ...content);
  sheet.className = "";
  fill(
    sheet,
    h("div", { class: "top" }, heading, button("Close", closeSheet, { class: "bare" })),
    body,
    h("div", { id: "told", role: "alert" }),
  );
  if (!hasEntry) history.pushState("sheet", "");
  hasEntry = true;
  backdrop.onclick = (event) => void (event.target === backdrop && closeSheet());
  backdrop.hidden = false;
  (sheet.querySelector("textarea") ?? heading).focus();
  cover(true);
}

/** Put buttons below the sheet's content, where they stay in view. @param {Child[]} buttons */
export function addFooter(...buttons) {
  return byId("sheet").appendChild(h("div", { class: "footer bar" }, ...buttons));
}

/** Show a message on the open sheet, in a place that nothing covers or scrolls. Returns whether it is still there.
 * @param {import("../types.js").Notice | null} notice */
export function tell(notice) {
  const action = notice?.action && button(notice.action.label, notice.action.run);
  const look = { class: notice?.kind === "trouble" ? "fault beside" : "note beside" };
  const message = notice && h("div", look, paragraph(notice.text), action);
  if (isSheetOpen()) fill(byId("told"), message);
  return () => Boolean(message?.isConnected);
}

/** Tell why something failed. @param {unknown} error @param {() => unknown} [retry] offered if the server is away */
export function refuse(error, retry) {
  const action = retry && error instanceof AwayError ? { label: "Try again", run: retry } : undefined;
  void report(error, (text) => tell({ text, kind: "trouble", action }));
}

/** Back closes the sheet. If it was closed already, Back goes on past its entry. */
export function onBack() {
  const hadEntry = hasEntry;
  hasEntry = history.state === "sheet";
  if (isSheetOpen() && !location.hash) closeSheet();
  else if (hadEntry && !hasEntry && !location.hash) history.back();
}

/** Open a sheet of buttons, sized to fit them. @param {string} title @param {Child[]} buttons */
export function openMenu(title, ...buttons) {
  openSheet(title, h("div", { class: "menu" }, ...buttons));
  byId("sheet").className = "short";
}

/** Open a short answer in a half-height sheet, so that the table stays visible.
 * @param {string} title @param {() => Promise<Child[]>} content */
export function openRemark(title, content) {
  void openAnswer(title, content);
  byId("sheet").className = "half";
}

export function closeSheet() {
  byId("backdrop").hidden = true;
  fill(byId("sheet"));
  cover(false);
  restoreFocus();
}

/** @param {boolean} isCovered */
function cover(isCovered) {
  byId("game").toggleAttribute("inert", isCovered);
  byId("game").setAttribute("aria-hidden", String(isCovered));
}

/** Close the sheet on Escape, and keep Tab within it. @param {KeyboardEvent} event */
export function onSheetKey(event) {
  if (event.key === "Escape") return closeSheet();
  if (event.key !== "Tab") return;
  const all = [...byId("sheet").querySelectorAll("*")].filter(isInSight).filter(({ tabIndex }) => tabIndex >= 0);
  const [first, last] = event.shiftKey ? [all[all.length - 1], all[0]] : [all[0], all[all.length - 1]];
  const { activeElement } = document;
  if (
    activeElement !== last &&
    byId("sheet").contains(activeElement) &&
    !(event.shiftKey && activeElement?.matches("h2"))
  )
    return;
  event.preventDefault();
  first?.focus();
}

/** Open a sheet whose content loads asynchronously. If it is closed first, the content is dropped.
 * @param {string} title @param {() => Promise<Child[]>} content */
export async function openAnswer(title, content) {
  const body = h("div", { class: "stack", "aria-live": "polite" }, quiet("Thinking…"));
  openSheet(title, body);
  async function load() {
    tell(null);
    try {
      fill(body, ...(await content()));
    } catch (error) {
      fill(body);
      if (body.isConnected) refuse(error, load);
    }
  }
  await load();
}

/**
 * A form that tells why, and keeps its input, if submitting fails.
 * @param {(isOpen: () => boolean) => Promise<unknown>} submit After each wait it checks that the form is still open.
 * @param {Child[]} content
 */
export function form(submit, ...content) {
  const element = h("form", { class: "stack", onsubmit }, ...content);
  let isWaiting = false;
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (isWaiting) return;
    isWaiting = true;
    tell(null);
    await submit(() => element.isConnected).catch((error) => element.isConnected && refuse(error));
    isWaiting = false;
  }
  return element;
}

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/** A button that closes the sheet first. @param {string} label @param {Parameters<typeof button>[1]} action @param {import("../dom.js").Attributes} [attributes] */
export function closing(label, action, attributes) {
  const onclick = () => {
    closeSheet();
    if (action) action();
  };
  return button(label, action && onclick, attributes);
}

/** @param {string} text */
export const paragraph = (text) => h("p", {}, ...withTiles(text));
/** @param {string} text */
export const fault = (text) => h("p", { class: "fault" }, ...withTiles(text));
/** @param {string} text */
export const quiet = (text) => h("p", { class: "quiet" }, text);

/** @param {string[]} heads @param {Child[]} rows */
export function headedTable(heads, rows) {
  const head = h("tr", {}, ...heads.map((text) => h("th", { scope: "col" }, text)));
  return h("table", {}, h("thead", {}, head), h("tbody", {}, ...rows));
}
