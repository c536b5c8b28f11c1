// The sheet from which a link is copied.

import { button, byId, h } from "../dom.js";
import { openSheet, quiet, tell } from "./sheet.js";

/** @param {string} link @param {string} contents what it holds, in words */
export function showLink(link, contents) {
  const address = h("input", { value: link, readonly: true, "aria-label": "Link" });
  async function copy() {
    address.select();
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    tell({ text: copied ? "Copied." : "It is selected: copy it from here." });
  }
  const about = `The link holds ${contents}, for anyone who can reach this server. If it has a key, they need that too.`;
  openSheet("Link", quiet(about), address, button("Copy", copy, { class: "main" }));
  byId("sheet").className = "half";
}
