"""The rules of a turn. Each is a *clause*, a function that yields violations, and `CLAUSES` lists them all."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import zip_longest

from ..core.deadline import Deadline
from ..core.errors import RummiError
from ..core.rules import TWIST_RULES, unlisted_rules
from ..core.tiles import Tile, count_of, in_order, mention, spell
from ..core.violations import IllegalMoveError, Violation, summary
from ..matching.assignment import Option, min_cost_assignment
from ..matching.jokers import unaccounted_jokers
from ..matching.set_matching import Matcher
from ..sets.jokers import count_jokers, faces_open_to, has_joker, most_worth
from ..sets.melds import Meld, lie_alike, readings, why_invalid
from ..sets.situation import Situation, may_touch_table, tiles_in
from .worth import worth_under

# Finds an initial meld among the tiles played. The referee verifies the result instead of trusting it.
OpeningFinder = Callable[[tuple[Tile, ...]], Sequence[Meld]]
Violations = Iterator[Violation]
# The fields of `Rules` that the clauses take account of, or that have no bearing on a turn. Any other is refused.
KNOWN_RULES = (
    *("numbers", "colors", "palette", "copies", "jokers", "min_set", "wrap", "opening", "play_on", "joker_rule"),
    *("joker_penalty", "unopened_penalty", "rack_size", "draw_from_player", *TWIST_RULES),
)


class ProposedTurn:
    """A position and the table that the player left, in which each valid set is a `Meld` and any other a tuple."""

    def __init__(
        self,
        before: Situation,
        after: Sequence[Meld | tuple[Tile, ...]],
        find_opening: OpeningFinder,
        hints: Mapping[int, int],
        deadline: Deadline,
    ) -> None:
        self.before, self.rules, self.find_opening = before, before.rules, find_opening
        self.hints, self.deadline = hints, deadline
        self.melds: dict[int, Meld] = {}
        self.invalid: dict[int, tuple[Tile, ...]] = {}
        self._worth = worth_under(self.rules)
        for index, found in enumerate(after):
            if type(found) is Meld and self._worth(found.tiles):
                self.melds[index] = found
            elif found:
                self.invalid[index] = tuple(found)
        change: dict[Tile, int] = {}
        for old, new in zip_longest(before.table, after, fillvalue=()):
            if new is not old:  # most sets are unchanged and at the same index
                for tile in new:
                    change[tile] = change.get(tile, 0) + 1
                for tile in old:
                    change[tile] = change.get(tile, 0) - 1
        self.change = {tile: change[tile] for tile in in_order(change) if change[tile]}
        self.played = tuple([tile for tile, count in self.change.items() for _ in range(count)])
        self.added = None if self.change and may_touch_table(before) else self._find_added()

    def _find_added(self) -> list[Meld] | None:
        """Return the added sets (the most valuable, if that is ambiguous), or None if an old set has changed."""
        table, after = self.before.table, list(self.melds.values())
        if tuple(after[: len(table)]) == table and (len(after) == len(table) or self.is_enough(after[len(table) :])):
            return after[len(table) :]
        options = [
            [Option(index, self.worth([new]), (index,)) for index, new in enumerate(after) if lie_alike(old, new)]
            for old in table
        ]
        kept = min_cost_assignment(options, {}, self.deadline)
        return None if kept is None else [meld for index, meld in enumerate(after) if index not in kept]

    @property
    def jokers_can_be_followed(self) -> bool:
        """Whether the joker rules can be checked. Other clauses report a joker that is missing or in an invalid set."""
        gone = [tile for tile, count in self.change.items() if count < 0]
        lost = any(map(has_joker, [gone, *self.invalid.values()]))
        return bool(self.played) and may_touch_table(self.before) and not lost

    def worth(self, melds: Sequence[Meld]) -> int:
        return sum([self._worth(meld.tiles) for meld in melds])

    def is_enough(self, melds: Sequence[Meld]) -> bool:
        return bool(melds) and self.worth(melds) >= self.rules.opening


def judge(turn: ProposedTurn, clauses: Sequence[Callable[[ProposedTurn], Violations]] = ()) -> tuple[Tile, ...]:
    """Return the rack tiles that the turn played, or raise an `IllegalMoveError` with every rule that it breaks."""
    if unknown := unlisted_rules(turn.rules, KNOWN_RULES):
        raise RummiError(f"the referee does not cover {'; '.join(unknown)}")
    if violations := [violation for clause in clauses or CLAUSES for violation in clause(turn)]:
        raise IllegalMoveError(summary(violations), violations)
    return turn.played


def every_set_is_valid(turn: ProposedTurn) -> Violations:
    for index, tiles in turn.invalid.items():
        yield Violation("invalid_set", index, tiles, why_invalid(tiles, turn.rules))


def table_tiles_stay(turn: ProposedTurn) -> Violations:
    for tile, count in turn.change.items():
        if count < 0:
            message = f"{mention(tile)} was on the table and must stay there"
            yield Violation("tile_removed", None, (tile,) * -count, message)


def played_tiles_come_from_the_rack(turn: ProposedTurn) -> Violations:
    rack = count_of(turn.before.rack) if turn.played else {}
    for tile, count in turn.change.items():
        if count > (held := rack.get(tile, 0)):
            reason = f"{count} times, but the rack has only {held}" if held else "but it is not on the rack"
            holders = [index for index, tiles in (*turn.melds.items(), *turn.invalid.items()) if tile in tiles]
            index = holders[0] if len(holders) == 1 else None
            yield Violation("not_on_rack", index, (tile,) * (count - held), f"{mention(tile)} was played {reason}")


def a_rearrangement_plays_a_tile(turn: ProposedTurn) -> Violations:
    if not turn.change and turn.added is None:
        yield Violation("nothing_played", None, (), "the table was rearranged, but no tile was played from the rack")


def the_initial_meld_leaves_the_table_alone(turn: ProposedTurn) -> Violations:
    if may_touch_table(turn.before) or turn.added is not None:
        return
    changed = [old for old in turn.before.table if not any(lie_alike(old, new) for new in turn.melds.values())]
    twins = [old for old in turn.before.table if turn.before.table.count(old) > 1]
    for old in changed or twins[:1] or turn.before.table[:1]:
        message = f"the table may not be touched in the turn of the initial meld, but {old} changed"
        yield Violation("table_touched", None, old.tiles, message)


def the_initial_meld_is_worth_enough(turn: ProposedTurn) -> Violations:
    if may_touch_table(turn.before) or not turn.played:
        return
    sets = _made_of_played_tiles(turn) if turn.added is None else turn.added
    # Count an invalid set at its highest possible value, so that one mistake is not reported twice.
    doubtful = [tiles for tiles in turn.invalid.values() if Counter(tiles) <= Counter(turn.played)]
    points = turn.worth(sets) + sum(most_worth(tile, turn.rules) for tiles in doubtful for tile in tiles)
    if points < turn.rules.opening:
        shown = " | ".join(map(spell, [*sets, *doubtful]))
        found = f"the initial meld {shown} is worth {points} points" if shown else "no set is from the rack alone"
        yield Violation("opening_too_low", None, turn.played, f"{found}, and an opening needs {turn.rules.opening}")


def with_play_on_the_tiles_include_an_initial_meld(turn: ProposedTurn) -> Violations:
    if turn.before.opened or not turn.rules.play_on or not turn.played:
        return
    opening = turn.find_opening(turn.played)
    if not turn.is_enough(opening) or Counter(tiles_in(opening)) - Counter(turn.played):
        needed = f"an opening needs sets worth {turn.rules.opening} points"
        message = f"the tiles played ({spell(turn.played)}) hold no initial meld: {needed}"
        yield Violation("opening_too_low", None, turn.played, message)


def a_joker_keeps_its_face_until_replaced(turn: ProposedTurn) -> Violations:
    if turn.rules.joker_rule != "free" and turn.jokers_can_be_followed:
        for old, nth in unaccounted_jokers(turn.before.table, [*turn.melds.values()], turn.played, turn.deadline):
            yield Violation("joker_rule", None, old.tiles, _complaint(old, nth, turn.played))


def a_locked_set_stays_together(turn: ProposedTurn) -> Violations:
    if turn.rules.joker_rule == "locked" and turn.jokers_can_be_followed:
        matcher = Matcher(turn.before, [*turn.melds.values()], turn.played, turn.hints, turn.deadline, any_reading=True)
        for split in matcher.split_locks():
            message = (
                f"{' or '.join(map(str, split))} is locked: a set with a joker may be added to, "
                "but not split or shortened until each of its jokers is replaced from the rack"
            )
            yield Violation("joker_rule", None, tuple(tiles_in(split)), message)


# These look only at which tiles were played, so they can judge a new table of loose tiles too.
TILE_CLAUSES = (table_tiles_stay, played_tiles_come_from_the_rack)
CLAUSES = (
    every_set_is_valid,
    *TILE_CLAUSES,
    a_rearrangement_plays_a_tile,
    the_initial_meld_leaves_the_table_alone,
    the_initial_meld_is_worth_enough,
    with_play_on_the_tiles_include_an_initial_meld,
    a_joker_keeps_its_face_until_replaced,
    a_locked_set_stays_together,
)


def runs_out_of_order(
    written: Sequence[tuple[Tile, ...]], sets: Sequence[Meld | tuple[Tile, ...]]
) -> Iterator[Violation]:
    """Report each run whose tiles are out of order. `every_set_is_valid` reports tiles that make no set at all."""
    for index, (tiles, meld) in enumerate(zip(written, sets, strict=True)):
        if isinstance(meld, Meld) and all(reading.tiles != tiles for reading in readings(meld)):
            message = f"{spell(tiles)} is out of order: a run rises, each joker in its place, as in {spell(meld.tiles)}"
            yield Violation("out_of_order", index, tiles, message)


def _made_of_played_tiles(turn: ProposedTurn) -> list[Meld]:
    left, sets = Counter(turn.played), []
    for meld in sorted(turn.melds.values(), key=lambda meld: -turn.worth([meld])):
        if Counter(meld) <= left:
            left -= Counter(meld)
            sets.append(meld)
    return sets


def _complaint(meld: Meld, nth: int, played: Sequence[Tile]) -> str:
    faces = sorted({gap for reading in readings(meld) for gap in faces_open_to(reading, nth)})
    meaning = " or ".join(map(str, faces)) if len(faces) <= 8 else "a tile of that set"
    joker = "the joker" if count_jokers(meld.tiles) == 1 else "a joker"
    if any(tile in played for tile in faces):
        return f"{joker} in {meld} stands for {meaning}, and one tile from the rack releases only one joker"
    return f"{joker} in {meld} stands for {meaning}, which was not played from the rack"
