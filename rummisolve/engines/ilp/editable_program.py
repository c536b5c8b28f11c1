"""The program behind `Model`, which a user may extend: the same variables and constraints, without the reductions."""

from collections import Counter
from collections.abc import Iterator

from ...core.deadline import Deadline
from ...core.goals import kind_of
from ...core.tiles import in_order
from ...sets.tile_sets import Faces, kind_of_faces
from ..interface import EngineResult, SolveRequest
from ..solver.builder import Builder
from ..solver.program import Label, Objective, Row, Terms
from .candidates import set_key
from .engine import ILP
from .stock import Stock
from .successors import Successor
from .turn_program import TurnProgram
from .twist import arc_label
from .variables import Variables

_LONGEST_SPELLED = 20  # a name in an LP file has at most 255 characters


class EditableProgram:
    def __init__(self, request: SolveRequest, deadline: Deadline) -> None:
        self._turn = TurnProgram(v := Variables(Stock(ILP.checked(request), deadline, is_editable=True)), deadline)
        labels = dict(column_labels(v))
        sets, ranked = _add_totals(v, labels), _add_scores(self._turn, labels)
        v.program.rows = {_title(rule): rows for rule, rows in v.program.rows.items()}
        self.builder = Builder(v.program, labels, ranked, deadline)
        self.played = {tile: self.builder.variables[column] for tile, column in v.played.items()}
        self.sets = {faces: self.builder.variables[column] for faces, column in sets.items()}

    def solve(self, solver: str, deadline: Deadline) -> tuple[EngineResult, float | None]:
        """The result, and the value of the user's objective if there is one."""
        outcome, value = self.builder.solve(solver, deadline)
        request, result = self._turn.variables.request, self._turn.result(outcome, deadline)
        if value is None:
            result = result._replace(bound=result.bound - request.untouched(request.goals[0]))
        if result.sets is None:
            result = result._replace(score=request.score_of_drawing)
        return result, value


def _title(rule: str) -> str:
    words = rule.replace("_", " ").capitalize()
    return words.replace("play on", "play_on,").replace("jokers face", "joker's face").replace("twist", "Twist")


def _add_totals(v: Variables, labels: dict[int, Label]) -> dict[Faces, int]:
    """Give each set a variable that counts it both as new and as a successor, so that constraints on it cover both."""
    totals = {set_key(faces): column for column, faces in v.table.sets.items()}
    others: dict[Faces, Terms] = {}
    for successor in v.successors:
        for column, shape in successor.shapes.items():
            others.setdefault(set_key(shape), {})[column] = -1
    rows: list[Row] = []
    for faces, terms in others.items():
        new, totals[faces] = totals[faces], v.program.add_column()
        labels[totals[faces]], labels[new] = labels[new], ("new", *labels[new])
        rows.append(({totals[faces]: 1, new: -1} | terms, 0, 0, ("count", totals[faces])))
    v.program.add_rows("a_set_is_new_or_comes_from_an_old_one", rows)
    return totals


def _add_scores(turn: TurnProgram, labels: dict[int, Label]) -> list[Objective]:
    """Give each of several goals a score variable, so that the printed objective shows their weights."""
    request = turn.variables.request
    if len(turn.objectives) == 1 and not request.untouched(request.goals[0]):
        return turn.objectives
    ranked: list[Objective] = []
    rows: list[Row] = []
    seen: Counter[str] = Counter()
    for goal, objective in zip(request.goals, turn.objectives, strict=True):
        seen[kind := kind_of(goal)] += 1
        name, more = kind if seen[kind] == 1 else f"{kind}{seen[kind]}", request.untouched(goal)
        floor, ceiling = objective.floor + more, objective.ceiling + more
        labels[column := turn.program.add_column(floor, ceiling)] = "score", name
        rows.append(({column: 1} | {at: -gain for at, gain in objective.terms.items()}, more, more, ("goal", name)))
        ranked.append(Objective({column: 1}, ceiling, floor=floor))
    turn.program.add_rows("each_goal_has_a_score", rows)
    return ranked


def set_label(faces: Faces) -> Label:
    if kind_of_faces(faces) == "group":
        return "group", *in_order(faces)
    return ("run", *faces) if len(faces) <= _LONGEST_SPELLED else ("run", faces[0], "to", faces[-1])


def column_labels(v: Variables) -> Iterator[tuple[int, Label]]:
    if v.out is not None:
        yield v.out, ("go_out",)
    yield from ((column, ("play", tile)) for tile, column in v.played.items())
    for balance in dict.fromkeys([v.table, v.opening or v.table]):
        part = () if balance is v.table else ("opening",)
        yield from ((column, (*part, "joker_as", face)) for face, column in balance.stand_ins.items())
        yield from ((column, (*part, *set_label(faces))) for column, faces in v.deadline.pacing(balance.sets.items()))
        yield from ((column, (*part, *arc_label(arc))) for column, (arc, _) in balance.flow.legs.items())
        yield from ((column, (*part, "twice", tile)) for tile, (column, _) in balance.flow.twice.items())
    yield from ((column, ("meaning", old, *faces)) for column, (old, faces) in v.meanings.items())
    yield from ((column, ("release", old, "by", *faces)) for column, (old, faces) in v.released.items())
    for successor in v.successors:
        yield from _of_successor(successor)


def _of_successor(successor: Successor) -> Iterator[tuple[int, Label]]:
    name = successor.name
    yield from ((column, (name, "becomes", *set_label(shape))) for column, shape in successor.shapes.items())
    yield from ((column, (name, "has", face)) for face, column in successor.real.items())
    yield from ((column, (name, "has_joker_as", face)) for face, column in successor.joker.items())
    if successor.staying_jokers is not None:
        yield successor.staying_jokers, (name, "jokers_stay")
    for column, (contained, _) in successor.contained_sets.items():
        replaced = ("replacing", *contained.replaced) if contained.replaced else ()
        yield column, (name, f"holds_set{contained.origin + 1}_as", *set_label(contained.faces), *replaced)
