"""An `MPModelProto` on any of OR-Tools' solvers, silently and to the exact optimum."""

from collections.abc import Sequence
from math import inf, isinf
from typing import Any, NamedTuple

from ortools.linear_solver import pywraplp

from ...core.deadline import Deadline, OutOfTimeError
from ...core.errors import RummiError, SolverError, brief
from .backend import CP_SAT_SETTINGS, Solver, is_nearly_over, limit_time, response_of, solve_interruptibly


class _Kind(NamedTuple):
    """A solver of OR-Tools."""

    number: int
    settings: str = ""
    takes_fractions: bool = True
    takes_enforced: bool = False


_HIGHS = 16  # the Python wrapper has no name for it
_TOLERANCE = 1e-4
_WIDEST_IN_SAT = 10_000_000
_UNBOUNDED = "the objective has no optimum: give your variables bounds"
# BOP is left out: it calls solutions optimal that break a constraint.
_SOLVERS = {
    "sat": _Kind(Solver.SAT_INTEGER_PROGRAMMING, CP_SAT_SETTINGS, takes_fractions=False, takes_enforced=True),
    "scip": _Kind(Solver.SCIP_MIXED_INTEGER_PROGRAMMING, "misc/catchctrlc = FALSE", takes_enforced=True),
    "highs": _Kind(_HIGHS, "output_flag=false\nmip_rel_gap=0\npresolve=off"),  # its presolve ignores the clock
    "cbc": _Kind(Solver.CBC_MIXED_INTEGER_PROGRAMMING),
    "glpk": _Kind(Solver.GLPK_MIXED_INTEGER_PROGRAMMING),
    "gurobi": _Kind(Solver.GUROBI_MIXED_INTEGER_PROGRAMMING, takes_enforced=True),
    "xpress": _Kind(Solver.XPRESS_MIXED_INTEGER_PROGRAMMING),
    "cplex": _Kind(Solver.CPLEX_MIXED_INTEGER_PROGRAMMING),
}


class Solution(NamedTuple):
    values: Sequence[float] | None
    proven: bool
    value: float
    bound: float
    nodes: int


def solver_named(name: object) -> str:
    plain = name.lower().removeprefix("cp-").removeprefix("cp_") if isinstance(name, str) else ""
    if plain not in _SOLVERS:
        raise RummiError(f"{brief(name)} is not an integer solver that can be used; choose from {', '.join(_SOLVERS)}")
    if not Solver.SupportsProblemType(_SOLVERS[plain].number):
        raise RummiError(f"the solver {plain} is not installed; sat, scip, highs and cbc come with OR-Tools")
    return plain


def check_fit(name: str, proto: Any, ours: int) -> None:
    """Refuse what that solver would get wrong. The first variables are `ours`."""
    for variable in () if _SOLVERS[name].takes_fractions else proto.variable[ours:]:
        if not variable.is_integer:
            raise RummiError(f"the solver {name} would take {brief(variable.name)} for a whole number; use scip")
    if proto.general_constraint and not _SOLVERS[name].takes_enforced:
        raise RummiError(f"the solver {name} does not take a constraint of add_enforced; use sat or scip")


def solve_whole(proto: Any, name: str, loosest: float, deadline: Deadline) -> Solution:
    """`loosest` is the objective with every variable at its best."""
    nothing = Solution(None, False, 0, loosest, 0)
    try:
        # Each solver has its own way to fail on a row that has no terms, or on an objective that has no bound.
        if any(not any(row.coefficient) and not row.lower_bound <= 0 <= row.upper_bound for row in proto.constraint):
            return nothing._replace(proven=True)
        if isinf(loosest) and not proto.general_constraint and solve_relaxed(proto, deadline) == loosest:
            raise RummiError(_UNBOUNDED)
        solver, exactly = _load(proto, _SOLVERS[name]), pywraplp.MPSolverParameters()
        exactly.SetDoubleParam(exactly.RELATIVE_MIP_GAP, 0)
        limit_time(solver, deadline)
        status = solve_interruptibly(solver, deadline, exactly)
    except OutOfTimeError:
        return nothing
    if status in (Solver.OPTIMAL, Solver.FEASIBLE):
        values, objective = response_of(solver).variable_value, solver.Objective()
        if name == "sat" and max(map(abs, values), default=0) >= _WIDEST_IN_SAT:
            raise RummiError(f"the solver sat bounds every variable at {_WIDEST_IN_SAT}, and one has reached that")
        bound = objective.Value() if status == Solver.OPTIMAL else objective.BestBound()
        if not solver.VerifySolution(_TOLERANCE, False):
            raise SolverError(f"the solver {name} gave a solution that breaks a constraint")
        return Solution(values, status == Solver.OPTIMAL, objective.Value(), bound, max(solver.nodes(), 0))
    if status == Solver.UNBOUNDED:
        raise RummiError(_UNBOUNDED)
    if status == Solver.INFEASIBLE or is_nearly_over(deadline):
        return nothing._replace(proven=status == Solver.INFEASIBLE)
    raise SolverError(f"the solver {name} ended with status {status}")


def solve_relaxed(proto: Any, deadline: Deadline) -> float | None:
    if proto.general_constraint:
        raise RummiError("a constraint of add_enforced has no relaxation; write it as a linear one")
    solver = _load(proto, _Kind(Solver.GLOP_LINEAR_PROGRAMMING, "use_preprocessing:false"))  # it drops "whole"
    status = solve_interruptibly(solver, deadline)
    if status == Solver.UNBOUNDED:
        return inf if proto.maximize else -inf
    if status not in (Solver.OPTIMAL, Solver.INFEASIBLE):
        deadline.remaining()
        raise SolverError(f"GLOP ended with status {status}")
    return round(float(solver.Objective().Value()), 6) + 0 if status == Solver.OPTIMAL else None


def _load(proto: Any, kind: _Kind) -> Any:
    solver = Solver("", kind.number)
    if problem := solver.LoadModelFromProto(proto):
        raise RummiError(f"OR-Tools refused the program: {problem}")
    solver.SetSolverSpecificParametersAsString(kind.settings)
    return solver
