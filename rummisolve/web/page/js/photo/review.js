// The sheet in which the player checks a photo's tiles. The game changes only when they confirm.

import { ask } from "../api.js";
import { button, fill, h, update } from "../dom.js";
import { screen, state } from "../game/store.js";
import { makeOneStop } from "../input/focus.js";
import { addFooter, closeSheet, fault, openSheet, paragraph, quiet, refuse, tell } from "../sheets/sheet.js";
import { eachOnce, spoken, tileElement, withTiles } from "../tiles.js";
import { picker } from "../views/picker.js";
import { counted, sentence } from "../words.js";
import { closeUp, overview } from "./pictures.js";
import { differences, faultsAsMove, inWords, isDoubtful, isOnRack, mayBeMine, rackIn, tilesOf, use } from "./seen.js";

/** @typedef {import("./seen.js").Entry} Entry */
/** @typedef {import("../types.js").Violation} Violation */

const NO_PICTURE = "This browser cannot show the picture, so here is only where its tiles lie.";

/** @param {string} title @param {import("./seen.js").Seen} seen @param {() => void} again @param {() => void} onUse */
export function review(title, seen, again, onUse) {
  const { part, picture, rules } = seen;
  const [photo, doubts, rows, faults, chooser] = [overview(picture), stack(), stack(), stack(), stack()];
  const offer = stack(); // it comes after the rows if the player has to point the rack out, so that nothing moves
  const parts = seen.rows.some(isOnRack) ? [offer, doubts, rows] : [doubts, rows, offer];
  const all = stack(photo.element, !picture.url && quiet(NO_PICTURE), ...parts, faults);
  const couldMove = part === "table" && state.game.isMyTurn && state.game.rack.length > 0;
  const closeUps = new Map(seen.doubtful.map((entry) => [entry, entry.outline && closeUp(picture, entry.outline)]));
  /** @type {Violation[]} */
  let violations = [];
  let [asked, scroll] = [0, 0];
  openSheet(title, all, chooser);
  const footer = addFooter();
  const body = /** @type {HTMLElement} */ (all.parentElement);
  fill(doubts, ...seen.doubtful.map(() => h("div", { class: "doubt", role: "group" })));
  void changed();

  async function changed() {
    const [turn, tiles] = [++asked, seen.rows.map(tilesOf)];
    tell(null);
    draw();
    const position = part === "rack" ? { rack: tiles.flat() } : { rack: rackIn(seen), table: tiles };
    try {
      const inspection = await ask("inspect", { ...position, rules });
      if (turn !== asked) return;
      violations = inspection.violations.filter((/** @type {Violation} */ found) => found.tiles.length);
      drawPhoto();
      drawRows();
    } catch (error) {
      if (turn === asked && footer.isConnected) refuse(error, changed);
    }
  }

  function invalidRows() {
    return violations.filter(({ code }) => code === "invalid_set").map((found) => found.set_index);
  }

  function drawPhoto() {
    const outlined = seen.rows.flatMap((row, index) => {
      const [first, isWrong] = [row.find(({ tile, outline }) => tile && outline), invalidRows().includes(index)];
      return row.flatMap((entry) => {
        const { tile, outline } = entry;
        const marks = { isDoubtful: isDoubtful(entry), isWrong, number: entry === first ? `${index + 1}` : "" };
        return tile && outline ? [{ tile, outline, ...marks, onclick: () => choose(entry) }] : [];
      });
    });
    photo.mark(outlined);
  }

  function draw() {
    drawPhoto();
    seen.doubtful.forEach((entry, index) => drawDoubt(entry, /** @type {Element} */ (doubts.children[index])));
    drawRows();
    drawOffer();
    const hasRack = seen.takesRack && rackIn(seen).length > 0;
    const isEmpty = !seen.rows.flatMap(tilesOf).length && !hasRack;
    update(
      footer,
      button("Retake", again),
      couldMove && button("Use it as my move", mayBeMine(seen) && finishAsMove),
      button(hasRack ? "Use table and rack" : `Use this ${part}`, !isEmpty && (() => finish(false)), { class: "main" }),
    );
  }

  async function finishAsMove() {
    const [turn, { game }] = [asked, state];
    const isWanted = () => turn === asked && game === state.game && footer.isConnected;
    try {
      const refusal = await faultsAsMove(seen);
      if (refusal.length) throw new Error(`That is not a legal move. ${refusal.slice(0, 2).join(" ")}`);
      if (isWanted()) finish(true);
    } catch (error) {
      if (isWanted()) refuse(error);
    }
  }

  /** @param {boolean} isMine */
  function finish(isMine) {
    closeSheet();
    onUse();
    use(seen, isMine);
  }

  /** A settled doubt stays, so that nothing moves under the finger. @param {Entry} entry @param {Element} card */
  function drawDoubt(entry, card) {
    const { message = "", options = [] } = entry.doubt ?? {};
    if (!card.firstChild) fill(card, closeUps.get(entry), paragraph(sentence(message)), h("div", { class: "bar" }));
    card.classList.toggle("settled", !isDoubtful(entry));
    card.setAttribute("aria-label", `Doubt ${seen.doubtful.indexOf(entry) + 1}`);
    const isChosen = (/** @type {string} */ tile) => !isDoubtful(entry) && entry.tile === tile;
    const keys = options.map((tile) => {
      const look = { sign: isChosen(tile) ? "✓" : "", onclick: () => settle(entry, tile) };
      return tileElement(tile, look, { "aria-label": `It is ${spoken(tile)}`, "aria-pressed": isChosen(tile) });
    });
    const isOther = Boolean(entry.tile) && !options.includes(entry.tile);
    update(
      /** @type {Element} */ (card.lastChild),
      ...keys,
      button(isOther ? spoken(entry.tile) : "Other…", () => choose(entry), { "aria-pressed": isOther }),
      button("No tile", () => settle(entry, ""), { "aria-pressed": isChosen("") }),
    );
  }

  function drawRows() {
    const { isFirst, added, sets, isChanged } = differences(seen);
    const invalid = invalidRows();
    const surplus = violations.filter(({ code }) => code !== "invalid_set");
    // Of two copies, the one in a set that has changed is the new one.
    const isNew = eachOnce(isFirst ? [] : added);
    const shown = seen.rows.map((row, index) => {
      const tiles = row
        .filter(({ tile }) => tile)
        .map((entry) => {
          const isAdded = (part === "rack" || isChanged[index]) && !isOnRack(row) && isNew(entry.tile);
          const look = isAdded ? { marks: ["laid"], sign: "+", note: "new" } : {};
          const doubt = isDoubtful(entry) && { marks: ["played"], sign: "?", note: "in doubt" };
          const wrong = surplus.some((found) => found.tiles.includes(entry.tile)) && { marks: ["wrong"], sign: "!" };
          return tileElement(entry.tile, { ...look, ...doubt, ...wrong, onclick: () => choose(entry) });
        });
      const kind = isOnRack(row)
        ? "on-rack"
        : invalid.includes(index)
          ? "invalid"
          : isChanged[index] && tiles.length > 0 && "changed";
      const add = () => choose({ tile: "" }, row);
      return h(
        "div",
        { class: `set ${kind || ""}`.trim(), role: "group", "aria-label": `Row ${index + 1}` },
        h("span", { class: "number", "aria-hidden": true }, `${index + 1}`),
        ...tiles,
        button("+", add, { "aria-label": `Add to row ${index + 1}` }),
        h("span", { class: "where" }, mayBeOnRack(index) && rackButton(row, index), rowButton(row, index)),
      );
    });
    const total = `${counted(sets.flat().length, "tile")}${part === "table" ? ` in ${counted(sets.length, "row")}` : ""}.`;
    update(
      rows,
      h("p", { class: "differences", tabindex: 0 }, ...withTiles(isFirst ? total : `${total} ${inWords(seen)}`)),
      h("div", { class: "seen-rows", "data-arrows": true }, ...shown),
    );
    rows.querySelectorAll("[data-arrows]").forEach(makeOneStop);
    const messages = new Set(
      violations.map(({ code, set_index: at, message }) =>
        sentence(code === "invalid_set" ? `Row ${(at ?? 0) + 1}: ${message}` : message),
      ),
    );
    const sort = invalid.length > 0 && button("Make sets of the marked rows", () => arrange(invalid));
    update(faults, sort, ...[...messages].map(fault));
  }

  function drawOffer() {
    const { length } = rackIn(seen);
    const toggle = () => {
      seen.takesRack = !seen.takesRack;
      draw();
    };
    const own = state.game.rack.length ? ", in place of the page’s" : "";
    const label = `A rack is in view. Use its ${counted(length, "tile")} as my rack${own}`;
    const look = { class: "check rack-offer", role: "checkbox", "aria-checked": seen.takesRack };
    update(offer, length > 0 && button(label, toggle, look));
  }

  /** A row that is no set, or is next to the rack. @param {number} index */
  function mayBeOnRack(index) {
    const near = seen.rows.slice(Math.max(index - 1, 0), index + 2).flat();
    return part === "table" && (invalidRows().includes(index) || near.some((entry) => "isOnRack" in entry));
  }

  /** Says whether a row stands on the rack. @param {Entry[]} row @param {number} index */
  function rackButton(row, index) {
    const wasOnRack = isOnRack(row);
    const toggle = () => {
      for (const entry of row) entry.isOnRack = !wasOnRack;
      void changed();
    };
    const look = { class: "check", role: "checkbox", "aria-checked": wasOnRack };
    return button("Rack", toggle, { ...look, "aria-label": `Row ${index + 1} is on my rack` });
  }

  /** Leaves a row out, or restores it. The row keeps its place. @param {Entry[]} row @param {number} index */
  function rowButton(row, index) {
    const isOut = row.some(({ was }) => was);
    const toggle = () => {
      for (const entry of row) {
        const { tile, was } = entry;
        Object.assign(entry, isOut ? { tile: was || tile, was: "" } : { tile: "", was: tile, isSettled: true });
      }
      void changed();
    };
    const label = isOut ? "Take back" : "Leave out";
    return button(label, toggle, { "aria-label": `${label} row ${index + 1}` });
  }

  /** Rearrange rows that were wrongly joined or split into sets. @param {(number | null)[]} invalid */
  async function arrange(invalid) {
    const [turn, own] = [asked, seen.rows.filter((_, index) => invalid.includes(index))];
    try {
      const { table, leftover } = await ask("arrange", { tiles: own.flatMap(tilesOf), rules, keep_faults: true });
      if (turn !== asked) return;
      if (!table.length) throw new Error("These tiles make no set. Is one misread, or missing?");
      const entries = own.flatMap((row) => row.splice(0));
      const take = (/** @type {string} */ tile) =>
        entries.splice(
          entries.findIndex((entry) => entry.tile === tile),
          1,
        );
      /** @type {Entry[][]} */
      const sets = [...table, leftover].map((tiles) => tiles.flatMap(take)).filter((row) => row.length);
      sets[0]?.push(...entries); // removed entries, which may still be restored
      seen.rows = [...seen.rows.map((row) => (own.includes(row) ? (sets.shift() ?? []) : row)), ...sets];
      violations = [];
      void changed();
    } catch (error) {
      if (turn === asked && footer.isConnected) refuse(error);
    }
  }

  /** @param {Entry} entry @param {string} tile */
  function settle(entry, tile) {
    Object.assign(entry, { tile, was: "", isSettled: true });
    void changed();
  }

  /** Show the picker in place of all else. @param {Entry} entry @param {Entry[]} [row] that it is to be added to */
  function choose(entry, row) {
    const opener = document.activeElement;
    const back = () => {
      fill(chooser);
      all.hidden = footer.hidden = false;
      body.scrollTop = scroll;
      (opener instanceof HTMLElement && body.contains(opener) ? opener : body).focus({ preventScroll: true });
    };
    const pick = (/** @type {string} */ tile) => {
      row?.push(entry);
      back();
      settle(entry, tile);
    };
    const prompt = row ? "Tap the tile to add." : entry.tile ? `Change ${entry.tile} to…` : "Tap the tile that it is.";
    const buttons = h("div", { class: "bar" }, !row && button("Remove", () => pick("")), button("Cancel", back));
    const view = entry.outline ? closeUp(picture, entry.outline) : h("span");
    scroll = body.scrollTop;
    all.hidden = footer.hidden = true;
    fill(
      chooser,
      h("div", { class: "doubt settled" }, view, stack(paragraph(prompt), buttons)),
      picker(screen.left, pick),
    );
    chooser.querySelectorAll("[data-arrows]").forEach(makeOneStop);
    body.scrollTop = 0;
    body.focus();
  }
}

/** @param {import("../dom.js").Child[]} children */
const stack = (...children) => h("div", { class: "stack" }, ...children);
