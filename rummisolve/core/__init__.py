"""The values of the game. No solver, and no NumPy."""
