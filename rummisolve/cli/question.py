"""The position that a command is asked about, from flags, a file or photos."""

import sys
from collections.abc import Mapping, Sequence
from itertools import chain, combinations
from typing import TYPE_CHECKING, Any, NamedTuple

from ..core.deadline import DEFAULT_TIME_LIMIT, Deadline, start_clock
from ..core.errors import RummiError, printable
from ..core.goals import score_if_no_play
from ..core.options import SolveOptions
from ..core.tiles import spell
from ..core.violations import PositionError
from ..engines.interface import SolveRequest
from ..explain.english import counted
from ..notation.position_text import read_position_text
from ..notation.records import Record, read_record
from ..questions.arguments import request_of
from ..values.move import Move, score_of
from .display import say, say_json, show_position
from .inputs import describe, given, is_same_file, note_passed_over, read_text
from .options import RuleFlags

if TYPE_CHECKING:
    from ..photo import Doubt


class Question(NamedTuple):
    record: Record
    request: SolveRequest
    deadline: Deadline
    files: dict[str, str]  # each input file, and its description
    doubts: "list[tuple[str, Doubt]] | None"  # each with its photo; None without photos

    def show(self) -> None:
        show_position(self.request.position, said_opened=self.record.opened is not None)
        if self.doubts:
            say(f"This answer rests on a reading with {counted(len(self.doubts), 'doubt')}. Look again:", "bold")
            for path, doubt in self.doubts:
                say(f"  In {describe(path)}, {doubt}.")
            say()

    def say_json(self, answer: Mapping[str, Any] | list[Mapping[str, Any]]) -> None:
        doubts = [{"photo": path} | doubt.to_dict() for path, doubt in self.doubts or ()]
        more = {} if self.doubts is None else {"doubts": doubts}
        say_json([{**part, **more} for part in answer] if isinstance(answer, list) else {**answer, **more})


def load_question(
    file: str | None,
    rack_photo: Sequence[str],
    table_photo: Sequence[str],
    defaults: SolveOptions | None = None,
    save_jokers: bool = False,
    **flags: Any,
) -> Question:
    if len(rack_photo) == len(table_photo) == 1 and not flags["rack"] and is_same_file(*rack_photo, *table_photo):
        rack_photo = ()  # one photo shows both
    has_rack = bool(file is not None or flags["rack"] or rack_photo)
    photos = {part: paths for part, paths in (("table", table_photo), ("rack", rack_photo)) if paths}
    for part in photos:
        if flags[part]:
            raise RummiError(f"give --{part} or --{part}-photo, not both")
        flags[part] = [""]  # a placeholder, since reading a photo needs the rules from the record
    if table_photo and not has_rack:
        flags["rack"] = [""]
    for one, other in combinations(chain(*photos.values()), 2):
        if is_same_file(one, other):
            raise RummiError(f"the photo {other} is given twice, and its tiles would count twice")
    record = _load_record(file, **flags)
    files = dict.fromkeys(chain(*photos.values()), "the photo") | ({} if file is None else {file: "the position file"})
    if not photos:
        return Question(record, *request_of(record, defaults, save_jokers=save_jokers), files, None)
    from .photographed import read_photos  # before the clock starts

    deadline = start_clock(record.options.get("time_limit", DEFAULT_TIME_LIMIT))
    rows, doubts = read_photos(photos, has_rack, record.rules, deadline)
    record = record._replace(table=rows.get("table", record.table))
    record = record._replace(rack=list(chain(*rows["rack"]))) if "rack" in rows else record
    try:
        return Question(record, *request_of(record, defaults, deadline, save_jokers), files, doubts)
    except PositionError:  # print the reading, so that the user can correct it and give it as text
        between = {"table": " | ", "rack": " "}
        notes = [f'The {part} was read as --{part} "{between[part].join(map(spell, rows[part]))}"' for part in rows]
        for note in dict.fromkeys([*notes, *(f"In {describe(path)}, {doubt}." for path, doubt in doubts)]):
            print(printable(f"Note: {note}"), file=sys.stderr)
        raise


def _load_record(
    file: str | None, rack: Sequence[str], table: Sequence[str], rule_flags: RuleFlags, **flags: Any
) -> Record:
    """Return the position and its options. Flags override the file. An option that the command lacks is an error."""
    if file is None and not rack:
        raise RummiError('give your tiles with --rack "r7 r2 k1 j" or --rack-photo, or name a position file')
    tiles = {"rack": " ".join(rack) if rack else None, "table": " | ".join(table) if table else None}
    overrides = given(**tiles, **flags)
    if file is None:
        record = read_record(overrides)
    else:
        record = read_position_text(read_text(file), describe(file), overrides=overrides).only_with(flags)
        note_passed_over(file, record.passed_over)
    return record._replace(rules=rule_flags.over(record.rules))


def is_worse_than_drawing(move: Move, request: SolveRequest) -> bool:
    drawing = tuple(score_if_no_play(goal, request.position.table) for goal in request.goals)
    return not request.min_played and score_of(move, request.goals) < drawing
