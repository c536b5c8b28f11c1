"""The integer program of one turn: variables, constraints and objectives put together."""

from collections.abc import Sequence

from ...core.deadline import Deadline
from .. import Answer, Question
from ..mip.branch_and_bound import Outcome, Search
from ..mip.program import Objective, Values
from .constraints import CONSTRAINTS
from .decoding import decode
from .objectives import objective, tie_breaks
from .variables import Variables


class Model:
    def __init__(self, variables: Variables) -> None:
        self.variables, self.program = variables, variables.program
        self.program.rows = {
            rule.__name__: list(rule(variables))
            for applies, rules in CONSTRAINTS.items()
            for rule in (rules if applies(variables) else ())
        }
        self.program.tie_breaks = tie_breaks(variables)
        self.objectives = [objective(goal, variables) for goal in variables.question.goals]

    def search(self, objectives: Sequence[Objective] = ()) -> Search:
        return Search(self.program, objectives or self.objectives, self.variables.deadline)

    def score(self, values: Values) -> tuple[int, ...]:
        return tuple([objective.at(values) for objective in self.objectives])

    def answer(self, outcome: Outcome) -> Answer:
        values, proven, stage = outcome
        if values is None:
            return Answer(None, proven, stage.name.lower())
        sets, homes, opening = decode(self.variables, values)
        return Answer(sets, proven, stage.name.lower(), self.score(values), homes, opening)


def model_of(question: Question, deadline: Deadline) -> Model | None:
    """None when the reduction alone shows that no turn plays a tile."""
    variables = Variables(question, deadline)
    return Model(variables) if variables.played else None
