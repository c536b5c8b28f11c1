"""What a play does to the sets that it changes."""

from collections.abc import Mapping, Sequence

from ..core.deadline import NEVER, Deadline
from ..core.tiles import Tile
from ..matching.changes import change_between
from ..matching.jokers import trace_jokers
from ..matching.pairing import count_moved, pair_sets, shared, twins_in_order
from ..matching.set_matching import Matcher, SetMatch
from ..sets.melds import Meld
from ..sets.situation import Situation, binds_jokers, may_touch_table
from .planning import Step, plan_steps
from .provenance import RACK, Place, Provenance, Sources, places_in, trace_places, trace_tiles


class Rearrangement:
    """A play on a table of only the sets that take part. The public methods use the indices of the whole table.

    `homes` maps old sets to new sets that hold them together. If they `are_best`, no search would keep more intact.
    Each result is computed once. `cached_property` is avoided: before Python 3.12 it blocks other threads.
    """

    def __init__(
        self, before: Situation, after: Sequence[Meld], played: Sequence[Tile], homes: Mapping[int, int], are_best: bool
    ) -> None:
        self._is_bound, self._whole, self._played = binds_jokers(before), after, played
        self._origins, self._targets, self._left_alone = change_between(before.table, after, self._is_bound)
        self._before = Situation((), tuple([before.table[at] for at in self._origins]), before.opened, before.rules)
        self._after = [after[at] for at in self._targets]
        places = {target: at for at, target in enumerate(self._targets)}
        self._homes = {at: places[homes[old]] for at, old in enumerate(self._origins) if homes.get(old) in places}
        self._homes_are_best = are_best and not self._is_bound
        self._matches: list[SetMatch] | None = None if self._origins and may_touch_table(before) else []
        self._pairing: tuple[dict[int, int], list[int]] | None = None
        self._provenance: Provenance | None = None
        self._steps: tuple[Step, ...] | None = None
        self._moved: int | None = None if may_touch_table(before) else 0

    def broken(self) -> tuple[Meld, ...]:
        matches = zip(self._before.table, self._matched(NEVER), strict=False)
        return tuple([meld for meld, match in matches if not match.intact])

    def moved(self) -> int:
        if self._moved is None:
            self._moved = count_moved(self._before.table, self._after)
        return self._moved

    def successors(self) -> dict[int, int]:
        """Return the index of each old set's successor."""
        changed = {self._origins[old]: self._targets[new] for old, new in self._paired(NEVER)[0].items()}
        return self._left_alone | changed

    def sources(self) -> dict[int, Sources]:
        """Return where the tiles come from, for each new set that takes part."""
        return {
            target: {at if at == RACK else self._origins[at]: tiles for at, tiles in sources.items()}
            for target, sources in zip(self._targets, self._traced(NEVER).sources, strict=True)
        }

    def old_places(self) -> list[Sequence[Place | None]]:
        found: list[Sequence[Place | None]] = [()] * len(self._whole)
        for origin, target in self._left_alone.items():
            found[target] = places_in(origin, len(self._whole[target].tiles))
        traced = trace_places(self._before.table, self._after, self._traced(NEVER), self._origins)
        for target, places in zip(self._targets, traced, strict=True):
            found[target] = places
        return found

    def steps(self, deadline: Deadline) -> tuple[Step, ...]:
        if self._steps is None:
            successors, provenance = self._paired(deadline)[0], self._traced(deadline)
            self._steps = plan_steps(self._before, self._after, successors, provenance, self._origins, deadline)
        return self._steps

    def _matched(self, deadline: Deadline) -> list[SetMatch]:
        if self._matches is None:
            self._matches = Matcher(self._before, self._after, self._played, self._homes, deadline).matches()
        return self._matches

    def _traced(self, deadline: Deadline) -> Provenance:
        if self._provenance is None:
            (successors, parts), matches = self._paired(deadline), self._matched(deadline)
            matches = matches and [matches[part] for part in parts]
            self._provenance = trace_tiles(self._before, self._after, self._played, successors, matches, deadline)
        return self._provenance

    def _paired(self, deadline: Deadline) -> tuple[dict[int, int], list[int]]:
        """Return the successors, and for each old set the identical one whose role it takes."""
        if self._pairing is None:
            old, new = [meld.tiles for meld in self._before.table], [meld.tiles for meld in self._after]
            paired = pair_sets(old, new, self._likely_successors(deadline))
            parts = twins_in_order(self._before.table, paired)
            successors = {origin: paired[part] for origin, part in enumerate(parts) if part in paired}
            staying = sum([shared(old[origin], new[at]) for origin, at in successors.items()])
            self._moved, self._pairing = sum(map(len, old)) - staying, (successors, parts)
        return self._pairing

    def _likely_successors(self, deadline: Deadline) -> Mapping[int, int]:
        """Return tie-breaking hints for `pair_sets`: the new set that holds each old set intact, or its bound joker."""
        if self._homes_are_best:
            return self._homes
        homes = {}
        if self._is_bound:
            trails = trace_jokers(self._before.table, self._after, self._played, deadline, as_shown=True)
            homes = {trail.origin: trail.new_index for trail in trails or ()}
        homes |= {origin: match.new_index for origin, match in enumerate(self._matched(deadline)) if match.intact}
        return {origin: home for origin, home in homes.items() if home is not None}
