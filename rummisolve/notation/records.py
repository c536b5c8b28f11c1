"""Parsing a position from a mapping, whether that comes from Python, a file, a line of a batch or a request."""

import warnings
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from ..core.errors import NotationError, brief
from ..core.formats import POSITION_VERSION, check_version
from ..core.options import OPTION_KEYS
from ..core.rules import CLASSIC, RULE_FIELDS, Rules
from ..core.violations import PositionError
from ..dicts import MoveDict
from .keys import is_users_own, key_named, key_near
from .vocabulary import Letters, read_letters

_MOST_KEYS = 10_000
_MOST_REPORTED = 8
# The keys that commands and HTTP routes output beside the position that they were asked about.
_ANSWER_KEYS = (
    *MoveDict.__annotations__.keys() - {"info"},
    *("shortfall", "reason", "summary", "legal", "is_best", "move", "best", "code", "stranded", "needs", "text"),
)
# The keys that a puzzle, an exported game or the result of reading tiles has beside its position.
_ATTACHED = ("puzzle", "hint", "attempt", "page", "doubts", "as", "ignored", "unread")


class Record(NamedTuple):
    """A position whose keys have been resolved, but whose tiles have not been parsed yet."""

    rack: Any
    table: Any
    opened: Any
    rules: Rules
    letters: Letters
    options: dict[str, Any]  # arguments of `solve`
    passed_over: tuple[str, ...] = ()  # a description of each ignored line or key

    def only_with(self, honoured: Collection[str]) -> "Record":
        """Return the record, or raise if it has an option that is not among those `honoured`."""
        for key in self.options:
            if key not in honoured:
                raise NotationError(f"the position has the key {key!r}, which has no meaning for this question")
        return self


def read_record(
    mapping: object, rules: Rules = CLASSIC, overrides: Mapping[str, Any] | None = None, needs_rack: bool = True
) -> Record:
    """Resolve a position's keys. `rules` apply if the mapping has none, and `overrides` replace its values."""
    if not isinstance(mapping, Mapping):
        raise PositionError(f"a position must be a mapping with a rack and a table, not {brief(mapping)}")
    if len(mapping) > _MOST_KEYS:
        raise NotationError(f"the position has {len(mapping)} keys, and the limit is {_MOST_KEYS}")
    is_output = _position_within(mapping) is not None
    if not is_output and "steps" in mapping and isinstance(mapping.get("jokers"), list):
        raise PositionError("this is a move that does not hold its position; Move.from_dict reads it")
    fields: dict[str, Any] = {}
    unknown = {}
    for name, value in _entries(mapping):
        if (key := key_named(name)) is None:
            if not is_users_own(name, value) and name not in _ATTACHED:
                unknown[name] = value
        elif key in fields:
            raise NotationError(f"the position has two keys for its {key}, one of them {brief(name)}")
        else:
            fields[key] = value
    check_version(fields.get("version", POSITION_VERSION), POSITION_VERSION, "position")
    fields.update(overrides or {})
    letters = read_letters(fields.get("letters"))
    if unknown and not is_output:  # in our own output, other keys were echoed by `batch`
        _check_harmless(unknown, fields, needs_rack)
    if needs_rack and "rack" not in fields:
        raise PositionError("the position has no rack")
    options = {key: fields[key] for key in OPTION_KEYS if fields.get(key) is not None}
    rack, table, passed_over = fields.get("rack", ()), fields.get("table", ()), key_reports(unknown)
    return Record(rack, table, fields.get("opened"), _rules(fields, rules), letters, options, passed_over)


def _check_harmless(unknown: Mapping[str, Any], fields: Mapping[str, Any], needs_rack: bool) -> None:
    """Raise if an unknown key resembles a known one, or could hold a part of the position that is missing."""
    needed = ("rack", "table", "opened") if needs_rack else ("table", "opened")
    for name, value in unknown.items():
        fault = f"the key {brief(name)} is not known"
        if meant := key_near(name, value):
            raise NotationError(f"{fault}; did you mean {meant!r}? If it is your own, put it inside 'note'")
        if missing := " and ".join(repr(key) for key in needed if fields.get(key) is None):
            advice = f"it could say what is left out, so give {missing} as well. A key of your own may go inside 'note'"
            raise NotationError(f"{fault}; {advice}")


def key_reports(names: Collection[str]) -> tuple[str, ...]:
    return tuple(f"the key {brief(name)}" for name in names)


def own_keys(mapping: object) -> dict[str, Any]:
    """The keys that are the user's own, such as `id`."""
    entries = _entries(mapping) if isinstance(mapping, dict) else ()
    return {name: value for name, value in entries if not key_named(name)}


def report_of(passed_over: Collection[str]) -> str:
    more = len(passed_over) - _MOST_REPORTED
    return "passed over " + ", ".join([*passed_over][:_MOST_REPORTED] + ([f"and {more} more"] if more > 0 else []))


def warn_of(record: Record, stacklevel: int, with_options: bool = True) -> None:
    """Warn about ignored input. `with_options` includes options such as `keep`, which a bare position cannot use."""
    if passed_over := [*record.passed_over, *(f"the option {key!r}" for key in record.options if with_options)]:
        warnings.warn(f"rummisolve {report_of(passed_over)}", stacklevel=stacklevel + 1)


def _position_within(mapping: Mapping[str, Any]) -> Mapping[str, Any] | None:
    """Return the position within a command's output, whose top-level `rack` and `table` are those after the move."""
    move = mapping if "rack" in mapping or not isinstance(mapping.get("move"), Mapping) else mapping["move"]
    is_move = "played" in move and "steps" in move
    position = move.get("position") if is_move or "rack" not in move else None
    return position if isinstance(position, Mapping) and "rack" in position else None


def _entries(mapping: Mapping[str, Any]) -> Collection[tuple[str, Any]]:
    """Return the keys and values. Of a command's output, return those of its position and the user's own."""
    if (position := _position_within(mapping)) is None:
        return mapping.items()
    ours = (*_ANSWER_KEYS, "info") if "cut_short" in mapping else _ANSWER_KEYS
    return [*position.items(), *((name, value) for name, value in mapping.items() if name not in ours)]


def _rules(fields: Mapping[str, Any], rules: Rules) -> Rules:
    own = fields.get("rules")
    beside = {name: value for name, value in fields.items() if name in RULE_FIELDS}
    if isinstance(own, str):
        return Rules.preset(own, **beside)
    if own is None or isinstance(own, Rules):
        return replace(own or rules, **beside) if beside else own or rules
    if not isinstance(own, Mapping):
        return Rules.from_dict(own)
    for name, value in own.items():
        key = key_named(name) or name
        if key in RULE_FIELDS and str(beside.get(key, value)).lower() != str(value).lower():
            raise NotationError(f"the position gives {key} twice, with different values")
        beside[key if key in RULE_FIELDS else name] = value
    return Rules.from_dict(beside)
