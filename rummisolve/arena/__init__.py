"""Bots against each other: tournaments, and an environment to learn in."""
