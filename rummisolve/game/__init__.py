"""Rounds, scoring, bots and simulation."""
