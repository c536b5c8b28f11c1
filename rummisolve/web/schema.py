"""The routes, with the JSON Schema of what each takes and gives."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..bots.registry import BOTS
from ..core.deadline import Deadline
from ..core.goals import GOALS
from ..core.rules import PRESETS, RULE_FIELDS, RuleField
from ..questions.arguments import ENGINES
from . import answers
from .answers import Json
from .limits import MOST_MOVES, MOST_SECONDS

Schema = dict[str, Any]


def _object(required: str = "", /, **properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "required": required.split()}


def _list(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def _either(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}


def _rule(rule: RuleField) -> Schema:
    kind: Schema = {"enum": list(rule.choices)} if rule.choices else _FLAG if isinstance(rule.default, bool) else _TEXT
    if rule.span:
        kind = _WHOLE | {"minimum": rule.span[0]} | ({} if rule.span[1] is None else {"maximum": rule.span[1]})
    return kind | {"description": rule.help, "default": rule.default}


_TEXT: Schema = {"type": "string"}
_WHOLE, _FLAG, _NUMBER, _NULL = ({"type": kind} for kind in ("integer", "boolean", "number", "null"))
_NAMES = _list(_TEXT | {"examples": ["r7", "j"]})
_SETS, _TILES = _list(_NAMES), _either(_TEXT, _NAMES)
_TABLE, _RULE_FIELDS = (
    _either(_TEXT, _list(_TILES)),
    _object(**{name: _rule(rule) for name, rule in RULE_FIELDS.items()}),
)
_BOX = {"rules": _either({"enum": list(PRESETS)}, _RULE_FIELDS), "letters": _TEXT}
_CLOCK = {"time_limit": _NUMBER | {"exclusiveMinimum": 0, "maximum": MOST_SECONDS, "default": MOST_SECONDS}}
_POSITION = {"rack": _TILES, "table": _TABLE, "opened": _either(_FLAG, _NULL), **_BOX, **_CLOCK}
_GOALS, _ENGINE = _either(_TEXT, _list({"enum": list(GOALS)})), {"enum": list(ENGINES)}
_QUESTION = _POSITION | {"goals": _GOALS, "keep": _TILES, "play": _TILES, "max_moved": _WHOLE | {"minimum": 0}}

_STORED = _object(rack=_NAMES, table=_SETS, opened=_FLAG, rules=_RULE_FIELDS)
_STEP = _object(
    from_rack=_NAMES,
    from_table={"type": "object", "additionalProperties": _NAMES},
    result=_NAMES,
    text=_TEXT,
    base=_either(_WHOLE, _NULL),
)
_MOVE_FIELDS = {
    "version": _WHOLE,
    "played": _NAMES,
    "rack": _NAMES,
    "table": _SETS,
    "jokers": _list(_object(set=_WHOLE, place=_WHOLE, stands_for=_TEXT)),
    "points": _WHOLE,
    "broken": _SETS,
    "moved": _WHOLE,
    "optimal": _FLAG,
    "cut_short": _FLAG,
    "steps": _list(_STEP),
    "position": _STORED,
}
_TOLD = _object(**_MOVE_FIELDS, summary=_TEXT)
_VIOLATIONS = _list(_object(code=_TEXT, set_index=_either(_WHOLE, _NULL), tiles=_NAMES, message=_TEXT))
_DRAW = _object(tile=_TEXT, unseen=_WHOLE, gain=_WHOLE, chance=_NUMBER, then=_either(_TEXT, _NULL))
ERROR = _object("error", error=_TEXT, violations=_VIOLATIONS)


class Route(NamedTuple):
    answer: Callable[[Json, Deadline], Json]
    takes: Schema
    gives: Schema

    @property
    def path(self) -> str:
        return "/api/" + self.answer.__name__.replace("_", "-")


ROUTES = (
    Route(answers.solve, _object("rack", **_QUESTION, engine=_ENGINE), _object(**_MOVE_FIELDS)),
    Route(
        answers.hint,
        _object("rack", **_QUESTION, engine=_ENGINE),
        _object(**_MOVE_FIELDS, summary=_TEXT, shortfall=_WHOLE),
    ),
    Route(
        answers.legal_moves,
        _object("rack", **_QUESTION, count=_WHOLE | {"minimum": 1, "maximum": MOST_MOVES, "default": 5}),
        _object(moves=_list(_TOLD)),
    ),
    Route(
        answers.check,
        _object("rack new_table", **_POSITION | {"rack": _either(_TILES, _NULL)}, new_table=_TABLE, goals=_GOALS),
        _object("legal", legal=_FLAG, error=_TEXT, violations=_VIOLATIONS, is_best=_FLAG, move=_TOLD, best=_TOLD),
    ),
    Route(
        answers.arrange,
        _object("tiles", tiles=_TILES, table=_TABLE, **_BOX, **_CLOCK),
        _object(table=_SETS, leftover=_NAMES),
    ),
    Route(
        answers.draws,
        _object("rack", **_POSITION, engine=_ENGINE),
        _object(playable=_WHOLE, unseen=_WHOLE, chance=_NUMBER, draws=_list(_DRAW)),
    ),
    Route(
        answers.why,
        _object("rack tiles", **_POSITION, tiles=_TILES),
        _object(code=_TEXT, move=_either(_TOLD, _NULL), shortfall=_WHOLE, stranded=_NAMES, needs=_NAMES, text=_TEXT),
    ),
    Route(
        answers.advice,
        _object(
            "rack", **_POSITION, bot={"enum": list(BOTS), "default": "master"}, opponents=_list(_WHOLE), pool=_WHOLE
        ),
        _object(**_MOVE_FIELDS, summary=_TEXT, reason=_TEXT),
    ),
    Route(answers.score, _object("racks", racks=_list(_TILES), **_BOX), _object(scores=_list(_WHOLE), winner=_WHOLE)),
    Route(
        answers.read,
        _object("text", text=_TEXT, **{"as": {"enum": ["position", "rack", "table"]}}, **_BOX),
        _object(**_STORED["properties"], ignored=_list(_TEXT), **{"as": _TEXT}),
    ),
    Route(
        answers.inspect,
        _object("rack", rack=_NAMES, table=_SETS, rules=_BOX["rules"]),
        _object(
            violations=_VIOLATIONS,
            sets=_list(_either(_object(tiles=_NAMES, faces=_NAMES), _NULL)),
            left={"type": "object", "additionalProperties": _WHOLE},
        ),
    ),
    Route(answers.sets, _object("tile", tile=_TEXT, **_BOX), _object(sets=_SETS)),
)
