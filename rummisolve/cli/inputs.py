"""Positions from flags and files, and output files that never overwrite the input."""

import os
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from ..core.errors import RummiError, printable
from ..notation.files import read_limited, write_text
from ..notation.position_text import read_position_text
from ..notation.records import Record, read_record, report_of
from .options import RuleFlags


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
        return read_limited(stream, describe(path), 1, " for a position; for many positions use rummisolve batch")


def describe(path: str) -> str:
    return "standard input" if path == "-" else path


def load_record(
    file: str | None, rack: Sequence[str], table: Sequence[str], rule_flags: RuleFlags, **flags: Any
) -> Record:
    """The position and its options, with flags overriding the file. An option that has no flag here is refused."""
    if file is None and not rack:
        raise RummiError('give your tiles with --rack "r7 r2 k1 j", or name a position file')
    tiles = {"rack": " ".join(rack) if rack else None, "table": " | ".join(table) if table else None}
    overrides = given(**tiles, **flags)
    if file is None:
        record = read_record(overrides)
    else:
        record = read_position_text(read_text(file), describe(file), overrides=overrides).only_with(flags)
        note_passed_over(file, record.passed_over)
    return record._replace(rules=rule_flags.over(record.rules))


def note_passed_over(path: str, passed_over: Sequence[str]) -> None:
    if passed_over:
        print(printable(f"Note: {describe(path)}: {report_of(passed_over)}."), file=sys.stderr)


def given(**flags: Any) -> dict[str, Any]:
    return {key: value for key, value in flags.items() if value is not None and value != ()}


def write_picture(path: str, svg: str, source: str | None) -> None:
    refuse_overwriting("--svg", path, source)
    write_text(path, svg)


def refuse_overwriting(flag: str, path: str, source: str | None) -> None:
    if source is not None and _is_same_file(source, path):
        raise RummiError(f"{flag} {path} would overwrite the position file")


def _is_same_file(source: str, path: str) -> bool:
    try:
        origin = os.fstat(sys.stdin.fileno()) if source == "-" else Path(source).stat()
        return stat.S_ISREG(origin.st_mode) and os.path.samestat(origin, Path(path).stat())
    except (OSError, ValueError):  # one of the two is no file
        return False
