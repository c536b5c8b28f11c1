"""Each goal as a linear expression in the variables."""

from itertools import chain

from ...core.goals import SUMS_OF_TILES, RankedGoal, gain_of, kind_of, score_if_no_play
from ..solver.program import Objective, Terms
from .stock import TileBalance
from .successors import STRAY_JOKER, Successor
from .variables import Variables


def objective(goal: RankedGoal, v: Variables) -> Objective:
    if kind_of(goal) in SUMS_OF_TILES:
        terms, floor, ceiling, rules = {}, 0, 0, v.rules
        for (tile, most), column in zip(v.stock.playable.items(), v.played.values(), strict=True):
            terms[column] = gain = gain_of(goal, tile, rules)
            if gain < 0:
                floor += gain * most
            else:
                ceiling += gain * most
        return Objective(terms, ceiling, (), floor)
    if goal == "out":
        return Objective({}, 0) if v.out is None else Objective({v.out: 1}, 1)
    ceiling = score_if_no_play(goal, v.request.table)
    if goal == "intact":
        return Objective(_intact_sets(v), ceiling, _needed_by_no_rule(v))
    if goal == "unmoved":
        return Objective(unmoved_tiles(v), ceiling)
    raise NotImplementedError(f"the goal {goal} has no objective")


def unmoved_tiles(v: Variables) -> Terms:
    terms: Terms = {column: one.gain for remnants in v.remnants for column, one in remnants.items()}
    for successor in v.successors:
        terms.update({column: shape.staying for column, shape in successor.plain_shapes.items()})
        terms.update({successor.real[tile]: 1 for tile in successor.own if tile in successor.real})
        if successor.staying_jokers is not None:
            terms[successor.staying_jokers] = 1
    return terms


def intact_as_plain_shapes(successor: Successor) -> list[int]:
    return [column for column, shape in successor.plain_shapes.items() if shape.is_intact]


def stray_jokers(v: Variables) -> list[int]:
    last_shapes = [next(reversed(one.plain_shapes.items())) for one in v.successors if one.plain_shapes]
    return [column for column, shape in last_shapes if shape is STRAY_JOKER]


def worth(balance: TileBalance) -> Terms:
    """The value of the sets towards an initial meld, with each joker counted as its face."""
    places = {column: tile.number for found in balance.group_places.values() for column, tile in found.items()}
    arcs = {column: arc.value for column, (arc, _) in balance.flow.legs.items()}
    return {column: sum([tile.number for tile in faces]) for column, faces in balance.sets.items()} | places | arcs


def tie_breaks(v: Variables) -> dict[int, float]:
    """Tiny objective terms that favour fewer sets, and old sets. They give tidier tables and halve the branching."""
    kept = [*v.old_among_sets, *[column for old in v.old_sets for column in old.kept]]
    gains = dict.fromkeys(chain(v.table.sets, v.table.group_places), -9e-5)
    gains.update({column: -1.2e-4 for column, (arc, _) in v.table.flow.legs.items() if arc.tail is None})
    kept += [column for remnants in v.remnants for column, one in remnants.items() if one.is_whole]
    gains.update(dict.fromkeys(kept, -4e-5))
    # A positive gain makes the dual simplex start from the old table, which is near the optimum if few tiles may move.
    for successor in v.successors:
        gains.update({column: 4e-5 for column, shape in successor.plain_shapes.items() if shape.is_unchanged})
    return gains | dict.fromkeys(stray_jokers(v), -5e-4) if v.successors else gains


def _intact_sets(v: Variables) -> Terms:
    contained_sets = [
        column
        for successor in v.successors
        for column, (contained, _) in successor.contained_sets.items()
        if not contained.replaced
    ]
    plain = [column for successor in v.successors for column in intact_as_plain_shapes(successor)]
    return dict.fromkeys([column for old in v.old_sets for column in old.kept] + contained_sets + plain, 1)


def _needed_by_no_rule(v: Variables) -> list[int]:
    kept = [column for old in v.old_sets if old.joker_rule != "locked" for column in old.kept]
    return kept + [column for base in kept for column in v.extensions.get(base, ())]
