// The form for the rules, built from the server's list of them.

import { ask } from "../api.js";
import { h } from "../dom.js";
import { state } from "../game/store.js";
import { setRules } from "../game/turns.js";
import { COLORS } from "../tiles.js";
import { listed } from "../words.js";
import { addFooter, closeSheet, field, form, openAnswer } from "./sheet.js";

/** @typedef {import("../types.js").Rules} Rules */
/** @typedef {Rules[string]} Value */
/** @typedef {{name: string, default: Value, help: string, span: [number, number | null] | null, choices: string[], meanings: string[]}} RuleField */
/** @typedef {{rule: RuleField, element: HTMLElement, get: () => Value, set: (value: Value) => void}} Control */

export function editRules() {
  void openAnswer("Rules", async () => {
    /** @type {{fields: RuleField[], presets: Record<string, Rules>, colors: Record<string, string>}} */
    const { fields, presets, colors } = await ask("rules");
    const controls = fields.filter(({ name }) => name !== "colors" && name !== "palette").map(controlFor);
    const letters = Object.keys(colors);
    const usualColors = Number(fields.find(({ name }) => name === "colors")?.default);
    /** @param {Rules} rules */
    const paletteOf = (rules) =>
      rules.palette ? [...String(rules.palette)] : letters.slice(0, Number(rules.colors ?? usualColors));
    const boxes = letters.map((value) =>
      h("input", { type: "checkbox", value, checked: paletteOf(state.game.rules).includes(value) }),
    );
    const editions = Object.keys(presets).map((name) => h("option", {}, name));
    const edition = h("select", {}, h("option", { value: "" }, "my own"), ...editions);
    const about = h("p", { class: "quiet edition" });

    /** @param {Rules} rules */
    function showFields(rules) {
      for (const { rule, set } of controls) set(rules[rule.name] ?? rule.default);
      nameTheEdition();
    }

    function nameTheEdition() {
      /** @param {Rules} rules */
      const matches = (rules) => controls.every(({ rule, get }) => get() === (rules[rule.name] ?? rule.default));
      edition.value = Object.entries(presets).find(([, rules]) => matches(rules))?.[0] ?? "";
      const changes = controls.filter(({ rule, get }) => get() !== rule.default);
      const words = changes.map(({ rule, get }) => inWords(rule, get())).join(" ");
      about.textContent = edition.value
        ? words || "The usual game, for two to four players."
        : "The rules as they are set below.";
    }

    /** @param {() => boolean} isOpen */
    async function submit(isOpen) {
      const palette = boxes.filter((box) => box.checked).map((box) => box.value);
      if (palette.length < 2) throw new Error("Tick at least two of the colours in your box");
      const values = Object.fromEntries(controls.map(({ rule, get }) => [rule.name, get()]));
      const asked = { ...values, colors: palette.length, palette: palette.join("") };
      const { rules } = await ask("read", { text: "", as: "rack", rules: asked });
      if (!isOpen()) return;
      const swaps = swapsBetween(paletteOf(state.game.rules), palette);
      const turned = swaps.map(([from, to]) => `${COLORS[from]} tiles are now ${COLORS[to]}`);
      closeSheet();
      setRules(rules, Object.fromEntries(swaps), `The rules are changed${swaps.length ? `: ${listed(turned)}` : ""}.`);
    }

    edition.onchange = () => showFields(presets[edition.value] ?? state.game.rules);
    for (const { element } of controls) element.oninput = nameTheEdition;
    showFields(state.game.rules);
    const labels = boxes.map((box) => h("label", {}, box, box.value === "o" ? "orange or yellow" : COLORS[box.value]));
    const fieldsForm = form(
      submit,
      field("Edition", edition),
      about,
      h("fieldset", {}, h("legend", {}, "The colours in my box"), ...labels),
      ...controls.map(({ element }) => element),
    );
    fieldsForm.id = "rules";
    return [fieldsForm];
  });
  addFooter(h("button", { class: "main", form: "rules" }, "Use these rules"));
}

/** Each colour that is gone, with a new one that takes its place. @param {string[]} before @param {string[]} after @returns {[string, string][]} */
function swapsBetween(before, after) {
  const added = after.filter((color) => !before.includes(color));
  const gone = before.filter((color) => !after.includes(color));
  return added.slice(0, gone.length).map((color, index) => [gone[index] ?? color, color]);
}

/** @param {RuleField} rule @param {Value} value */
function inWords({ help, span, choices, meanings }, value) {
  if (span) return `${help.slice(0, -1)}: ${value}.`;
  return choices.length ? `${help} ${meanings[choices.indexOf(String(value))]}` : help;
}

/** @param {RuleField} rule @returns {Control} */
function controlFor(rule) {
  const { name, span, choices, meanings } = rule;
  const label = rule.help.slice(0, -1);
  if (choices.length) {
    const radios = choices.map((value) => h("input", { type: "radio", name, value }));
    const options = radios.map((radio, index) => h("label", { class: "choice" }, radio, meanings[index]));
    return {
      rule,
      element: h("fieldset", {}, h("legend", {}, label), ...options),
      get: () => radios.find((radio) => radio.checked)?.value ?? rule.default,
      set: (value) => radios.forEach((radio) => (radio.checked = radio.value === value)),
    };
  }
  const kind = span
    ? { type: "number", inputmode: "numeric", required: true, min: span[0], max: span[1] }
    : { type: "checkbox" };
  const input = h("input", { name, ...kind });
  return {
    rule,
    element: field(label, input),
    get: () => (span ? Number(input.value) : input.checked),
    set: (value) => Object.assign(input, span ? { value } : { checked: value }),
  };
}
