"""Text and files to values, and back. Reading goes one way: text, tiles, sets."""
