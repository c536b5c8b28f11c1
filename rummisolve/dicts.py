"""The types of the plain data that `to_dict()` returns. The server's schema is generated from them.

A tile is its name, such as "r7". The manual describes each key with the class that writes it.
"""

from typing import Literal, NotRequired, TypeAlias, TypedDict, final

Names: TypeAlias = list[str]
Action: TypeAlias = Literal["play", "draw", "pass", "penalty", "resign"]
DoubtCode: TypeAlias = Literal["corrected", "cut_off", "unsure", "covered", "too_many", "apart", "repeated"]
Missed: TypeAlias = Literal["win", "opening", "tiles", "chance", "unknown"]
Measure: TypeAlias = Literal["tiles", "chances"]
Style: TypeAlias = Literal["laying", "holding"]
ChoiceKind: TypeAlias = Literal[
    "draw", "pass", "most tiles", "most points", "jokers kept", "easy", "small", "high tiles", "safe", "tight", "yours",
]  # fmt: skip
ReasonCode: TypeAlias = Literal["playable", "opening", "no_set", "strands", "joker_rule"]
ViolationCode: TypeAlias = Literal[
    "invalid_set", "tile_removed", "not_on_rack", "too_many_copies", "nothing_played", "opening_too_low",
    "table_touched", "joker_rule", "out_of_order", "wrong_seat", "round_over", "bad_draw", "not_allowed",
]  # fmt: skip


class RulesDict(TypedDict, total=False):
    numbers: int
    colors: int
    copies: int
    jokers: int
    min_set: int
    opening: int
    play_on: bool
    joker_rule: Literal["free", "replace", "locked"]
    wrap: Literal["none", "high", "around"]
    joker_penalty: int
    rack_size: int
    draw_from_player: bool
    palette: str
    unopened_penalty: int
    double_jokers: int
    color_jokers: int
    mirror_jokers: int


class PositionDict(TypedDict):
    version: int
    rack: Names
    table: list[Names]
    opened: bool
    rules: RulesDict


class StepDict(TypedDict):
    from_rack: Names
    from_table: dict[str, Names]
    result: Names
    text: str
    base: int | None


class TransferDict(TypedDict):
    tile: str
    source: list[int] | None  # the index of a set, and a position in it
    target: list[int]


class JokerDict(TypedDict):
    set: int
    place: int
    stands_for: str


class UnorderedDict(TypedDict):
    set: int
    tiles: Names


class SolveInfoDict(TypedDict):
    score: list[int]
    bound: int
    stage: str
    nodes: int


class MoveDict(TypedDict):
    version: int
    played: Names
    rack: Names
    table: list[Names]
    unordered: NotRequired[list[UnorderedDict]]
    jokers: list[JokerDict]
    points: int
    broken: list[Names]
    moved: int
    optimal: bool
    cut_short: NotRequired[bool]
    info: NotRequired[SolveInfoDict]
    steps: list[StepDict]
    transfers: list[TransferDict]
    position: PositionDict


class ViolationDict(TypedDict):
    code: ViolationCode
    set_index: int | None
    tiles: Names
    message: str


class ReasonDict(TypedDict):
    code: ReasonCode
    move: MoveDict | None
    shortfall: int
    stranded: Names
    needs: Names
    text: str


class TurnDict(TypedDict):
    seat: int
    action: Action
    played: Names
    from_seat: int | None
    table: list[Names] | None
    penalty: int


class SavedTurnDict(TurnDict):
    drawn: str | Names | None


class StartDict(TypedDict):
    table: list[Names]
    opened: list[bool]
    rack_sizes: list[int]


class ViewDict(TypedDict):
    version: int
    seat: int
    on_turn: int | None
    rack: Names
    table: list[Names]
    opened: list[bool]
    resigned: list[bool]
    rack_sizes: list[int]
    pool_size: int
    history: list[TurnDict]
    rules: RulesDict
    over: bool
    winner: int | None
    scores: list[int] | None
    first: int
    start: NotRequired[StartDict | None]


class GameDict(TypedDict):
    format: str
    version: int
    rules: RulesDict
    seed: int
    first: int
    racks: list[Names]
    pool: Names
    table: list[Names]
    history: list[SavedTurnDict]
    start: StartDict | None


class MatchDict(TypedDict):
    format: str
    version: int
    players: int
    target: int | None
    rounds: int
    by: Literal["points", "wins"]
    seed: int
    rules: RulesDict
    games: list[GameDict]


class ChoiceDict(TypedDict):
    move: MoveDict
    win_chance: float
    error: float
    score: float
    next_goes_out: float
    opens: Names
    kinds: list[ChoiceKind]


class AnalysisDict(TypedDict):
    choices: list[ChoiceDict]
    reason: str
    supposes: list[str]


class ReviewedTurnDict(TypedDict):
    turn: int
    seat: int
    action: Action
    played: Names
    best: MoveDict | None
    missed: Missed | None
    win_chance: NotRequired[float]
    cost: NotRequired[float]
    error: NotRequired[float]


class SeenTileDict(TypedDict):
    tile: str
    confidence: float
    outline: list[list[float]]


class DoubtDict(TypedDict):
    index: int
    tile: str
    code: DoubtCode
    others: Names
    message: str


class ReadingDict(TypedDict):
    version: int
    size: list[int]
    rows: list[Names]
    tiles: list[SeenTileDict]
    doubts: list[DoubtDict]
    rack_rows: list[int]


@final
class SplitDict(TypedDict):
    split: str
    at: int


@final
class PricesDict(TypedDict):
    prices: dict[str, int]
    weights: list[int]


class ProofDict(TypedDict):
    version: int
    position: PositionDict
    table: list[Names]
    goals: list[str | dict[str, int]]
    opening: NotRequired[list[Names]]
    faces_before: NotRequired[list[Names]]
    faces_after: NotRequired[list[Names]]
    homes: NotRequired[list[int | None]]
    steps: list[SplitDict | PricesDict]
