// The stored format of a game, in this version and earlier ones.

/** @typedef {import("../types.js").Game} Game */

export const GAME_VERSION = 2;
export const PRACTICE_VERSION = 1;

/** @returns {Game} */
export function newGame() {
  return {
    ...{ rack: [], table: [], opened: false, rules: {}, isMyTurn: true, loose: [], laying: null, draft: null },
    ...{ keep: [], play: [], maxMoved: null, savesJokers: false, others: { opponents: "", pool: "" }, news: "" },
    players: ["Me", "Player 2"].map((name) => ({ name, hasLeft: false })),
    rounds: [],
    isOpenedUnsure: true,
  };
}

/** Validate a stored game, and throw if it is damaged. @param {any} stored @param {number} version @returns {Game} */
export function readGame(stored, version) {
  const game = version === 1 ? fromVersion1(stored) : stored;
  const { rack, loose, keep, play, table, laying, draft, others, rules, news } = game;
  const lists = [rack, loose, keep, play, ...table, ...(laying ? [laying.tiles, ...laying.base] : [])];
  if (draft) lists.push(draft.rack, ...draft.table);
  const isWhole = [...lists, [others.opponents, others.pool, news]].every(isText) && isObject(rules) && hasScores(game);
  if (!isWhole || (version !== 1 && version !== GAME_VERSION)) throw new Error("damaged");
  return game;
}

/** A puzzle or a round against bots. Throws if it is damaged. @param {any} stored @param {number} version @param {any} saves */
export function readPractice(stored, version, saves) {
  const { puzzle, round } = stored;
  const isPuzzle = () => isText([puzzle.level, puzzle.day]) && isCounts([puzzle.seed, puzzle.moved]);
  const isRound = () =>
    isObject(saves[round.id]) &&
    [round.bots, round.deeds, round.drawn].every(isText) &&
    isCounts([round.at, round.pool, round.opening, ...round.sizes]) &&
    (round.onTurn === null ? isCounts(round.scores) : Number.isInteger(round.onTurn)) &&
    (!round.lesson || Array.isArray(round.lesson.move.steps));
  if (version !== PRACTICE_VERSION || (puzzle && !isPuzzle()) || (round && !isRound())) throw new Error("damaged");
  return readGame(stored, 2);
}

/** @param {any} scores */
export function hasScores(scores) {
  /** @param {any} round */
  const isRound = (round) =>
    isListOf(round?.scores, (score) => score === null || Number.isInteger(score)) &&
    isListOf(round.racks, (rack) => rack === null || typeof rack === "string") &&
    round.scores.length <= scores.players.length &&
    isObject(round.rules);
  return isListOf(scores?.players, (player) => typeof player?.name === "string") && isListOf(scores.rounds, isRound);
}

/** @param {unknown} list @param {(item: any) => boolean} test */
const isListOf = (list, test) => Array.isArray(list) && list.every(test);
/** @param {unknown} list */
const isText = (list) => isListOf(list, (item) => typeof item === "string");
/** @param {unknown} list */
const isCounts = (list) => isListOf(list, Number.isInteger);
/** @param {unknown} value */
const isObject = (value) => typeof value === "object" && value !== null;

/** Version 1 stored players as names and rounds as scores, so each loss stands in for that rack. @param {any} game */
function fromVersion1(game) {
  /** @param {number[]} scores */
  const round = (scores) => {
    const winner = scores.indexOf(Math.max(...scores));
    return { scores, racks: scores.map((score, seat) => (seat === winner ? "" : `${-score}`)), rules: game.rules };
  };
  const players = game.players.map((/** @type {string} */ name) => ({ name, hasLeft: false }));
  return { ...newGame(), ...game, isOpenedUnsure: false, players, rounds: game.rounds.map(round) };
}
