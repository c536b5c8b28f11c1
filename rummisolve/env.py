"""Rummikub for learning: a PettingZoo environment, and a Gymnasium one in which bots play the other seats."""

from .core.loading import needs_extra

with needs_extra("rl", "rummisolve.env"):
    from .arena.environment import env
    from .arena.single_agent import gym_env

__all__ = ["env", "gym_env"]
