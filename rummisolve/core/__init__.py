"""Tiles, sets, rules, notation and the referee. Nothing here imports a solver."""
