"""A hint that a player can follow, and the draws to hope for when there is nothing to play."""

import rummisolve

table = "r3 r4 r5 r6 | k7 b7 o7 r7 | b9 j b11"

for rack in "r2 k6 k8 b10 o1 o3", "k1 o12":
    move = rummisolve.solve(rack, table)
    print(f"With {rack}:\n{move}")
    if not move:
        for draw in rummisolve.useful_draws(rack, table)[:3]:
            print(f"Hope for {draw.tile}: {draw.gain} more to lay, with a chance of {draw.chance:.0%}.")
    print()
