// The client for the server's API. The page gets everything that it knows about the rules from here.

import { sentence } from "./words.js";

/** The server cannot be reached, is busy, or wants a new key. Asking again later may work. */
export class AwayError extends Error {}

export const RETRY_MS = 2000;
const PATIENCE_MS = 20000;
const PATIENCE_FOR_BOTS_MS = 120000; // the first time, the playouts have to be compiled
const ASKS_A_BOT = ["analyse", "deal", "review", "turn"];

/** @param {string} route @param {object} [body] JSON data, or a picture @returns {Promise<any>} */
export async function ask(route, body) {
  const json = { headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const post = { method: "POST", ...(body instanceof Blob ? { body } : json) };
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), ASKS_A_BOT.includes(route) ? PATIENCE_FOR_BOTS_MS : PATIENCE_MS);
  let response, answer;
  try {
    response = await fetch(`api/${route}`, { ...(body && post), signal: patience.signal });
    answer = await response.json();
  } catch {
    throw new AwayError("The server is away. Your game is kept here.");
  } finally {
    clearTimeout(timer);
  }
  if (response.status === 401) throw new AwayError("The server has a new key. Open its new link; your game is kept.");
  if (response.status === 429) throw new AwayError("The server is busy. Your game is kept here.");
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/**
 * Say why a request failed. If the server is away, say so again once it is back, unless the message is gone by then.
 * @param {unknown} error @param {(text: string) => () => boolean} say Returns whether its message is still shown.
 */
export async function report(error, say) {
  const isShown = say(sentence(error));
  while (error instanceof AwayError) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    const isBack = isShown() && (await ask("rules").catch(() => false));
    if (!isShown()) return;
    if (isBack) return void say("The server is back, so try that again.");
  }
}
