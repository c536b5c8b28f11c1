// The form for the rules, built from the server's list of them.

import { ask } from "../api.js";
import { h } from "../dom.js";
import { commit, state } from "../store.js";
import { COLORS } from "../tiles.js";
import { closeSheet, field, form, openAnswer } from "./sheet.js";

/** @typedef {import("../types.js").Rules} Rules */
/** @typedef {{name: string, default: string | number | boolean, help: string, span: [number, number | null] | null, choices: string[]}} RuleField */

export function editRules() {
  return openAnswer("Rules", async () => {
    /** @type {{fields: RuleField[], presets: Record<string, Rules>, colors: Record<string, string>}} */
    const { fields, presets, colors } = await ask("rules");
    const controls = fields
      .filter(({ name }) => name !== "colors" && name !== "palette")
      .map((rule) => ({ rule, control: controlFor(rule) }));
    const boxes = Object.keys(colors).map((letter) => h("input", { type: "checkbox", value: letter }));
    const usualColors = Number(fields.find(({ name }) => name === "colors")?.default);

    /** @param {Rules} rules */
    function showFields(rules) {
      for (const { rule, control } of controls) {
        const value = rules[rule.name] ?? rule.default;
        Object.assign(control, typeof value === "boolean" ? { checked: value } : { value });
      }
    }

    async function submit() {
      const palette = boxes
        .filter((box) => box.checked)
        .map((box) => box.value)
        .join("");
      const values = controls.map(({ rule, control }) => {
        const isFlag = control instanceof HTMLInputElement && control.type === "checkbox";
        return [rule.name, isFlag ? control.checked : rule.span ? Number(control.value) : control.value];
      });
      const asked = { ...Object.fromEntries(values), colors: palette.length, palette };
      commit({ rules: (await ask("read", { text: "", as: "rack", rules: asked })).rules });
      closeSheet();
    }

    const { rules } = state.game;
    const names = Object.keys(presets);
    const preset = h("select", {}, h("option", { value: "" }, "my own"), ...names.map((name) => h("option", {}, name)));
    preset.value = names.find((name) => JSON.stringify(presets[name]) === JSON.stringify(rules)) ?? "";
    preset.addEventListener("change", () => showFields(presets[preset.value] ?? rules));
    for (const { control } of controls) control.addEventListener("input", () => (preset.value = ""));
    showFields(rules);
    const palette = String(
      rules.palette ??
        Object.keys(colors)
          .slice(0, Number(rules.colors ?? usualColors))
          .join(""),
    );
    for (const box of boxes) box.checked = palette.includes(box.value);
    const labels = boxes.map((box) => h("label", {}, box, box.value === "o" ? "orange or yellow" : COLORS[box.value]));
    return [
      form(
        submit,
        field("Edition", preset),
        h("fieldset", {}, h("legend", {}, "The colours in my box"), ...labels),
        ...controls.map(({ rule, control }) => field(rule.help.replace(/\.$/, ""), control)),
        h("button", { class: "main" }, "Use these rules"),
      ),
    ];
  });
}

/** @param {RuleField} rule */
function controlFor({ name, span, choices }) {
  if (choices.length) return h("select", { name }, ...choices.map((choice) => h("option", {}, choice)));
  return h(
    "input",
    span ? { name, type: "number", required: true, min: span[0], max: span[1] } : { name, type: "checkbox" },
  );
}
