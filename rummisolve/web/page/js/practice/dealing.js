// The sheet that begins a round against bots.

import { ask } from "../api.js";
import { h } from "../dom.js";
import { state } from "../game/store.js";
import { closeSheet, field, form, openAnswer, quiet, refuse, tell } from "../sheets/sheet.js";
import { randomSeed, rulesField, seedIn, select } from "./forms.js";
import { beginRound } from "./playing.js";

const NOBODY = "nobody";
const PLAY_TWIST = [NOBODY, "greedy", "expert"];

export function chooseRound() {
  return openAnswer("A round against bots", async () => {
    /** @type {import("./forms.js").Choices} */
    const { bots: levels, presets, fields } = await ask("rules");
    const { round } = state.game;
    const last = round?.bots ?? ["casual"];
    const seats = [0, 1, 2].map((index) => select(index ? [NOBODY, ...levels] : levels, last[index]));
    const seed = h("input", { inputmode: "numeric", placeholder: "any" });
    const rules = rulesField(presets, round && state.game.rules);
    async function offerWhoCanPlay() {
      const { is_twist: isTwist } = await ask("inspect", { rack: [], rules: rules.get() });
      for (const seat of seats) {
        for (const option of seat.options) option.disabled = isTwist && !PLAY_TWIST.includes(option.value);
        if (seat.selectedOptions[0]?.disabled) seat.value = "greedy";
      }
      tell(isTwist ? { text: "Only greedy and expert play Twist." } : null);
    }
    rules.element.onchange = () => offerWhoCanPlay().catch(refuse);
    await offerWhoCanPlay();
    const status = h("p", { class: "quiet", role: "status" });

    /** @param {() => boolean} isOpen */
    async function submit(isOpen) {
      const bots = seats.map(({ value }) => value).filter((name) => name !== NOBODY);
      const asked = { bots, seed: seedIn(seed.value) ?? randomSeed(), rules: rules.get() };
      const slow = bots.find((name) => ["master", "shark"].includes(name));
      status.textContent = `Dealing…${slow ? ` The ${slow} may need half a minute to get ready.` : ""}`;
      const reply = await ask("deal", asked).finally(() => (status.textContent = ""));
      if (!isOpen()) return;
      closeSheet();
      const opening = asked.rules.opening ?? fields.find(({ name }) => name === "opening")?.default;
      beginRound(reply, bots, Number(opening), asked.seed);
    }

    return [
      form(
        submit,
        ...seats.map((choice, index) => field(`Opponent ${index + 1}`, choice)),
        quiet("The bots are listed from the weakest to the strongest."),
        rules.element,
        field("Number of the deal", seed),
        h("button", { class: "main" }, "Deal"),
        status,
      ),
    ];
  });
}
