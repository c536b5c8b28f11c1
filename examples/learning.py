"""Learn a policy with NumPy alone, by the cross-entropy method against random play. It needs the extra rl."""

import numpy as np

from rummisolve import env

TABLE = env.env(players=2)
JOKER, LAY, DRAW = 52, 53, 54  # actions; those below pick a number tile
OPENED, POOL = 159, 163  # places in the observation
DICE = np.random.default_rng(1)
NAMES = "joker", "lay", "draw", "draw, once opened", "draw, on an empty pool", "draw, when every tile fits"


def choose(weights: np.ndarray, seen: np.ndarray, mask: np.ndarray) -> int:
    """The allowed action with the best score. A number tile scores 0."""
    every_tile_fits = (mask[:LAY] >= (seen[:LAY] > 0)).all()
    scores = DICE.random(len(mask)) / 100
    scores[[JOKER, LAY]] += weights[:2]
    scores[DRAW] += weights[2:] @ [1, seen[OPENED] and seen[POOL] > 0, seen[POOL] == 0, every_tile_fits]
    return int(np.argmax(np.where(mask, scores, -np.inf)))


def play(weights: np.ndarray, seed: int) -> int:
    """The policy's score in one round against random play."""
    learner = f"player_{seed % 2}"
    TABLE.reset(seed=seed)
    while not TABLE.terminations[learner]:
        seen, mask = TABLE.observe(TABLE.agent_selection).values()
        is_learner = TABLE.agent_selection == learner
        TABLE.step(choose(weights, seen, mask) if is_learner else DICE.choice(np.flatnonzero(mask)))
    return TABLE.rewards[learner]


def win_rate(weights: np.ndarray, seeds: range) -> float:
    return float(np.mean([play(weights, seed) > 0 for seed in seeds]))


if __name__ == "__main__":
    mean, spread = np.zeros(len(NAMES)), np.ones(len(NAMES))
    for generation in range(3):
        tried = DICE.normal(mean, spread, (16, len(NAMES)))
        rates = [win_rate(weights, range(8 * generation, 8 * generation + 8)) for weights in tried]
        best = tried[np.argsort(rates)[-4:]]
        mean, spread = best.mean(axis=0), best.std(axis=0) + 0.2
    print("Learned:", "; ".join(f"{name} {weight:+.1f}" for name, weight in zip(NAMES, mean)))
    print(f"Against random play it wins {win_rate(mean, range(1000, 1100)):.0%} of 100 new rounds")
