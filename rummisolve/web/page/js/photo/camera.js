// Take or choose a photo, and have the server read it.

import { ask } from "../api.js";
import { button, byId, h } from "../dom.js";
import { isTwist, state } from "../game/store.js";
import { openSheet, refuse, tell } from "../sheets/sheet.js";
import { smaller } from "./pictures.js";
import { review } from "./review.js";
import { seenIn } from "./seen.js";

/** @typedef {import("./seen.js").Part} Part */

const INSTALL =
  'To read photos, stop the server, run pip install "rummisolve[photo]" (in a clone: pip install ".[photo]"), and start it again.';
const ADVICE = {
  table: "Get every set into the picture, best from above. Your rack may be in it too.",
  rack: "Get all of your rack into the picture, and none of the table.",
};

let readsPhotos = true;
/** The last photo that was read but not used, kept in case its sheet was closed by accident.
 * @type {import("./seen.js").Seen | null} */
let unused = null;
/** Of the last picture, which is kept in memory until the next one. @type {string | null} */
let url = null;

/** Ask in advance whether the server reads photos, since the camera can only be opened during a tap. */
export async function askAboutPhotos() {
  readsPhotos = await ask("rules").then(
    (choices) => choices.reads_photos,
    () => readsPhotos,
  );
}

/** @param {Part} part @param {string} label */
export function cameraButton(part, label) {
  const name = part === "rack" ? "Photo of your rack" : "Photo of the table";
  return button(label, () => photograph(part, name), { class: "camera", "aria-label": name });
}

/** Open the camera, over a sheet that shows if the player cancels. @param {Part} part @param {string} title */
function photograph(part, title) {
  if (isTwist()) return openSheet(title, h("p", {}, "Photos cannot be read in a game with Twist’s jokers."));
  if (!readsPhotos) {
    void askAboutPhotos();
    return openSheet(title, h("p", {}, INSTALL));
  }
  const advice = h("p", {}, ADVICE[part]);
  /** @param {import("./seen.js").Seen} seen */
  const open = (seen) => review(title, (unused = seen), again, () => (unused = null));
  const again = () => photograph(part, title);
  let latest = 0;

  /** @param {File} file */
  async function read(file) {
    const [turn, { rules }] = [++latest, state.game];
    const isWanted = () => advice.isConnected && turn === latest;
    tell({ text: "Reading the photo…" });
    try {
      const small = await smaller(file);
      const query = new URLSearchParams({ rules: JSON.stringify(rules), rack: String(part === "rack") });
      const photo = await ask(`photo?${query}`, small ?? file);
      if (!isWanted()) return;
      URL.revokeObjectURL(url ?? "");
      url = small && URL.createObjectURL(small);
      open(seenIn(photo, url, part, rules));
    } catch (error) {
      if (isWanted()) refuse(error, () => read(file));
    }
  }

  /** @param {boolean} isCamera */
  function choose(isCamera) {
    const input = /** @type {HTMLInputElement} */ (byId("photo"));
    if (isCamera) input.setAttribute("capture", "environment");
    else input.removeAttribute("capture");
    input.value = ""; // so that the same file can be chosen again
    input.onchange = () => input.files?.[0] && read(input.files[0]);
    input.click();
  }

  const last = unused?.part === part && JSON.stringify(unused.rules) === JSON.stringify(state.game.rules) && unused;
  openSheet(
    title,
    advice,
    button("Take a photo", () => choose(true), { class: "main" }),
    button("Choose a picture", () => choose(false)),
    last && button("Back to the last photo", () => open(last)),
  );
  choose(true);
}
