"""Parse text that a player has typed or pasted into a position that may be invalid."""

import re
from bisect import bisect_left
from collections.abc import Callable
from typing import Any

from ..core.deadline import Deadline
from ..core.errors import NotationError, flag
from ..core.tiles import names
from ..core.violations import PositionError
from ..notation.position_text import is_position_text, read_position_text
from ..notation.records import Record
from ..values.reading import with_stars_settled
from .drafts import Draft

_PART = re.compile(r"[^|;:\s][^|;:\r\n]*:?")  # a line or a set; with a colon, a label
_MOST_UNREAD = 10


def read_typed(text: str, kind: str, record: Record, deadline: Deadline, skips: bool = False) -> dict[str, Any]:
    """Parse `text` as a `kind` (rack, table or position) under the record's rules.

    The text of a whole position is read as a position whatever the `kind`. With `skips`, a few lines or sets that
    cannot be parsed are left out and listed as `unread`.
    """
    unread: list[dict[str, Any]] = []

    def fault_in(text: str) -> str:
        deadline.remaining()
        try:
            Draft.read(with_stars_settled(_record_of(text, kind, record)[1], deadline))
        except (NotationError, PositionError) as error:
            return str(error)
        return ""

    rest = text
    with deadline.or_error("the text was not read"):
        while skips and "{" not in text and len(unread) < _MOST_UNREAD and (fault := fault_in(rest)):
            if (part := _part_at_fault(rest, fault, fault_in)) is None:
                break
            unread.append({"line": text.count("\n", 0, part.start()) + 1, "text": part[0].strip(), "error": fault})
            rest = rest[: part.start()] + " " * len(part[0]) + rest[part.end() :]
        if unread and fault_in(rest):
            rest = text  # so that the first error in the original text is raised
    kind, record = _record_of(rest, kind, record)
    draft = Draft.read(with_stars_settled(record, deadline)).tidied(deadline)
    opened = bool(draft.table) if record.opened is None else flag("opened", record.opened, PositionError)
    position = {"rack": names(draft.rack), "table": list(map(names, draft.table)), "opened": opened}
    reading = position | {"rules": draft.rules.to_dict(), "as": kind, "ignored": [*record.options, *record.passed_over]}
    reading |= {} if record.opened is None else {"opened_given": True}
    return reading | ({"unread": unread} if skips else {})


def _record_of(text: str, kind: str, record: Record) -> tuple[str, Record]:
    if kind != "position" and not is_position_text(text):
        return kind, record._replace(rack=text) if kind == "rack" else record._replace(table=text)
    letters = {"letters": record.letters} if record.letters else None
    return "position", read_position_text(text, "the text", record.rules, letters, needs_rack=kind != "table")


def _part_at_fault(text: str, fault: str, fault_in: Callable[[str], str]) -> re.Match[str] | None:
    """Find by bisection the first part whose inclusion causes `fault`. Return None if it occurs without any part."""
    parts = [part for part in _PART.finditer(text) if not part[0].endswith(":")]

    def is_faulty_with(count: int) -> bool:
        later = {part.start() for part in parts[count:]}
        return fault_in(_PART.sub(lambda part: " " * len(part[0]) if part.start() in later else part[0], text)) == fault

    count = bisect_left(range(len(parts)), True, key=is_faulty_with)
    return parts[count - 1] if count else None
