// The server's routes. All that the page knows about the rules comes through here.

/** The server cannot be reached, is busy, or wants a new key. Asking again later may work. */
export class AwayError extends Error {}

const PATIENCE_MS = 20000;
const PATIENCE_FOR_ADVICE_MS = 120000; // the first time, the master has to be compiled

/** @param {string} route @param {object} [body] @returns {Promise<any>} */
export async function ask(route, body) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  let response, answer;
  try {
    response = await fetch(`api/${route}`, {
      ...(body && post),
      signal: AbortSignal.timeout(route === "advice" ? PATIENCE_FOR_ADVICE_MS : PATIENCE_MS),
    });
    answer = await response.json();
  } catch {
    throw new AwayError("The server is away. Your game is kept here, and hints return when the server does.");
  }
  if (response.status === 401) throw new AwayError("The server has a new key. Open its new link; your game is kept.");
  if (response.status === 429)
    throw new AwayError("The server is busy. Your game is kept, and the page will try again.");
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** @param {import("./types.js").Position} game */
export function positionOf({ rack, table, opened, rules }) {
  return { rack, table, opened, rules };
}

/** The position, with what the player has asked of the move. @param {import("./types.js").Game} game */
export function questionOf(game) {
  return { ...positionOf(game), keep: game.keep, play: game.play, max_moved: game.maxMoved };
}
