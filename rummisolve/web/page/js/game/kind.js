// The kind of game on the page: live, puzzle or round. Each is stored separately, so practice never alters a live game.

/** @typedef {"puzzle" | "round"} Practice */

// The page that asks for the server's key passes on only what follows the "#".
const asked = location.hash.startsWith("#puzzle=") ? "puzzle" : new URLSearchParams(location.search).get("practice");

/** Null for the live game. @type {Practice | null} */
export const PRACTICE = asked === "puzzle" || asked === "round" ? asked : null;

/** @param {Practice | null} practice */
export const addressOf = (practice) => location.pathname + (practice ? `?practice=${practice}` : "");
