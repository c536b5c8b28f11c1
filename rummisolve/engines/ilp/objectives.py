"""Each goal as a sum of columns."""

from ...core.goals import INTACT, UNMOVED, Goal
from ..mip.program import Objective, Terms
from .variables import TileBalance, Variables


def objective(goal: Goal, v: Variables) -> Objective:
    if goal.gain is not None:
        gains = {tile: goal.gain(tile, v.rules) for tile in v.played}
        ceiling = sum([gain * v.question.most[tile] for tile, gain in gains.items()])
        return Objective({v.played[tile]: gain for tile, gain in gains.items()}, ceiling)
    ceiling = goal.of_drawing(v.question.table)
    if goal is INTACT:
        return Objective(_intact_sets(v), ceiling, _needed_by_no_rule(v))
    if goal is UNMOVED:
        return Objective(unmoved_tiles(v), ceiling)
    raise NotImplementedError(f"the goal {goal.name} has no objective")


def unmoved_tiles(v: Variables) -> Terms:
    real = [heir.real[tile] for heir in v.heirs for tile in heir.own if tile in heir.real]
    return dict.fromkeys(real + [heir.staying_jokers for heir in v.heirs if heir.staying_jokers is not None], 1)


def worth(balance: TileBalance) -> Terms:
    """What the sets count towards an initial meld, each joker as the face it stands for."""
    places = {column: tile.number for found in balance.group_places.values() for column, tile in found.items()}
    return {column: sum([tile.number for tile in faces]) for column, faces in balance.sets.items()} | places


def tie_breaks(v: Variables) -> dict[int, float]:
    """In a tie, prefer few sets, and old ones. That is tidier, and halves the branching."""
    kept = [column for old in v.old_sets for column in old.kept]
    gains = dict.fromkeys(v.table.sets, -9e-5)
    gains.update(dict.fromkeys(v.table.group_places, -9e-5) | dict.fromkeys(kept, -4e-5))
    return gains


def _intact_sets(v: Variables) -> Terms:
    guests = [column for heir in v.heirs for column, (guest, _) in heir.guests.items() if not guest.replaced]
    return dict.fromkeys([column for old in v.old_sets for column in old.kept] + guests, 1)


def _needed_by_no_rule(v: Variables) -> list[int]:
    kept = [column for old in v.old_sets if old.joker_rule != "locked" for column in old.kept]
    return kept + [column for base in kept for column in v.extensions.get(base, ())]
