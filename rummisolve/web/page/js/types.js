/**
 * The shapes of the data. A tile is its name, such as "r7" or "j".
 *
 * @typedef {Record<string, string | number | boolean>} Rules The fields that differ from the classic game.
 * @typedef {{rack: string[], table: string[][]}} Board
 * @typedef {Board & {opened: boolean, rules: Rules}} Position
 *
 * @typedef {object} Extras
 * @property {string[]} keep
 * @property {string[]} play
 * @property {number | null} maxMoved
 * @property {{base: string[][], tiles: string[], arranged: boolean} | null} laying What others are laying on `base`.
 * @property {Board | null} draft A move that the player is building.
 * @property {string[]} players
 * @property {number[][]} rounds The scores of each.
 * @typedef {Position & Extras} Game All that can be undone.
 *
 * @typedef {{set: number | "rack", index: number}} Place
 * @typedef {{from_rack: string[], from_table: Record<string, string[]>, result: string[], text: string, base: number | null}} Step
 * @typedef {Board & {played: string[], moved: number, optimal: boolean, cut_short?: boolean, steps: Step[], summary: string, reason?: string, position: Position}} Move
 * @typedef {{code: string, set_index: number | null, tiles: string[], message: string}} Violation
 * @typedef {{violations: Violation[], sets: ({tiles: string[], faces: string[]} | null)[], left: Record<string, number>}} Inspection
 * @typedef {"drew" | "laid" | "rack" | "set"} Mode What a tap on the picker does.
 */
export {};
