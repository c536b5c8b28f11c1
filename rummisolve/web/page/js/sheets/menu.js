// The menu, and the explanation for a first visit.

import { button, byId, h } from "../dom.js";
import { exportFile, link } from "../game/sharing.js";
import { NOTHING_OPEN, prefer, show, state } from "../game/store.js";
import { newRound, takePosition } from "../game/turns.js";
import { goTo } from "./going.js";
import { showLink } from "./link.js";
import { editRules } from "./rules.js";
import { showScores } from "./scores.js";
import { closing, openMenu, openSheet, quiet } from "./sheet.js";
import { typeTiles } from "./typing.js";

const EXAMPLE = {
  rack: "k4 k12 b5 r1 r3 r5 r12 r13".split(" "),
  table: "b9 j b11 b12|o4 o5 o6|k7 b7 r7|k4 k5 k6|o5 j o7 o8|k2 b2 r2".split("|").map((set) => set.split(" ")),
  ...{ opened: true, rules: {}, as: "position", ignored: [] },
};

export function menu() {
  const isDark = document.documentElement.dataset.theme === "dark";
  openMenu(
    "Menu",
    closing("New round", () => newRound("A new round: your rack and the table are cleared.")),
    button("Scores", showScores),
    button("Rules", editRules),
    button("Type or paste", typeTiles),
    closing("Import a file", () => byId("file").click()),
    closing("Export a file", exportFile),
    button("Link", () => showLink(link(), "your rack, the table and the rules")),
    closing(isDark ? "Light theme" : "Dark theme", () => prefer({ theme: isDark ? "light" : "dark" })),
    button("Help", welcome),
    button("Practice", choosePractice),
  );
}

export function welcome() {
  const steps = [
    "Tap in the tiles on your rack, once.",
    "On your turn, step through the hint, lay it, and tap “I played this”. Or tap “I drew”, and the tile.",
    "On the others’ turns, tap in what they laid. The table arranges itself. Then tap “My turn”.",
    "When someone is out, go to Menu, Scores.",
  ];
  const { rules, rack, table } = state.game;
  const example = () => takePosition("The example", EXAMPLE);
  const isNew = !rack.length && !table.length && !Object.keys(rules).length;
  openSheet(
    "How it works",
    h("ol", {}, ...steps.map((step) => h("li", {}, step))),
    closing("Enter my rack", !state.game.draft && (() => show({ ...NOTHING_OPEN, mode: "rack" })), { class: "main" }),
    closing(isNew ? "Show an example" : "Show an example in place of my game", example),
    button("Practice: puzzles, and a round against bots", choosePractice),
    quiet("The camera buttons read your rack or the table from a photo."),
    quiet("To correct a tile, tap it. For a move of your own, hold any tile and drag it. Everything can be undone."),
    quiet("Tap a tile on your rack to hold it back, or to ask why it cannot be played."),
    quiet("With a keyboard, arrow keys move among tiles, and elsewhere step through the move."),
  );
}

function choosePractice() {
  openMenu("Practice", goTo("puzzle"), goTo("round"));
}
