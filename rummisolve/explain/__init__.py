"""A move as steps, words and pictures."""
