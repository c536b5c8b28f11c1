// The board after some steps of a move.

import { sorted, without } from "./tiles.js";

/** @typedef {{label: string, tiles: string[], played: string[], moved: string[], isCurrent: boolean}} FrameSet */

/** @param {import("./types.js").Move} move @param {number} count @returns {{rack: string[], sets: FrameSet[]}} */
export function frameAfter(move, count) {
  let rack = sorted(move.position.rack);
  /** Each old set, followed by what was built on it; then the sets built from nothing. @type {FrameSet[][]} */
  const spots = move.position.table.map((tiles, index) => [
    { label: `${index + 1}`, tiles, played: [], moved: [], isCurrent: false },
  ]);
  move.steps.slice(0, count).forEach((step, number) => {
    const moved = [];
    for (const [index, tiles] of Object.entries(step.from_table)) {
      const old = spots[Number(index)]?.[0];
      if (old) old.tiles = without(old.tiles, tiles);
      if (Number(index) !== step.base) moved.push(...tiles);
    }
    rack = without(rack, step.from_rack);
    const label = step.base === null ? "new" : `${step.base + 1}`;
    const built = { label, tiles: step.result, played: step.from_rack, moved, isCurrent: number === count - 1 };
    if (step.base === null) spots.push([built]);
    else spots[step.base]?.push(built);
  });
  return { rack, sets: spots.flat().filter((set) => set.tiles.length) };
}
