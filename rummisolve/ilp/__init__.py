"""A position becomes columns and rows, OR-Tools solves them, and the answer becomes sets."""
