"""The scores of a finished round."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache, partial
from itertools import chain
from typing import NamedTuple, TypeVar

from ..core.deadline import DEFAULT_TIME_LIMIT, Deadline
from ..core.errors import NotationError, brief, flag, is_flag
from ..core.rules import CLASSIC, Rules, checked_rules
from ..core.scores import score_of_seat, winner_of
from ..core.tiles import Tile, TilesLike
from ..core.violations import PositionError, summary, surplus
from ..engines.arranging import holds_initial_meld
from ..explain.english import listed
from ..notation.arguments import items_of, read_tiles
from ..notation.vocabulary import Letters

FEWEST_PLAYERS, MOST_PLAYERS = 2, 6
# A rack's points: one negative number, or a sum of numbers and jokers.
_POINTS = re.compile(r"[-\u2212][0-9]{1,6}|(?:j[dcm]?[ ,+]+)*[0-9]{1,6}(?:[ ,+]+(?:[0-9]{1,6}|j[dcm]?))*")
_Result = TypeVar("_Result")


class Outcome(NamedTuple):
    scores: tuple[int, ...]
    winner: int


def score_round(
    racks: Iterable[TilesLike], rules: Rules = CLASSIC, *, opened: bool | Iterable[bool] | None = None
) -> tuple[int, ...]:
    """Return the scores for these final `racks` under `rules`, in seat order. They add up to zero.

    `opened` has a flag for each seat, for the rule `unopened_penalty`. By default all have opened.
    """
    rules = checked_rules(rules)
    held = _for_each(lambda rack: read_tiles(rack, rules, "a rack"), _one_each(racks))
    return _checked_outcome(held, rules, opened, Deadline(DEFAULT_TIME_LIMIT)).scores


def score_as_told(racks: object, rules: Rules, opened: object, letters: Letters, deadline: Deadline) -> Outcome:
    """Score a round in which a rack may also be given as its points: 24, "24", "11 + 13" or "3 j"."""
    held = _for_each(lambda rack: _points_or_tiles(rack, rules, letters), _one_each(racks))
    return _checked_outcome(held, rules, opened, deadline)


@lru_cache(maxsize=64)  # called for every view of a finished round
def outcome_of(
    racks: tuple[tuple[Tile, ...], ...], rules: Rules, opened: tuple[bool, ...], resigned: frozenset[int]
) -> Outcome:
    penalties = [
        rack_penalty(rack, has_opened, rules, Deadline()) for rack, has_opened in zip(racks, opened, strict=True)
    ]
    return outcome_from(penalties, [*map(len, racks)], resigned)


def _one_each(racks: object) -> list[object]:
    if isinstance(racks, str):
        raise PositionError("racks must be a sequence with one rack for each player, not one text")
    return items_of(racks, "racks")


def _for_each(function: Callable[..., _Result], *by_seat: Sequence[object]) -> list[_Result]:
    """Apply `function` to each seat's arguments. An error says whose rack it is about."""
    results = []
    for seat, arguments in enumerate(zip(*by_seat, strict=True)):
        try:
            results.append(function(*arguments))
        except (NotationError, PositionError) as error:
            error.args = (f"{_racks([seat])}: {error}",)
            raise
    return results


def _racks(seats: Iterable[int]) -> str:
    return listed(f"rack {seat + 1}" for seat in seats)


def _points_or_tiles(rack: object, rules: Rules, letters: Letters) -> int | tuple[Tile, ...]:
    if type(rack) in (int, str) and _POINTS.fullmatch(text := brief(rack) if type(rack) is int else str(rack).strip()):
        jokers = read_tiles(re.findall("j[dcm]?", text), rules, "a rack")
        numbers = [*map(int, re.findall("[0-9]+", text))]
        for number in numbers if len(numbers) > 1 and "+" not in text else ():  # a list of tiles, and not a sum
            if number > rules.numbers and number != rules.joker_penalty:
                raise PositionError(f"no tile counts {number}; to add up points, write + between them")
        return sum(numbers) + rules.penalty(jokers) or ()
    return read_tiles(rack, rules, "a rack", letters)


def _checked_outcome(
    held: Sequence[int | tuple[Tile, ...]], rules: Rules, opened: object, deadline: Deadline
) -> Outcome:
    if not FEWEST_PLAYERS <= len(held) <= MOST_PLAYERS:
        raise PositionError(f"a round has {FEWEST_PLAYERS} to {MOST_PLAYERS} racks, not {len(held)}")
    if held.count(()) > 1:
        empty = _racks(seat for seat, rack in enumerate(held) if rack == ())
        raise PositionError(f"more than one rack is empty ({empty}), but a round ends when the first player goes out")
    known = {seat: rack for seat, rack in enumerate(held) if not isinstance(rack, int)}
    if violations := surplus(chain.from_iterable(known.values()), rules):
        holders = _racks(seat for seat, rack in known.items() if any(one.tiles[0] in rack for one in violations))
        raise PositionError(f"{summary(violations)} (see {holders})", violations=violations)
    flags = flags_of(True if opened is None else opened, len(held), "players")
    if () in held and not flags[held.index(())]:
        raise PositionError(f"{_racks([held.index(())])} is empty, but the player who went out must have opened")
    with deadline.or_error("the round was not scored"):
        penalties = _for_each(partial(rack_penalty, rules=rules, deadline=deadline), held, flags)
    lowest = [seat for seat, penalty in enumerate(penalties) if penalty == min(penalties)]
    if len(lowest) > 1 and not known.keys() >= set(lowest):
        tie = f"{_racks(lowest)} both count {min(penalties)}"
        raise PositionError(f"{tie}, which is the lowest, and fewer tiles win, so give their tiles")
    return outcome_from(penalties, [len(known.get(seat, ())) for seat in range(len(held))])


def flags_of(opened: object, count: int, who: str) -> list[bool]:
    if is_flag(opened):
        return [bool(opened)] * count
    flags = [flag("opened", value, PositionError) for value in items_of(opened, "opened")]
    if len(flags) != count:
        raise PositionError(f"opened must be one flag, or one for each of the {count} {who}")
    return flags


def rack_penalty(rack: int | tuple[Tile, ...], has_opened: bool, rules: Rules, deadline: Deadline) -> int:
    if has_opened or not (unopened := rules.unopened_penalty):
        return rack if isinstance(rack, int) else rules.penalty(rack)
    if isinstance(rack, int):
        raise PositionError(
            "for a player who never opened, give the tiles with their colours: "
            f"the rack counts {2 * unopened} if it holds an initial meld, and {unopened} if not"
        )
    return unopened * (2 if holds_initial_meld(rack, rules, deadline) else 1)


def outcome_from(penalties: Sequence[int], sizes: Sequence[int], resigned: Collection[int] = ()) -> Outcome:
    has_resigned = [seat in resigned for seat in range(len(sizes))]
    winner = winner_of(penalties, sizes, has_resigned, 0)
    return Outcome(tuple([score_of_seat(seat, winner, penalties, has_resigned) for seat in range(len(sizes))]), winner)
