"""Racks and tables as NumPy arrays of counts, for positions by the million."""

from .questions.arrays import best_plays, deal, decode, encode

__all__ = ["best_plays", "deal", "decode", "encode"]
