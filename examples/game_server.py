"""A referee for a game server: the client sends the table as it wants it, and gets JSON back."""

import json
from typing import Any

import rummisolve


def referee(position: rummisolve.Position, new_table: list[list[str]]) -> dict[str, Any]:
    try:
        move = rummisolve.check_move(position, new_table)
    except rummisolve.IllegalMoveError as error:
        return {"legal": False, "violations": [violation.to_dict() for violation in error.violations]}
    except rummisolve.RummiError as error:  # the client sent something that is no table
        return {"legal": False, "error": str(error)}
    return {"legal": True, "played": [str(tile) for tile in move.played]}


position = rummisolve.Position("k1 k2 r4", "r5 r6 r7 j", rules=rummisolve.Rules.preset("sabra"))
print(json.dumps(referee(position, [["r4", "r5", "r6", "r7", "j"]])))
print(json.dumps(referee(position, [["r5", "r6", "r7"], ["k1", "k2", "j"]])))
