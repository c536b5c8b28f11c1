"""A picture of a move. In a notebook, a cell that ends with `move` or `position` shows it by itself."""

from pathlib import Path

import rummisolve

position = rummisolve.Position(rack="r7 r2 k1 j", table="r3 r4 r5 r6 | k7 b7 o7")
move = rummisolve.solve(position)

Path("move.svg").write_text(move.to_svg(), encoding="utf-8")
print("Wrote move.svg")
