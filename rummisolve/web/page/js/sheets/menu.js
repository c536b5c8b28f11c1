// The menu, and the explanation for a first visit.

import { button, h } from "../dom.js";
import { newRound, setPosition } from "../edits.js";
import { exportFile, importFile, link } from "../sharing.js";
import { persist, show, state } from "../store.js";
import { editRules } from "./rules.js";
import { scoreRound } from "./scores.js";
import { closing, openSheet } from "./sheet.js";

const EXAMPLE = {
  rack: "k4 k12 b5 r1 r3 r5 r12 r13".split(" "),
  table: "b9 j b11 b12|o4 o5 o6|k7 b7 r7|k4 k5 k6|o5 j o7 o8|k2 b2 r2".split("|").map((set) => set.split(" ")),
  opened: true,
  rules: {},
};

export function menu() {
  const isDark = state.theme ? state.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  const switchTheme = () => {
    state.theme = isDark ? "light" : "dark";
    persist();
    show({});
  };
  const items = [
    closing("New round", () => newRound()),
    button("Scores", scoreRound),
    button("Rules", editRules),
    button("Link", shareLink),
    closing("Import a file", importFile),
    closing("Export a file", exportFile),
    closing(isDark ? "Light theme" : "Dark theme", switchTheme),
    button("Help", welcome),
  ];
  openSheet("Menu", h("div", { class: "menu" }, ...items));
}

export function welcome() {
  const steps = [
    "Tap in the tiles on your rack, once.",
    "After that, enter only the news: the tile that you drew, and the tiles that others laid. The table arranges itself.",
    "The best move follows by itself. Step through it, lay it, and tap “I played this”.",
  ];
  openSheet(
    "How it works",
    h("ol", {}, ...steps.map((step) => h("li", {}, step))),
    h(
      "p",
      { class: "quiet" },
      "Tap a tile to move it, hold it back, or ask why it cannot be played. Everything can be undone.",
    ),
    h("p", { class: "quiet" }, "With a keyboard, arrow keys move among tiles, and elsewhere step through the move."),
    closing("Enter my rack", () => show({ mode: "rack" }), { class: "main" }),
    closing("Show an example", () => setPosition(EXAMPLE)),
  );
}

function shareLink() {
  const address = h("input", { value: link(), readonly: true, "aria-label": "Link" });
  const status = h(
    "p",
    { role: "status", class: "quiet" },
    "The link holds this position, for anyone who can reach this server.",
  );
  async function copy() {
    address.select();
    const copied = await navigator.clipboard?.writeText(address.value).then(
      () => true,
      () => false,
    );
    status.textContent = copied ? "Copied." : "It is selected: copy it from here.";
  }
  openSheet("Link", address, button("Copy", copy, { class: "main" }), status);
}
