"""The photo command."""

from pathlib import Path

import click

from ..core.deadline import DEFAULT_TIME_LIMIT, start_clock
from ..core.errors import RummiError
from ..core.files import replacing
from ..core.tiles import spell
from ..explain.english import counted
from ..sets.melds import meld_or_none
from . import options
from .display import say, say_json
from .inputs import open_photo, refuse_overwriting

_FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".png": "PNG", ".webp": "WEBP"}


@click.command()
@click.argument("file")
@click.option("--rack", "is_rack", is_flag=True, help="The photo is of a rack, so its rows need not be sets.")
@click.option("--draw", metavar="FILE", help="Write the picture with what was read on it, as .jpg, .png or .webp.")
@options.json_option
@options.time_limit_option
@options.rule_options
def photo(
    file: str, is_rack: bool, draw: str | None, as_json: bool, time_limit: float | None, rule_flags: options.RuleFlags
) -> None:
    """Read the tiles in a photo, row by row.

    FILE may be - for standard input. To find a move, give the photo to solve as --photo.
    """
    from ..photo.marking import marked
    from ..photo.reading import read_picture

    if draw is not None:
        refuse_overwriting("--draw", draw, {file: "the photo"})
        if Path(draw).suffix.lower() not in _FORMATS:
            raise RummiError(f"--draw {draw} must end in .jpg, .png or .webp")
    rules, deadline = rule_flags.over(), start_clock(DEFAULT_TIME_LIMIT if time_limit is None else time_limit)
    reading = read_picture(picture := open_photo(file), rules, is_rack, deadline)
    if draw is not None:
        with replacing(draw) as stream:
            marked(picture.image, reading).save(stream.buffer, _FORMATS[Path(draw).suffix.lower()], quality=90)
    if as_json:
        say_json(reading.to_dict())
        return
    say(f"{counted(len(reading.tiles), 'tile')} in {counted(len(reading.rows), 'row')}:", "bold")
    no_sets = [row for row in reading.table if not meld_or_none(row, rules)]
    for index, row in enumerate(reading.rows):
        remark = "  (on a rack)" * (not is_rack) if index in reading.rack_rows else "  (no set)" * (row in no_sets)
        say(f"{index + 1:3}. {spell(row)}{remark}")
    say()
    say(f"{counted(len(reading.doubts), 'doubt')}:" if reading.doubts else "No doubts.", "bold")
    for doubt in reading.doubts:
        say(f"  {doubt}.")
    if no_sets:
        say(f"{counted(len(no_sets), 'row')} cannot lie on a table. If this is a rack, add --rack.")
