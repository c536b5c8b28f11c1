"""Text and files to tiles and plain data. It does not know which tiles make a set."""
