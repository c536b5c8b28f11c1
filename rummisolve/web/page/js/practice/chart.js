// A line chart of the chance of winning, turn by turn.

import { svg } from "../dom.js";
import { percent } from "../words.js";

/** @typedef {{turn: number, chance: number, cost: number}} Point `cost` is 0 unless the turn was a mistake. */

const [WIDTH, HEIGHT] = [320, 132];
const [LEFT, RIGHT, TOP, BOTTOM] = [38, 310, 8, 110];

/** A mistake is drawn as a drop from the chance that the best move had. @param {Point[]} points in order */
export function chart(points) {
  const last = Math.max(...points.map(({ turn }) => turn));
  /** @param {number} turn */
  const x = (turn) => LEFT + ((RIGHT - LEFT) * (turn - 1)) / Math.max(last - 1, 1);
  /** @param {number} chance */
  const y = (chance) => BOTTOM - (BOTTOM - TOP) * chance;
  const grid = [0, 0.5, 1].flatMap((chance) => [
    svg("line", { class: "grid", x1: LEFT, x2: RIGHT, y1: y(chance), y2: y(chance) }),
    svg("text", { x: LEFT - 5, y: y(chance) + 4, "text-anchor": "end" }, percent(chance)),
  ]);
  const marks = points.flatMap(({ turn, chance, cost }) => [
    ...(cost ? [svg("line", { class: "drop", x1: x(turn), x2: x(turn), y1: y(chance + cost), y2: y(chance) })] : []),
    svg("circle", { class: cost ? "mistake" : "", cx: x(turn), cy: y(chance), r: cost ? 4 : 2 }),
  ]);
  const label = points.map(({ turn, chance }) => `turn ${turn}: ${percent(chance)}`).join(", ");
  return svg(
    "svg",
    {
      class: "chart",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `Your chance of winning. ${label}`,
    },
    ...grid,
    svg("text", { x: LEFT, y: HEIGHT - 5 }, "turn 1"),
    svg("text", { x: RIGHT, y: HEIGHT - 5, "text-anchor": "end" }, last > 1 ? `turn ${last}` : ""),
    svg("polyline", { points: points.map(({ turn, chance }) => `${x(turn)},${y(chance)}`).join(" ") }),
    ...marks,
  );
}
