"""The response bodies. A key that is not declared here is an error, so the schema stays complete."""

from functools import cache, reduce
from operator import or_
from types import UnionType
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints, is_typeddict

from pydantic import BaseModel, Field, create_model

from .. import dicts
from ..rounds.puzzles import PuzzleLevel
from .bodies import Names, RuleFields

Ignored = Annotated[list[str], Field(description="The keys of the request that were ignored.")]


class Reply(BaseModel, extra="forbid"):
    pass


class Answer(Reply):
    ignored: Ignored = []


@cache
def _model(kind: Any) -> Any:
    """Return the type with a pydantic model in place of each `TypedDict`."""
    if kind is dicts.RulesDict:
        return RuleFields  # which also has each rule's default, range and description
    if get_origin(kind) is list:
        return list[_model(*get_args(kind))]
    if get_origin(kind) is UnionType:
        return reduce(or_, map(_model, get_args(kind)))
    if not is_typeddict(kind):
        return kind
    fields: dict[str, Any] = {
        key: (_model(hint), ... if key in kind.__required_keys__ else None)
        for key, hint in get_type_hints(kind).items()
    }
    return create_model(kind.__name__.removesuffix("Dict"), __base__=Reply, **fields)


Violation: Any = _model(dicts.ViolationDict)
Position: Any = _model(dicts.PositionDict)
Game: Any = _model(dicts.GameDict)
View: Any = _model(dicts.ViewDict)
Photo: Any = _model(dicts.ReadingDict)


class Error(Reply):
    error: str
    violations: list[Violation] = []


class Move(_model(dicts.MoveDict), Answer):
    pass


class MoveInWords(Move):
    summary: str
    worth: int = Field(0, description="Of an initial meld, in which a joker counts as the tile that it stands for.")


class Hint(MoveInWords):
    shortfall: int = 0


class Advice(MoveInWords):
    reason: str


class Choice(_model(dicts.ChoiceDict)):
    move: MoveInWords


class Analysis(_model(dicts.AnalysisDict), Answer):
    choices: list[Choice]


class Moves(Answer):
    moves: list[MoveInWords]


class Check(Answer):
    legal: bool
    error: str = ""
    violations: list[Violation] = []
    is_best: bool = False
    move: MoveInWords | None = None
    best: MoveInWords | None = None


class Arrangement(Reply):
    table: list[Names]
    leftover: Names


class Draw(Reply):
    tile: str
    unseen: int
    gain: int
    chance: float
    then: Literal["go out", "open"] | None


class Draws(Answer):
    playable: int
    unseen: int
    chance: float
    chance_out: float
    draws: list[Draw]


class Reason(_model(dicts.ReasonDict), Answer):
    move: MoveInWords | None


class Scores(Reply):
    scores: list[int]
    winner: int


class Unread(Reply):
    line: int
    text: str
    error: str


class Reading(Position):
    version: int = 1
    kind: str = Field(alias="as")
    opened_given: bool = False
    ignored: list[str]
    unread: list[Unread] = Field([])


class ValidSet(Reply):
    tiles: Names
    kind: Literal["run", "group"]
    faces: Names
    meanings: list[Names] = Field(description="The faces that each tile stands for.")
    worth: int


class Inspection(Answer):
    violations: list[Violation]
    sets: list[ValidSet | None]
    left: dict[str, int]
    opening: int
    is_twist: bool


class Sets(Reply):
    sets: list[Names]


class AboutAPuzzle(Reply):
    level: PuzzleLevel
    seed: int
    moved: int


class Puzzle(Position):
    puzzle: AboutAPuzzle


class Round(Reply):
    game: Game
    view: View


class ReviewedTurn(_model(dicts.ReviewedTurnDict)):
    best: MoveInWords | None


class Review(Reply):
    turns: list[ReviewedTurn]


class Choices(Reply):
    fields: list[dict[str, Any]]
    presets: dict[str, RuleFields]
    colors: dict[str, str]
    bots: list[str]
    puzzle_levels: list[PuzzleLevel]
    reads_photos: bool
