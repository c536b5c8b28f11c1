"""The questions of every engine, put to the sweep. What takes it too many steps goes to the integer program."""

from collections.abc import Collection

import numpy as np

from ...core.deadline import Deadline
from ...core.goals import TILES
from ...core.position import tiles_in
from ...core.tiles import Tile
from .. import Answer, Question, ilp
from ..tidying import new_table
from .counting import counts_of, index_of, tiles_of, weights_for
from .kernel import GAVE_UP, IMPOSSIBLE
from .rows import best_play, playable_additions, set_aside
from .sets import laid_sets
from .workspace import Counts, workspace_for


def best(question: Question, deadline: Deadline) -> Answer:
    if deadline.passed:
        return Answer(None, False, "time_limit")
    rules, old = question.position.rules, question.table
    weights, (table, least, most, opening) = weights_for(question.goals, rules), _counts(question)
    out, kept = np.empty_like(table), np.zeros(len(old), np.uint8)
    with workspace_for(rules) as space:
        loss = best_play(space, table, least, most, weights, opening, IMPOSSIBLE, out)
        played = tiles_of(out, rules)
        if played and old:
            index = index_of(rules).__getitem__
            listed = np.array([at for meld in old for at in (*map(index, meld.tiles), -1)], np.int64)
            loss = set_aside(space, table + out, listed, weights, kept)
        laid = laid_sets(space, rules) if played and loss != GAVE_UP else []
    if loss == GAVE_UP:
        return ilp.best(question, deadline)
    if not played:
        return Answer(None, True, "sweep")
    sets, homes = new_table(
        old, {at for at, is_kept in enumerate(kept.tolist()) if is_kept}, laid, played, rules, deadline
    )
    score = [sum([goal.gain(tile, rules) * n for tile, n in played.items()]) for goal in question.goals if goal.gain]
    return Answer(sets, True, "sweep", tuple(score), homes)


def gains(question: Question, draws: Collection[Tile], deadline: Deadline) -> tuple[int, dict[Tile, int]]:
    rules = question.position.rules
    weights, index, (table, least, most, opening) = weights_for((TILES,), rules), index_of(rules), _counts(question)
    out, held = np.empty_like(table), sum(question.most.values())
    with workspace_for(rules) as space:
        loss = best_play(space, table, least, most, weights, opening, IMPOSSIBLE, out)
        now, found = int(out.sum()), {}
        for tile in draws:
            deadline.remaining()
            if loss == GAVE_UP:
                break
            # A move that leaves a copy on the rack did not need the draw, and one that plays no more is no gain.
            at = index[tile]
            least[at] = most[at] = question.most.get(tile, 0) + 1
            loss = best_play(space, table, least, most, weights, opening, held + 1 - now, out)
            least[at], most[at] = question.least.get(tile, 0), question.most.get(tile, 0)
            if loss != IMPOSSIBLE:
                found[tile] = held + 1 - loss - now
    return ilp.gains(question, draws, deadline) if loss == GAVE_UP else (now, found)


def additions(question: Question, deadline: Deadline) -> set[Tile]:
    rules, (table, least, most, opening) = question.position.rules, _counts(question)
    out = np.zeros_like(table)
    with workspace_for(rules) as space:
        decided = playable_additions(space, table, least, most, weights_for((), rules), opening, out)
    return set(tiles_of(out, rules)) if decided else ilp.additions(question, deadline)


def _counts(question: Question) -> tuple[Counts, Counts, Counts, int]:
    rules = question.position.rules
    table, least, most = (
        counts_of(tiles, rules) for tiles in (tiles_in(question.table), question.least, question.most)
    )
    return table, least, most, 0 if question.position.opened else max(rules.opening, 1)
