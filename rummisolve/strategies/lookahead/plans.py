"""The plays that an analysis compares. They are found on counts, and then made legal under the real rules."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from operator import itemgetter
from typing import TypeVar

import numpy as np

from ...core.goals import Goal
from ...core.tiles import Tile
from ...counts.encoding import Counts, counts_of, nonzero_counts
from ...dicts import ChoiceKind
from ...engines.interface import SolveRequest
from ...engines.registry import on_the_fastest_engine
from ...engines.sweep.workspace import Numbers
from ...questions.solving import best_result
from ...sets.situation import binds_jokers, unseen_tiles
from .counts import FEWEST_TILES, HIGHEST_FIRST, MOST_POINTS, MOST_TILES, NOTHING, PLAYED, TABLE, find_play
from .futures import Futures
from .tactics import choose_play, safe_play
from .worlds import generator_for

Item = TypeVar("Item")

_SHARE_OF_THE_BUDGET = 0.25  # at most, for finding the subtle plays
_TIGHT_PLAYS, _SMALL_PLAYS, _SHEDS, _SAFE_PLAYS = 9, 12, 7, 8
_VAGUE = "tight", "high tiles"
_MOST_RANKED = 40  # plays of which the tightest are taken
_FORCED = 12  # having to lay again instead of drawing is as bad as making this many unseen tiles fit


@dataclass(eq=False)
class Plan:
    played: Counts
    tiles: dict[Tile, int]  # the same
    found_as: dict[ChoiceKind, None] = field(default_factory=dict)
    extra_draws: int = 0  # of a penalty

    @property
    def kinds(self) -> tuple[ChoiceKind, ...]:
        """The vaguer kinds are given only if no other explains the plan."""
        is_plain = bool(self.found_as.keys() - {*_VAGUE, "yours"})
        return tuple(kind for kind in self.found_as if not (is_plain and kind in _VAGUE))


class Plans:
    def __init__(self, futures: Futures, request: SolveRequest) -> None:
        """`request` has the player's position, with the tiles to keep and to play, and the limit on moved tiles."""
        self._futures, self._request, self._plans = futures, request, dict[bytes, Plan]()
        self._state, self._tiles, _ = futures.as_seen()
        self._values, self._rules = futures.values, request.position.rules
        self._rack, self._nothing = counts_of(request.max_played, self._rules), self._tiles[NOTHING]
        self._required = counts_of(request.min_played, self._rules)
        self._threshold = int(self._state.thresholds[self._state.seat])
        self._counts_decide = not (
            request.min_played or request.max_moved is not None or binds_jokers(request.position)
        )
        self.most = self._add(self._solved(self._rack, "tiles", "points"), "most tiles")
        self.goes_out = self.most.played.sum() == len(request.position.rack)

    def own(self, tiles: Iterable[Tile]) -> Plan:
        plan = self._add(counts_of(tiles, self._rules), "yours")
        plan.found_as["yours"] = None
        return plan

    def penalty(self, tiles: int) -> Plan:
        return Plan(self._nothing, {}, extra_draws=tiles - 1)

    def _add(self, played: Counts, kind: ChoiceKind) -> Plan:
        """Return the one plan that lays these tiles."""
        plan = self._plans.setdefault(played.tobytes(), Plan(played, nonzero_counts(played, self._rules)))
        plan.found_as[kind if played.any() else "draw" if self._state.left else "pass"] = None
        return plan

    def usual(self) -> Plan:
        """The play that is right unless the playouts show otherwise."""
        if self.goes_out or not self.most.played.any():
            return self.most
        if not self._futures.terms.hold:
            return next(iter(self._tight), self.most)
        choose_play(self._futures.space, self._state, self._tiles, self._values)
        played = self._tiles[PLAYED].copy()
        if played.sum() == len(self._request.position.rack):  # which the real rule, or the player's holds, forbid
            played = self._nothing
        is_small = self._state.left and (self._threshold or played.sum() == 1)
        return self._add(self._legal(played), "small" if is_small else "high tiles")

    @cached_property
    def plain(self) -> list[Plan]:
        """The plays that any player would think of."""
        plans = [self.most, *[self._add(self._nothing, "draw")] * self._futures.terms.hold]
        if self.most.played.any():
            no_jokers = np.append(self._rack[:-1], np.uint8(0))
            found: list[tuple[Counts, ChoiceKind]] = [(self._solved(self._rack, "points", "tiles"), "most points")]
            if self._rack[-1] and not self._required[-1]:
                found.append((self._solved(no_jokers, "tiles", "points"), "jokers kept"))
            if not self._threshold and not self._required[-1]:
                found.append((self._solved(no_jokers, "tiles", "points", max_moved=0), "easy"))
            found.append((self._legal(self._smallest()), "small"))
            plans += [self._add(played, kind) for played, kind in found if played.any()]
        return plans

    def subtle(self) -> list[Plan]:
        """The plays that are worth a look only where the choice is close."""
        if not self._futures.terms.hold and self._futures.view.pool_size:
            return self._tight
        # Which few tiles are laid matters too: they may let another player lay just what this one needs.
        held = [tile for tile in self._values[HIGHEST_FIRST, :-1].tolist() if self._rack[tile]]
        small = {played.tobytes(): played for played in map(self._fewest_with, self._affordable(held)) if played.any()}
        fewest = sorted(small.values(), key=np.sum)[
            : _SMALL_PLAYS if self._futures.view.pool_size else _SMALL_PLAYS // 3
        ]
        found: list[tuple[Counts, ChoiceKind]] = [(played, "small") for played in fewest]
        found += [(played, "high tiles") for played in self._sheds()]
        plans = [self._add(legal, kind) for played, kind in found if (legal := self._legal(played)).any()]
        safe = self._safe_plays() if self._futures.is_open else ()
        return plans + [self._add(played, "safe") for played in safe if np.array_equal(self._legal(played), played)]

    def _solved(self, offered: Counts, *goals: Goal, max_moved: int | None = None) -> Counts:
        """The best legal play among these tiles."""
        allowed = np.maximum(np.minimum(offered, self._rack), self._required)
        request = self._request._replace(goals=goals, max_played=nonzero_counts(allowed, self._rules))
        request = request if max_moved is None else request._replace(max_moved=max_moved)
        result = best_result(on_the_fastest_engine(request), self._futures.deadline)
        if not result.proven:
            self._futures.deadline.remaining()
        return counts_of(request.played_for(result.sets or request.table), self._rules)

    def _legal(self, played: Counts) -> Counts:
        is_legal = not played.any() or (self._counts_decide and (played <= self._rack).all())
        return played if is_legal else self._solved(played, "tiles", "points")

    def _best(self, most: Counts, weights: Numbers, least: Counts | None = None, laid: Counts | None = None) -> Counts:
        """The best play on counts. With `laid`, that of a player who has opened, after those tiles are laid."""
        self._futures.deadline.remaining()
        table, threshold = (self._tiles[TABLE], self._threshold) if laid is None else (self._tiles[TABLE] + laid, 0)
        find_play(
            self._futures.space,
            table,
            self._nothing if least is None else least,
            most,
            weights,
            threshold,
            out := most.copy(),
        )
        return out

    def _affordable(self, items: Iterable[Item]) -> Iterator[Item]:
        return takewhile(lambda _: self._futures.spent < _SHARE_OF_THE_BUDGET, items)

    def _alone(self, tile: int) -> Counts:
        single: Counts = self._nothing.copy()
        single[tile] = 1
        return single

    def _fewest_with(self, tile: int) -> Counts:
        return self._best(self._rack, self._values[FEWEST_TILES], np.maximum(self._alone(tile), self._required))

    def _smallest(self) -> Counts:
        if self._threshold or self._required.any():
            return self._best(self._rack, self._values[FEWEST_TILES], self._required)
        held = [tile for tile in self._values[HIGHEST_FIRST].tolist() if self._rack[tile]]
        for tile in held:
            if tile < len(self._rack) - 1 and self._best(self._alone(tile), self._values[MOST_TILES]).any():
                return self._alone(tile)
        return self._fewest_with(next(tile for tile in held if self.most.played[tile]))

    def _sheds(self) -> Iterator[Counts]:
        numbers = np.append(np.tile(np.arange(self._rules.numbers) + 1, self._rules.colors), 0)
        for lowest in np.linspace(self._rules.numbers - 1, self._rules.numbers // 2, _SHEDS):
            yield self._best((self._rack * (numbers >= max(lowest, 1))).astype(np.uint8), self._values[MOST_POINTS])

    def _safe_plays(self) -> Iterator[Counts]:
        """Plays after which the other cannot go out, from the highest tiles down and then in looser orders."""
        values, rng = self._values.copy(), generator_for(self._futures.terms.seed, "safe plays")
        for attempt in self._affordable(range(_SAFE_PLAYS)):
            self._futures.deadline.remaining()
            order = self._values[HIGHEST_FIRST]
            values[HIGHEST_FIRST] = order[
                np.argsort(np.arange(len(order)) + 16 * attempt * rng.random_sample(len(order)))
            ]
            self._tiles[PLAYED] = 0
            safe_play(self._futures.space, self._state, self._tiles, values, 1 << 30)
            yield self._tiles[PLAYED].copy()

    @cached_property
    def _unseen(self) -> Counts:
        return counts_of(unseen_tiles(self._request.position), self._rules)

    @cached_property
    def _tight(self) -> list[Plan]:
        """The plays that leave the others least, such as by tying a joker up, and let the player draw next turn."""
        if not self._futures.is_compiled:
            return []
        found = {played.tobytes(): played for played in self._affordable(self._variants()) if played.any()}
        ranks = [(self._looseness(played), played) for played in self._affordable([*found.values()][:_MOST_RANKED])]
        tightest = sorted(ranks, key=itemgetter(0))[:_TIGHT_PLAYS]
        return [self._add(legal, "tight") for _, played in tightest if (legal := self._legal(played)).any()]

    def _variants(self) -> Iterator[Counts]:
        """The most tiles; and for each tile the smallest play with it, and the largest with one more or one less."""
        most, weights = self.most.played, self._values[MOST_TILES]
        yield most
        for tile in np.flatnonzero(self._rack).tolist():
            yield self._fewest_with(tile)
            if most[tile] < self._rack[tile]:
                yield self._best(self._rack, weights, self._alone(tile) * (most[tile] + 1))
            if most[tile]:
                yield self._best(self._rack - self._alone(tile) * (self._rack[tile] - most[tile] + 1), weights)

    def _looseness(self, played: Counts) -> int:
        """Count the tiles laid, and the unseen tiles that could then be laid alone."""
        weights, singles = self._values[MOST_TILES], map(self._alone, np.flatnonzero(self._unseen[:-1]).tolist())
        fitting = sum(self._unseen[one > 0].item() for one in singles if self._best(one, weights, one, played).any())
        return int(played.sum() + fitting + _FORCED * self._best(self._rack - played, weights, laid=played).any())
