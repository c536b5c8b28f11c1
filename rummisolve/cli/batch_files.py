"""Split a stream of JSON Lines, or a JSON array, into positions as it is read."""

import io
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, count
from typing import BinaryIO, NamedTuple, TextIO

from ..core.errors import NotationError, brief
from ..core.files import MEGABYTE, encoding_of
from ..core.json_io import STRING
from ..notation.cleaning import visible
from ..notation.lines import split_lines
from ..notation.remarks import passing_over

LONGEST_ENTRY = MEGABYTE  # characters
_MOST_SKIPPED = 32  # megabytes of an overlong line to skip before giving up on the file
_MOST_TITLES = 5
_NO_POSITION = re.compile(r"[\s\ufeff\x1a,]*+(?:(?:#|//|```|~~~).*)?\s*")
_JSON = re.compile(r"^[\s\ufeff]*+[\[{]|\}[\s,]*+$")  # the start or the end of a line of JSON
_ARRAY_OR_INDENTED = re.compile(r"\s*(?:\{\s*$|\[\s*(?:[{#/]|\]\s*$|$))")
_TOKEN = re.compile(rf"{STRING}|(?://|#).*|[^\s,\x1a]")


class Entry(NamedTuple):
    line: int  # where it begins
    text: str

    def decoded(self) -> str:
        if _is_cut(self.text):
            raise NotationError("the line is too long for a position: the limit is 1 MB")
        if "\ufffd" in self.text:
            raise NotationError("the line is not in the encoding that the file begins in; save the file as UTF-8")
        return self.text


def read_entries(stream: BinaryIO, what: str, report: Callable[[list[str]], None]) -> Iterator[Entry]:
    """Yield each entry without reading past its line, so that a program on a pipe can wait for each answer.

    Title lines above the first position are ignored, and passed to `report`.
    """
    buffered = stream if hasattr(stream, "peek") else io.BufferedReader(stream)  # type: ignore[type-var]
    text = io.TextIOWrapper(buffered, encoding_of(buffered.peek(MEGABYTE)), "replace")
    try:
        yield from _entries(text, what, report)
    finally:
        if not text.closed:
            text.detach()


def _entries(text: TextIO, what: str, report: Callable[[list[str]], None]) -> Iterator[Entry]:
    entries = map(Entry, count(1), iter(partial(text.readline, LONGEST_ENTRY), ""))
    lines = (entry for entry in entries if _is_cut(entry.text) or not _NO_POSITION.fullmatch(entry.text))
    titles: list[Entry] = []
    while (first := next(lines, None)) and not _is_cut(first.text) and not _JSON.search(first.text):
        titles.append(first)
        if len(titles) > _MOST_TITLES:
            break
    if titles and (first is None or len(titles) > _MOST_TITLES):
        form = 'a batch is JSON Lines, such as {"rack": "r7 k1", "table": "r3-6"}, or a JSON array; not CSV or text'
        raise NotationError(f"{what}, line {titles[0].line}: {brief(titles[0].decoded().strip())} is no JSON: {form}")
    above = [line._replace(number=title.line) for title in titles for line in split_lines([visible(title.decoded())])]
    report([passing_over(line, what, is_at_top=True) for line in above])
    if first and _ARRAY_OR_INDENTED.match(first.text):
        yield from _objects(text, first.text, first.line, what)
    elif first:
        for entry in chain([first], lines):
            yield entry
            if _is_cut(entry.text):
                _skip_line(text, what)


def _is_cut(line: str) -> bool:
    return len(line) == LONGEST_ENTRY and not line.endswith("\n")


def _skip_line(text: TextIO, what: str) -> None:
    for _ in range(_MOST_SKIPPED):
        if not _is_cut(text.readline(LONGEST_ENTRY)):
            return
    raise NotationError(f"{what} has a line of over {_MOST_SKIPPED} MB, so it is no file of positions")


def _objects(text: TextIO, piece: str, number: int, what: str) -> Iterator[Entry]:
    """Yield the top-level JSON objects, regardless of line breaks."""
    parts: list[str] = []
    depth, first, size, open_arrays = 0, number, 0, 0
    while piece:
        start, end = 0, len(piece)
        for token in () if not depth and piece.lstrip().startswith(("```", "~~~")) else _TOKEN.finditer(piece):
            if token.end() == LONGEST_ENTRY and token.start() and len(token[0]) > 1:
                end = token.start()  # a string cut off at the end of this piece is carried over to the next
            elif token[0] == "{":
                if not depth:
                    start, first, size = token.start(), number, 0
                depth += 1
            elif token[0] == "}" and depth:
                if not (depth := depth - 1):
                    yield Entry(first, "".join([*parts, piece[start : token.end()]]))
                    parts = []
            elif token[0] in "[]" and not depth:
                open_arrays += 1 if token[0] == "[" else -1
            elif not depth and not token[0].startswith(("//", "#")):
                raise NotationError(f"{what}, line {number}: each position must be a JSON object")
        if depth:
            parts.append(piece[start:end])
            if (size := size + end - start) > LONGEST_ENTRY:
                raise NotationError(f"{what}, line {first}: the position is too long: the limit is 1 MB")
        number += piece.endswith("\n")
        piece = piece[end:] + text.readline(LONGEST_ENTRY - (len(piece) - end))
    if depth:
        yield Entry(first, "".join(parts))
    elif open_arrays > 0:
        raise NotationError(f"{what} is cut off: its JSON array has no closing ] after the position at line {first}")
