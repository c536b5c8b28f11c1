"""Rummikub for learning: a PettingZoo environment, and a Gymnasium one in which bots play the other seats."""

from .core.loading import needs_extra

with needs_extra("rl", "rummisolve.env"):
    from .arena.environment import RoundEnv, env
    from .arena.single_agent import LearnerEnv, gym_env
    from .arena.turn_building import Observation

__all__ = ["LearnerEnv", "Observation", "RoundEnv", "env", "gym_env"]
