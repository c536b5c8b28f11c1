// Links that hold data after the "#", where it is not sent to the server.

import { PRACTICE, addressOf } from "./kind.js";

/** @param {string} name @param {object} data */
export function linkTo(name, data) {
  return `${location.origin}${addressOf(PRACTICE)}#${name}=${encodeURIComponent(JSON.stringify(data))}`;
}

/** The text that the address has under `name`. It is taken out with the key, so that a reload does not open it again.
 * @param {string} name */
export function takeLinked(name) {
  const text = location.hash.startsWith(`#${name}=`) ? new URLSearchParams(location.hash.slice(1)).get(name) : null;
  history.replaceState(history.state, "", addressOf(PRACTICE));
  return text;
}

/** @param {string} text */
export function parseLinked(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error("It is cut off or damaged. Ask for it again, and copy all of it");
  }
}
