"""Tables from any input, with loose tiles arranged into sets."""

from collections import Counter
from collections.abc import Sequence

from ..core.errors import PositionError, SolverError
from ..core.inputs import TilesLike, read_sets, read_tiles
from ..core.melds import Meld, read_melds
from ..core.readings import readings_of
from ..core.rules import CLASSIC, Rules, checked_rules
from ..core.situation import Situation, check_supply, tiles_in
from ..core.tiles import JOKER, Tile, in_order, spell, without
from ..ilp.model import Model
from ..ilp.program import Deadline, OutOfTimeError
from .arguments import DEFAULT_TIME_LIMIT, start_clock


def arrange(
    tiles: TilesLike, *, rules: Rules = CLASSIC, time_limit: float | None = DEFAULT_TIME_LIMIT
) -> tuple[Meld, ...]:
    """Put loose tiles into valid sets.

    If they do not all fit, raises a `PositionError` whose `leftover` holds the fewest tiles that do not.
    """
    deadline = start_clock(time_limit)
    return _arranged(read_tiles(tiles, checked_rules(rules), "tiles"), rules, deadline)


def read_table(value: object, rules: Rules, deadline: Deadline) -> tuple[Meld, ...]:
    melds, loose = sets_or_loose_tiles(value, rules, "table")
    return _arranged(loose, rules, deadline) if loose else melds


def sets_or_loose_tiles(value: object, rules: Rules, what: str) -> tuple[tuple[Meld, ...], tuple[Tile, ...]]:
    """A table as its sets or, if it is one list of tiles that is no set, as those tiles."""
    if isinstance(value, Meld):
        value = [value]
    sets, may_be_loose = read_sets(value, rules, what)
    if not may_be_loose or readings_of(tuple(sets[0]), rules):
        return read_melds(sets, rules), ()
    if JOKER in sets[0] and rules.joker_rule != "free":
        raise PositionError(
            f"joker_rule {rules.joker_rule!r} needs the {what} as sets, since loose tiles do not say what a joker "
            "stands for; separate the sets with |"
        )
    return (), tuple(sets[0])


def most_tiles_in_sets(situation: Situation, deadline: Deadline) -> tuple[Meld, ...]:
    """The sets that hold the most tiles of the rack, on an empty table."""
    try:
        model = Model(situation, ("tiles",), {}, Counter(situation.rack), deadline)
        if model.search is None:
            return ()
        values, proven, _ = model.search.best({})
        if proven:
            return model.plan(values).table if values else ()
    except OutOfTimeError:
        pass
    raise SolverError(f"the tiles could not be arranged within the time limit of {deadline.seconds:g} s")


def _arranged(tiles: Sequence[Tile], rules: Rules, deadline: Deadline) -> tuple[Meld, ...]:
    check_supply(tiles, rules)
    melds = most_tiles_in_sets(Situation(tuple(tiles), (), True, rules), deadline)
    if leftover := in_order(without(tiles, tiles_in(melds))):
        raise PositionError(
            f"the tiles do not form valid sets: at best, {spell(leftover)} would be left over", leftover
        )
    return melds
