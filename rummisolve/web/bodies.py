"""The request bodies. Positions are validated by the library's parser, which accepts more than a schema can."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BaseModel, Field, SkipValidation, create_model, model_validator

from ..core.errors import NotationError, RummiError, brief
from ..core.goals import Goal
from ..core.options import EngineName
from ..core.rules import CLASSIC, PRESETS, RULE_FIELDS, RuleField, Rules
from ..dicts import Measure, Style
from ..notation.keys import KEYS, is_users_own, key_named, slip_for
from ..notation.records import Record, read_record
from ..notation.vocabulary import words_in
from ..rounds.puzzles import PuzzleLevel
from ..strategies.registry import BOTS
from .limits import MOST_MOVES, MOST_SECONDS


def _rule_field(rule: RuleField) -> tuple[Any, Any]:
    low, high = rule.span or (None, None)
    kind = Literal[rule.choices] if rule.choices else type(rule.default)
    return kind, Field(rule.default, description=rule.help, ge=low, le=high)


if TYPE_CHECKING:
    RuleFields = BaseModel
    Preset = str
    BotName = str
else:
    RuleFields = create_model("Rules", **{name: _rule_field(rule) for name, rule in RULE_FIELDS.items()})
    Preset, BotName = Literal[tuple(PRESETS)], Literal[tuple(BOTS)]
Names = list[Annotated[str, Field(examples=["r7", "j"])]]
Tiles = SkipValidation[str | Names]
Goals = SkipValidation[str | list[Goal | dict[str, int]] | dict[str, int] | None]
Table = SkipValidation[str | list[str | Names | None]]


class Body(BaseModel, extra="allow"):
    rules: SkipValidation[Preset | RuleFields] = "classic"
    letters: SkipValidation[str] = ""
    time_limit: SkipValidation[Annotated[float, Field(gt=0, le=MOST_SECONDS)]] = MOST_SECONDS

    @model_validator(mode="before")
    @classmethod
    def _plain_keys(cls, data: dict[str, Any]) -> dict[str, Any]:
        """Normalise the spelling of the route's own keys, as for a position's keys, and treat null as absent."""
        own = {field.alias or name for name, field in cls.model_fields.items()}.difference(KEYS)
        plain = {key: "_".join(words_in(key)) for key in data}
        data = {plain[key] if plain[key] in own and plain[key] not in data else key: data[key] for key in data}
        return {key: value for key, value in data.items() if value is not None or key not in own}

    def record(self) -> Record:
        """Return the position, with the options that this route accepts. The rack is empty if the route needs none."""
        fields = type(self).model_fields
        given = {name: getattr(self, name) for name in self.model_fields_set & fields.keys() if name in KEYS}
        rackless = {"rack": ()} if "rack" not in fields or (isinstance(self, CheckBody) and self.rack is None) else None
        own = tuple(field.alias or name for name, field in fields.items() if name not in KEYS)
        for name, value in (self.model_extra or {}).items():
            meant, is_known = slip_for(name, own), key_named(name) or is_users_own(name, value)
            if not is_known and (meant or not isinstance(self, PositionBody)):
                advice = f"did you mean {meant!r}?" if meant else "if it is your own, put it inside 'note'"
                raise NotationError(f"the key {brief(name)} is not known; {advice}")
        return read_record(given | (self.model_extra or {}), overrides=rackless).only_with(fields)


def _with_rack_required(schema: dict[str, Any]) -> None:
    """Mark `rack` as required in the schema only, since the parser also accepts it as `hand`."""
    schema["required"] = ["rack", *schema.get("required", ())]
    schema["properties"]["rack"].pop("default", None)


class PositionBody(Body, json_schema_extra=_with_rack_required):
    rack: Tiles = ""
    table: Table = ""
    opened: SkipValidation[bool | None] = None


class DrawsBody(PositionBody):
    engine: SkipValidation[EngineName] = "ilp"


class SolveBody(DrawsBody):
    goals: Goals = None
    keep: Tiles = ""
    play: Tiles = ""
    max_moved: SkipValidation[Annotated[int, Field(ge=0)] | None] = None


class LegalMovesBody(SolveBody):
    count: SkipValidation[Annotated[int, Field(ge=1, le=MOST_MOVES)]] = 5


class CheckBody(PositionBody):
    rack: Tiles | None = Field("", description="With null, the turn is only refereed, and may play any tile.")  # type: ignore[assignment]
    new_table: Table
    ordered: SkipValidation[bool] = False
    goals: Goals = None


class WhyBody(PositionBody):
    tiles: Tiles


class AdviceBody(PositionBody):
    bot: SkipValidation[BotName] = "master"
    opponents: list[SkipValidation[int]] | None = None
    pool: SkipValidation[int | None] = None


class AnalyseBody(PositionBody):
    moves: SkipValidation[list[Table | dict[str, Any] | None]] = []
    against: SkipValidation[Style | None] = None
    hold: SkipValidation[bool] = True
    opponents: list[SkipValidation[int]] | None = None
    pool: SkipValidation[int | None] = None
    seed: SkipValidation[int] = 0
    keep: Tiles = ""
    play: Tiles = ""
    max_moved: SkipValidation[Annotated[int, Field(ge=0)] | None] = None


class ArrangeBody(Body):
    tiles: Tiles
    table: Table = ""
    keep_faults: SkipValidation[bool] = False


class ScoreBody(Body):
    racks: SkipValidation[list[Tiles | int]]
    opened: SkipValidation[list[bool] | bool | None] = None

    def record(self) -> Record:
        """Leave out `opened`, which here has a flag for each player."""
        return Body.record(self.model_copy(update={"opened": None}))


class ReadBody(Body):
    text: str
    kind: Literal["position", "rack", "table"] = Field("position", alias="as")
    skip_unreadable: SkipValidation[bool] = False


class SetsBody(Body):
    tile: SkipValidation[str]
    used: SkipValidation[str | Names | None] = None


class PuzzleBody(Body):
    level: SkipValidation[PuzzleLevel] = "medium"
    seed: SkipValidation[int | None] = None


class DealBody(Body):
    bots: list[SkipValidation[BotName]]
    seed: SkipValidation[int | None] = None


class _WithGame(Body):
    game: dict[str, Any]

    def record(self) -> Record:
        if (record := super().record()).rules != CLASSIC or "rules" in self.model_fields_set:
            raise RummiError("a saved game has its own rules, so no others can be given beside it")
        return record._replace(rules=Rules.from_dict(self.game.get("rules", {})))


class TurnBody(_WithGame):
    at: SkipValidation[int | None] = None
    bot: SkipValidation[BotName | None] = None
    new_table: Table | None = None
    from_seat: SkipValidation[int | None] = None


class ReviewBody(_WithGame):
    seat: SkipValidation[int | None] = None
    by: SkipValidation[Measure] = "tiles"
    against: SkipValidation[Style | None] = None
    hold: SkipValidation[bool] = True
