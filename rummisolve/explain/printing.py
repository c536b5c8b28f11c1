"""Positions as text and plain data. All output about a position can be parsed back into that position."""

import json
from collections.abc import Iterable, Sequence

from ..core.formats import POSITION_VERSION
from ..core.tiles import JOKER_NOUNS, Tile, in_order, names, spell
from ..dicts import PositionDict
from ..sets.melds import Meld
from ..sets.situation import Situation
from ..sets.tables import table_data
from ..sets.tile_sets import slots_in
from .phrases import meaning_of


def position_data(position: Situation) -> PositionDict:
    return {
        "version": POSITION_VERSION,
        "rack": names(position.rack),
        "table": table_data(position.table),
        "opened": position.opened,
        "rules": position.rules.to_dict(),
    }


def position_text(position: Situation) -> str:
    lines = [
        f"table: {table_text(position.table)}",
        f"rack: {spell(position.rack)}",
        f"opened: {'yes' if position.opened else 'no'}",
    ]
    return "\n".join(lines + ([f"rules: {json.dumps(changes)}"] if (changes := position.rules.to_dict()) else []))


def table_text(table: Iterable[Meld]) -> str:
    return " | ".join(map(str, table))


def position_lines(position: Situation, said_opened: bool) -> list[str]:
    """Describe the position as it was parsed, with colours spelled out, since other tools use other letters."""
    rules = ", ".join(f"{name} {str(value).lower()}" for name, value in position.rules.to_dict().items())
    rack = in_order(position.rack)
    if position.opened:
        opened, why = "yes", " (assumed, as the table is not empty; if not, add --not-opened)"
    else:
        opened = f"no, the initial meld needs {position.rules.opening} points"
        why = " (assumed, as the table is empty; if you have, add --opened)"
    return [
        *([f"Rules: {rules}"] if rules else []),
        "Table:" if position.table else "Table: empty",
        *set_lines(position.table, "set "),
        f"Rack: {spell(rack) or 'empty'}",
        *([f"  {in_words(rack)}"] if rack else []),
        f"Opened: {opened}{'' if said_opened else why}",
    ]


def set_lines(melds: Sequence[Meld], prefix: str = "") -> list[str]:
    width, digits = min(max((len(str(meld)) for meld in melds), default=0), 32), len(str(len(melds)))
    return [f"  {prefix}{number:<{digits}}  {meld!s:{width}}  {in_words(meld)}" for number, meld in enumerate(melds, 1)]


def in_words(tiles: Iterable[Tile]) -> str:
    """Spell tiles out, as in "red 3 4 5" or, for a set, "black 7, blue 7, joker as red 7"."""
    phrases: list[str] = []
    color = ""
    for slot in slots_in(tiles):
        if (tile := slot.tile).is_joker:
            meaning = f" as {meaning_of(slot, lambda face: f'{face.color} {face.number}')}" if slot.faces else ""
            phrases.append(JOKER_NOUNS[tile] + meaning)
        elif tile.color == color:
            phrases[-1] += f" {tile.number}"
        else:
            phrases.append(f"{tile.color} {tile.number}")
        color = tile.color
    return ", ".join(phrases)
