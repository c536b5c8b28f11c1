"""The integer program of a turn, for users to read, change and solve."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from ..core.deadline import DEFAULT_TIME_LIMIT, NEVER, Deadline, start_clock
from ..core.errors import NotationError, RummiError, brief, flag
from ..core.files import write_text
from ..core.goals import GoalsLike
from ..core.loading import lock_against_forks
from ..core.options import SolveOptions
from ..core.rules import NOT_GIVEN, Rules
from ..core.tiles import TableLike, Tile, TilesLike
from ..engines.ilp.candidates import set_key
from ..engines.interface import SolveRequest
from ..notation.arguments import read_tiles
from ..sets.jokers import is_twisted
from ..sets.melds import Meld, meld_or_none
from ..values.move import Move, score_of, with_steps
from ..values.position import Position
from ..values.reading import read_position
from .arguments import read_request
from .solving import move_of

if TYPE_CHECKING:
    from ..engines.ilp.editable_program import EditableProgram

Key = TypeVar("Key")
_SECONDS_TO_BUILD = 60
_SUFFIXES = ".lp", ".mps"
_LOADING = lock_against_forks()


class Model:
    """The integer program of one turn. It requires a tile to be played, so it is infeasible if none can be.

    `rack`, `table`, `opened`, `rules`, `goals`, `keep` and `play` are as for `solve`. `print(model)` shows it.

    >>> model = Model("r2 r7 r8", "r3-6")
    >>> _ = model.add(model.played["r2"] + model.played["r7"] <= 1)
    >>> model.solve().played
    (Tile('r7'), Tile('r8'))
    """

    def __init__(
        self,
        rack: TilesLike | Position,
        table: TableLike = (),
        *,
        opened: bool | None = None,
        rules: Rules = NOT_GIVEN,
        goals: GoalsLike = ("tiles",),
        keep: TilesLike = (),
        play: TilesLike = (),
    ) -> None:
        options, deadline = SolveOptions(goals, keep, play), Deadline(_SECONDS_TO_BUILD)
        self._build(read_request(read_position(rack, table, opened, rules, deadline), options), deadline)

    def _build(self, request: SolveRequest, deadline: Deadline) -> None:
        with deadline.or_error("the program is too large: it was not built"):
            self._request, self._editable = request, deadline.loading(_editable_program_class)(request, deadline)

    @property
    def program(self) -> Any:
        """The program as an OR-Tools `model_builder.Model`. Use it to create your own variables."""
        return self._editable.builder.model

    @property
    def played(self) -> Mapping[Any, Any]:
        """A mapping from each rack tile, or its name, to the variable that counts the copies played."""
        return _Variables(self._editable.played, self._tile, "is not on the rack")

    @property
    def sets(self) -> Mapping[Any, Any]:
        """A mapping from each possible set to the variable that counts its copies on the new table.

        A key is a tuple of faces, with each joker given as the tile that it stands for; text and a `Meld` work too.
        Before the initial meld, the old table is not part of the program unless the rules have `play_on`.
        """
        return _Variables(self._editable.sets, self._faces, "is no set that these tiles can make")

    def add(self, constraint: Any, name: str | None = None) -> Any:
        """Add a `constraint` in OR-Tools' algebra, such as `x + 2 * y <= 3`, under a `name`, and return it."""
        return self._editable.builder.add(constraint, name)

    def maximize(self, expression: Any) -> None:
        """Make `expression`, a sum of variables, the objective in place of the goals."""
        self._editable.builder.maximize(expression)

    def solve(self, *, solver: str = "sat", time_limit: float | None = DEFAULT_TIME_LIMIT) -> Move:
        """Return the best move, with its sets as the program chose them. It is false if there is none.

        Args:
            solver: "sat", "scip", "highs" or "cbc", or another integer solver that your OR-Tools has.
            time_limit: seconds, after which the best move found so far is returned with `optimal` false.
        """
        return solve_model(self, solver, start_clock(time_limit))

    def relaxation(self) -> float | None:
        """Solve the linear relaxation, and return its optimal value, or None if it has none."""
        return self._editable.builder.relaxation(NEVER)

    def value(self, expression: Any, *, relaxed: bool = False) -> float:
        """Return the value of `expression` (a variable or sum) in the last `solve`, or `relaxation` if `relaxed`."""
        return self._editable.builder.value(expression, flag("relaxed", relaxed))

    def dual(self, constraint: Any) -> float:
        """Return the dual value of `constraint` in the last `relaxation`: the gain per unit added to its right side.

        `constraint` is a name, such as "balance_r7", or an object that `add` returned.
        """
        return self._editable.builder.dual(constraint)

    def write(self, path: str | PathLike[str]) -> None:
        """Write the program to `path`, in the format of its suffix: ".lp" or ".mps"."""
        write_text(path, self._editable.builder.text_for(format_of(path)))

    def __str__(self) -> str:
        return self._editable.builder.as_text()

    def __repr__(self) -> str:
        return f"<Model of {self.program.num_variables} variables and {self.program.num_constraints} constraints>"

    def _repr_html_(self) -> str:
        return self._editable.builder.as_html()

    def _tile(self, name: object) -> Tile | None:
        tiles = read_tiles(name, self._request.position.rules, "a tile")
        return tiles[0] if len(tiles) == 1 else None

    def _faces(self, name: object) -> tuple[Tile, ...]:
        rules = self._request.position.rules
        tiles = name.tiles if isinstance(name, Meld) else read_tiles(name, rules, "a set")
        if is_twisted(tiles):
            raise KeyError(f"{brief(name)} has a joker of Twist, so it is a path of several variables")
        tiles = name.faces if isinstance(name, Meld) else tiles
        meld = None if tiles in self._editable.sets else meld_or_none(tiles, rules)
        return set_key(meld.faces if meld else tiles)


class _Variables(Mapping[Key, Any]):
    """A mapping of variables that accepts keys in any notation."""

    def __init__(self, variables: Mapping[Key, Any], read: Callable[[object], Key | None], absence: str) -> None:
        self._variables, self._read, self._absence = variables, read, absence

    def __getitem__(self, name: object) -> Any:
        try:
            key = self._read(name)
        except NotationError as error:
            raise KeyError(str(error)) from None
        if key is None or key not in self._variables:
            raise KeyError(f"{brief(name)} {self._absence}")
        return self._variables[key]

    def __iter__(self) -> Iterator[Key]:
        return iter(self._variables)

    def __len__(self) -> int:
        return len(self._variables)

    def __repr__(self) -> str:
        return "{" + ", ".join(f"{key!r}: {variable.name}" for key, variable in self._variables.items()) + "}"


def model_for(request: SolveRequest, deadline: Deadline) -> Model:
    model = object.__new__(Model)
    model._build(request, deadline)
    return model


def solve_model(model: Model, solver: str, deadline: Deadline) -> Move:
    request, (result, value) = model._request, model._editable.solve(solver, deadline)
    bound = result.score[0] if result.proven else max(result.score[0], result.bound)
    if value is not None:  # the user's objective replaces the goals
        request, result, bound = request._replace(goals=()), result._replace(score=(value,)), result.bound
    move = move_of(request, result, bound, result.proven, deadline, "infeasible")
    # The program fixes one reading of each set, but a set such as `j j r5` may be intact under another, so rescore.
    if "intact" in request.goals and request.table and (score := score_of(move, request.goals)) != result.score:
        move = move_of(request, result._replace(score=score), max(bound, score[0]), result.proven, deadline)
    return move


def report_on(model: Model, solver: str, deadline: Deadline) -> tuple[float | None, float | None, Move]:
    """Return the relaxation's value, the proven optimum of the weighted goals (or None), and the move."""
    with deadline.or_error("the relaxation was not solved"):
        relaxation = model._editable.builder.relaxation(deadline)
    move = with_steps(solve_model(model, solver, deadline), deadline)
    return relaxation, model._editable.builder.optimum() if move and move.optimal else None, move


def format_of(path: object) -> str:
    suffix = Path(path).suffix.lower() if isinstance(path, str | PathLike) else ""
    if suffix not in _SUFFIXES:
        raise RummiError(f"a program is written to a file that ends in {' or '.join(_SUFFIXES)}, not to {brief(path)}")
    return suffix


@cache
def _editable_program_class() -> "type[EditableProgram]":
    with _LOADING:
        from ..engines.ilp.editable_program import EditableProgram  # `model_builder` loads pandas, which takes a while

    return EditableProgram
