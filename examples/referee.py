"""A referee for a game server: the client sends the table as it wants it, and gets JSON back."""

import json
from typing import Any

import rummisolve


def referee(position: rummisolve.Position, new_table: list[list[str]]) -> dict[str, Any]:
    try:
        move = rummisolve.check_move(
            position.rack, position.table, new_table, opened=position.opened, rules=position.rules
        )
    except rummisolve.RummiError as error:
        return {"legal": False, "reason": str(error)}
    return {"legal": True, "played": [str(tile) for tile in move.played]}


position = rummisolve.Position("k1 k2 r4", "r5 r6 r7 j", rules=rummisolve.Rules.preset("sabra"))
print(json.dumps(referee(position, [["r4", "r5", "r6", "r7", "j"]])))
print(json.dumps(referee(position, [["r5", "r6", "r7"], ["k1", "k2", "j"]])))
