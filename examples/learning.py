"""Learn a policy with NumPy alone, by REINFORCE against random play. It needs the extra rl."""

import numpy as np

from rummisolve import env

TABLE = env.env(players=2)
TILES, LAY, DRAW = 53, 53, 54
DICE = np.random.default_rng(1)

# What the policy knows about an action: a tile's number, a joker, laying, drawing.
FEATURES = np.zeros((DRAW + 1, 5))
FEATURES[:TILES, 0] = 1
FEATURES[: TILES - 1, 1] = np.tile(np.linspace(-1, 1, 13), 4)
FEATURES[TILES - 1, 2] = FEATURES[LAY, 3] = FEATURES[DRAW, 4] = 1


def play(weights: np.ndarray, seed: int) -> tuple[bool, np.ndarray]:
    """One round against random play. Returns whether the policy won, and the gradient of its choices."""
    learner, gradient = f"player_{seed % 2}", np.zeros_like(weights)
    TABLE.reset(seed=seed)
    while not TABLE.terminations[learner]:
        allowed = np.flatnonzero(TABLE.observe(TABLE.agent_selection)["action_mask"])
        is_learner = TABLE.agent_selection == learner
        odds = np.exp(FEATURES[allowed] @ weights * is_learner)
        action = DICE.choice(allowed, p=odds / odds.sum())
        gradient += (FEATURES[action] - odds @ FEATURES[allowed] / odds.sum()) * is_learner
        TABLE.step(action)
    return TABLE.rewards[learner] > 0, gradient


def win_rate(weights: np.ndarray, rounds: int = 200) -> float:
    return float(np.mean([play(weights, seed)[0] for seed in range(1_000_000, 1_000_000 + rounds)]))


if __name__ == "__main__":
    weights, usual = np.zeros(5), 0.5
    for seed in range(500):
        won, gradient = play(weights, seed)
        weights += 0.05 * (won - usual) * gradient
        usual += 0.02 * (won - usual)
    print("Weights for a tile, its height, a joker, laying and drawing:", weights.round(1))
    print(f"Against random play it wins {win_rate(weights):.0%}")
