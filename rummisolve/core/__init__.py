"""Tiles, rules, goals, errors and the deadline."""
