/**
 * The shapes of the data. A tile is its name, such as "r7" or "j".
 *
 * @typedef {Record<string, string | number | boolean>} Rules The fields that differ from the classic game.
 * @typedef {{rack: string[], table: string[][]}} Board An empty set is a gap, which keeps the later numbers as they are.
 * @typedef {Board & {opened: boolean, rules: Rules}} Position
 *
 * @typedef {object} Round
 * @property {(number | null)[]} scores By player; null for one who did not take part.
 * @property {(string | null)[]} racks What was left to each, as it was typed.
 * @property {(boolean | null)[]} [opened] Only under rules that ask.
 * @property {Rules} rules
 * @typedef {{players: {name: string, hasLeft: boolean}[], rounds: Round[]}} Scores
 *
 * @typedef {object} Extras
 * @property {boolean} isMyTurn
 * @property {boolean} [isOpenedUnsure] The player has neither taken a turn here nor said whether they have opened.
 * @property {string[]} loose Tiles on the table that have not found a set.
 * @property {{base: string[][], tiles: string[], arranged: boolean} | null} laying Opponents' tiles, laid on `base`.
 * @property {string[]} keep
 * @property {string[]} play
 * @property {number | null} maxMoved
 * @property {boolean} savesJokers
 * @property {Board | null} draft A move that the player is building. "" is where a tile has left the rack.
 * @property {{opponents: string, pool: string}} others What the player last said of the other racks and the pool.
 * @property {string} news The change that led to this game, in words.
 * @typedef {Position & Scores & Extras & {puzzle?: Puzzle, round?: BotRound}} Game All that can be undone.
 *
 * @typedef {object} Puzzle
 * @property {string} level
 * @property {number} seed
 * @property {number} moved The fewest table tiles that an answer moves.
 * @property {string} day On which it was set.
 * @property {number | null} solvedWith The tiles that the player's answer moved.
 *
 * @typedef {object} BotRound A round against bots, as the server last told it. The player is seat 0.
 * @property {string} id Of its saved game.
 * @property {number} at The number of turns taken in that game.
 * @property {string[]} bots
 * @property {number[]} sizes Of each seat's rack.
 * @property {number} pool
 * @property {number} opening
 * @property {number | null} onTurn
 * @property {number[] | null} scores
 * @property {number | null} winner
 * @property {string[]} deeds What the bots have done since the player's turn, in words.
 * @property {string[]} drawn By the player, in the last turn.
 * @property {boolean} byNumber How the rack is sorted.
 * @property {{text: string, move: Move} | null} lesson The turn of the review that is on the board.
 *
 * @typedef {{set: number | "rack" | "loose", index: number}} Place
 * @typedef {{from_rack: string[], from_table: Record<string, string[]>, result: string[], text: string, base: number | null}} Step
 * @typedef {Board & {played: string[], points: number, moved: number, optimal: boolean, cut_short?: boolean, shortfall?: number, worth?: number, steps: Step[], summary: string, position: Position}} Move
 * @typedef {{move: Move, win_chance: number, error: number, score: number, next_goes_out: number, opens: string[], kinds: string[]}} Choice
 * @typedef {{code: string, set_index: number | null, tiles: string[], message: string}} Violation
 * @typedef {{violations: Violation[], sets: ({tiles: string[], kind: string, meanings: string[][], worth: number} | null)[], left: Record<string, number>, opening: number, is_twist: boolean}} Inspection
 * @typedef {Position & {as: string, opened_given?: boolean, ignored: string[], unread?: {line: number, text: string, error: string}[]}} Reading
 * @typedef {[[number, number], [number, number], [number, number], [number, number]]} Outline Clockwise from a tile's top left.
 * @typedef {{size: [number, number], rows: string[][], tiles: {tile: string, outline: Outline}[], doubts: {index: number, others: string[], message: string}[], rack_rows: number[]}} Photo
 * @typedef {"drew" | "laid" | "rack" | "set" | "change" | "add"} Mode What a tap on the picker does.
 * @typedef {{start: () => void, refresh: () => Promise<void>, draw: (frame: import("./game/frames.js").Frame | null) => void, menu: () => void}} Page
 * @typedef {{text: string, kind?: "replaced" | "trouble", action?: {label: string, run: () => void}}} Notice
 */
export {};
