"""What the two networks put out. Training and reading agree on it here."""

STRIDE = 4  # the finder answers once for so many pixels each way
SMALLEST, LARGEST = 12, 40  # the sizes of tile that it knows, in pixels

INKS = ("black", "blue", "orange", "red", "green", "magenta", "cyan")
HIGHEST = 13
SIGNS = HIGHEST + 1  # the joker, then each number
# The reader has a class for each sign under each quarter turn, since a 6 one way up is a 9 the other. The last class
# is for what is no tile, or lies face down.
NOTHING = 4 * SIGNS
