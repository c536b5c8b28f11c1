"""Positions from flags and files, and output files that never overwrite the input."""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import Any, BinaryIO

from ..advice.position import Position, position_fields
from ..core.documents import decode, parse_json
from ..core.errors import NotationError, RummiError, brief
from .options import RuleFlags

LARGEST_POSITION = 1 << 20  # bytes

_KEYS = ("rack", "table", "opened", "rules", "version")
_LABEL = re.compile(r"\s*([^\W\d][\w ]*?)\s*:(.*)")
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}


@contextmanager
def open_input(path: str) -> Iterator[BinaryIO]:
    if path != "-":
        with Path(path).open("rb") as stream:
            yield stream
    elif sys.stdin is None:
        raise RummiError("standard input is closed")
    else:
        yield sys.stdin.buffer


def read_text(path: str) -> str:
    with open_input(path) as stream:
        data = stream.read(LARGEST_POSITION + 1)
    if len(data) > LARGEST_POSITION:
        raise NotationError(f"{describe(path)} is too large for a position; for many positions use rummisolve batch")
    return decode(data, describe(path))


def describe(path: str) -> str:
    return "standard input" if path == "-" else path


def load_position(
    file: str | None, rack: Sequence[str], table: Sequence[str], opened: bool | None, rule_flags: RuleFlags
) -> tuple[Position, bool]:
    """The position, with flags overriding the file, and whether anything said if the player has opened."""
    fields = {} if file is None else _read_fields(file)
    flags = {"rack": " ".join(rack) if rack else None, "table": " | ".join(table) if table else None, "opened": opened}
    fields |= {key: value for key, value in flags.items() if value is not None}
    if file is None and not rack:
        raise RummiError('give your tiles with --rack "r7 r2 k1 j", or name a position file')
    tiles, sets, said_opened, rules = position_fields(fields)
    return Position(tiles, sets, said_opened, rule_flags.over(rules)), said_opened is not None


def write_picture(path: str, svg: str, source: str | None) -> None:
    if source not in (None, "-") and Path(path).exists() and Path(path).samefile(str(source)):
        raise RummiError(f"--svg {path} would overwrite the position file")
    Path(path).write_text(svg, encoding="utf-8")


def _read_fields(path: str) -> dict[str, Any]:
    text, what = read_text(path), describe(path)
    if not text.strip():
        raise NotationError(f"{what} is empty")
    if not text.lstrip().startswith(("{", "[")):
        return _labelled_lines(text, what)
    fields = parse_json(text, what)
    if not isinstance(fields, Mapping):
        raise NotationError(f"{what} must hold one JSON object with a rack and a table")
    for key in fields.keys() - _KEYS:
        # Other keys are the user's own, but a misspelt one would silently change the question.
        for meant in get_close_matches(key.lower(), [known for known in _KEYS if known not in fields], 1, 0.8):
            raise NotationError(f"{what} has the key {brief(key)}; did you mean {meant!r}?")
    return dict(fields)


def _labelled_lines(text: str, what: str) -> dict[str, Any]:
    """Lines such as `rack: r7 r2`. A value may go on over the next lines, and # starts a comment."""
    fields: dict[str, Any] = {}
    key = None
    for number, whole_line in enumerate(text.splitlines(), 1):
        line = whole_line.partition("#")[0]
        if label := _LABEL.fullmatch(line):
            key = label[1].lower()
            if key not in _KEYS or key in fields:
                fault = "is given twice" if key in fields else f"is not one of {', '.join(_KEYS)}"
                raise NotationError(f"{what}, line {number}: {brief(label[1])} {fault}")
            fields[key] = label[2].strip()
        elif line.strip() and key is None:
            raise NotationError(f"{what}, line {number}: expected table: or rack: before {brief(line.strip())}")
        elif line.strip() and key:
            fields[key] = f"{fields[key]}\n{line.strip()}".strip()
    if "opened" in fields:
        fields["opened"] = _ANSWERS.get(fields["opened"].lower(), fields["opened"])
    if "version" in fields:
        fields["version"] = parse_json(fields["version"], f"the version in {what}")
    if fields.get("rules", "").startswith("{"):
        fields["rules"] = parse_json(fields["rules"], f"rules in {what}")
    return fields
