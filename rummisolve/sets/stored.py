"""Sets in saved games and stored moves."""

from collections.abc import Iterable

from ..core.rules import Rules
from ..core.tiles import JOKER, names
from ..notation.arguments import read_set
from .melds import Meld, as_written, is_unordered, meld_of, readings
from .readings import runs_of


def stored_set(value: object, rules: Rules) -> Meld:
    """The set with the meanings that its jokers had when it was stored.

    Only releases up to 0.2 stored a run falling, and to them that order left the jokers every meaning.
    """
    meld = meld_of(written := read_set(value, rules), rules)
    if not meld.is_run or written == meld.tiles or written[::-1] != meld.tiles or JOKER not in written:
        return meld
    runs, rest = runs_of(written, rules), list(written)
    rest.remove(JOKER)
    orders = (meld_of((*rest[:at], JOKER, *rest[at:]), rules) for at in range(len(written)))
    richest = max(runs, key=lambda run: run.value)
    return next((found for found in orders if set(readings(found)) == set(runs)), meld_of(richest.tiles, rules))


def table_data(table: Iterable[Meld]) -> list[list[str]]:
    """No run is written falling, since in a stored game that order has the meaning that release 0.2 gave it."""
    return [names(as_written(meld) if is_unordered(meld) else meld.tiles) for meld in table]
