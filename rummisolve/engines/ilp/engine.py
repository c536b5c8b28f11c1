"""The questions of every engine, put to the integer program."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from math import inf

from ...core.deadline import Deadline, OutOfTimeError
from ...core.goals import TILES, UNMOVED, Goal
from ...core.position import tiles_in
from ...core.tiles import Tile
from ...referee.pairing import count_moved
from .. import Answer, Question
from ..mip.k_best import Box, Score, k_best
from ..mip.program import Bounds
from .model import model_of

_NO_MOVE, _OUT_OF_TIME = Answer(None, True, "reduction"), Answer(None, False, "time_limit")


def check_goals(goals: tuple[Goal, ...]) -> None:
    """It covers them all."""


def best(question: Question, deadline: Deadline) -> Answer:
    """Heirs make the program far larger, so they are added only if the best turn without them moves too much."""
    if not _counts_moved(question):
        return _solve(question, deadline)
    goals, most_moved = question.goals, inf if question.max_moved is None else question.max_moved
    others = tuple(goal for goal in goals if goal is not UNMOVED)
    first = _solve(question._replace(goals=others or (TILES,), max_moved=None), deadline)
    if first.sets is None:
        return first
    moved = count_moved(question.table, first.sets)
    if moved > most_moved:
        return _solve(question, deadline)
    scores = dict(zip(others, first.score)) | {UNMOVED: UNMOVED.of_drawing(question.table) - moved}
    first = first._replace(score=tuple(scores[goal] for goal in goals))
    if UNMOVED not in goals or not moved or not first.proven:
        return first
    # That turn is best on the other goals, so only one that moves fewer tiles can beat it.
    held = first.score[: goals.index(UNMOVED)]
    better = _solve(question._replace(max_moved=moved - 1), deadline, held)
    return first._replace(proven=better.proven) if better.sets is None else better


def ranked(question: Question, deadline: Deadline) -> Iterator[Answer]:
    """The best turn for each distinct choice of rack tiles, best first."""
    without_heirs = question._replace(goals=(TILES,), max_moved=None) if _counts_moved(question) else question
    if (model := model_of(without_heirs, deadline)) is None:
        return
    search, columns, rules = model.search(), model.variables.played, question.position.rules

    def solve(box: Box[Tile]) -> tuple[Score, Mapping[Tile, int], Answer] | None:
        if _counts_moved(question):
            least, most = ({tile: span[end] for tile, span in box.items() if span[end]} for end in (0, 1))
            answer = best(question._replace(least=least, most=most), deadline)
        else:
            answer = model.answer(search.best({columns[tile]: span for tile, span in box.items()}))
        if not answer.proven:
            raise OutOfTimeError
        if answer.sets is None:
            return None
        return answer.score, Counter(tiles_in(answer.sets)) - model.variables.on_table, answer

    def ceiling(box: Box[Tile]) -> Score:
        """The score if every tile that the box allows were played, and the table left as it is."""
        return tuple(
            sum([goal.gain(tile, rules) * most for tile, (_, most) in box.items()])
            if goal.gain
            else goal.of_drawing(question.table)
            for goal in question.goals
        )

    yield from k_best({tile: (question.least.get(tile, 0), question.most[tile]) for tile in columns}, solve, ceiling)


def gains(question: Question, draws: Collection[Tile], deadline: Deadline) -> tuple[int, dict[Tile, int]]:
    """One model with every draw on the rack, and bounds that let them in one at a time."""
    rack = Counter(question.most)
    if (model := model_of(question._replace(goals=(TILES,), most=rack + Counter(list(draws))), deadline)) is None:
        return 0, {}
    search, columns = model.search(), model.variables.played

    def most_tiles(bounds: Bounds, above: int) -> int:
        values, proven, _ = search.best(bounds, above)
        if not proven:
            raise OutOfTimeError
        return model.score(values)[0] if values else above

    own: Bounds = {column: (question.least.get(tile, 0), rack[tile]) for tile, column in columns.items()}
    now = most_tiles(own, 0)
    # A move that leaves a copy on the rack did not need the draw.
    found = {tile: most_tiles(own | {columns[tile]: (rack[tile] + 1,) * 2}, now) for tile in draws if tile in columns}
    return now, {tile: count - now for tile, count in found.items() if count > now}


def additions(question: Question, deadline: Deadline) -> set[Tile]:
    if (model := model_of(question._replace(goals=(TILES,)), deadline)) is None:
        return set()
    search, columns, least = model.search(), model.variables.played, Counter(question.least)
    found: set[Tile] = set()
    for tile, column in columns.items():
        if tile not in found and least[tile] < question.most[tile]:
            values, proven, _ = search.best({column: (least[tile] + 1, question.most[tile])})
            if not proven:
                raise OutOfTimeError
            found.update(other for other, at in columns.items() if (values or {}).get(at, 0) > least[other])
    return found


def _counts_moved(question: Question) -> bool:
    return (question.max_moved is not None or UNMOVED in question.goals) and bool(question.table)


def _solve(question: Question, deadline: Deadline, held: tuple[int, ...] = ()) -> Answer:
    """`held` are the scores that the first goals must reach."""
    try:
        model = model_of(question, deadline)
    except OutOfTimeError:
        return _OUT_OF_TIME
    if model is None:
        return _NO_MOVE
    if held:
        model.program.rows["earlier_goals_are_held"] = [(o.terms, at, at) for o, at in zip(model.objectives, held)]
    return model.answer(model.search(model.objectives[len(held) :]).best({}))
