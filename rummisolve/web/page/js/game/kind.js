// Which of its three games the page shows. Each is stored apart, so that practice never touches the live game.

/** @typedef {"puzzle" | "round"} Practice */

const asked = new URLSearchParams(location.search).get("practice");

/** It is null for the live game. @type {Practice | null} */
export const PRACTICE = asked === "puzzle" || asked === "round" ? asked : null;

/** @param {Practice | null} practice */
export const addressOf = (practice) => location.pathname + (practice ? `?practice=${practice}` : "");
