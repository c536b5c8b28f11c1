"""A dynamic programme over counts, compiled by Numba."""
