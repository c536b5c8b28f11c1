"""Racks, tables and whole rounds as NumPy arrays of counts, for positions by the million."""

from .game.many_rounds import Rounds
from .questions.arrays import best_plays, deal, decode, encode

__all__ = ["Rounds", "best_plays", "deal", "decode", "encode"]
