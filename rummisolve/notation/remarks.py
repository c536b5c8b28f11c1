"""Lines that are no part of a position: passed over and reported, or refused if they could bear on the answer."""

from collections.abc import Sequence
from contextlib import suppress

from ..core.errors import NotationError, brief
from .keys import is_users_own, key_in_doubt, key_spoken_of
from .lines import Line, mentions_tiles
from .text import any_tiles
from .vocabulary import OUR_LETTERS, Letters


def passing_over(line: Line, what: str, above: Sequence[Line] = (), letters: Letters = OUR_LETTERS) -> str:
    """How to report a line that is no part of the position. It is refused if it could bear on the answer.

    `above` are the lines just before it that were passed over.
    """
    place = f"{what}, line {line.number}"
    name, value = (line.name, line.rest) if line.rest or not above or above[-1].rest else (above[-1].name, line.text)
    if value and (meant := key_in_doubt(name, value, ("rack", "table"), letters)):
        raise NotationError(f"{place}: {brief(name)} is not a key; did you mean {meant!r}?")
    if not (line.rest and is_users_own(line.name)):
        under = " and ".join(brief(earlier.text) for earlier in above[-3:])
        place += f": {brief(line.text)}" + (f", under {under}," if above and not line.rest else "")
        if line.hashes != 1 and (mentions_tiles(line.text) or are_tiles(line.rest or line.text, letters)):
            advice = " If that is a comment, begin it with //" if above and above[-1].hashes == 1 else ""
            raise NotationError(f"{place} has tiles, but they belong to neither table: nor rack:{advice}")
        meant = key_spoken_of(line.text)
        if meant and (not line.hashes or (meant == "opened" and line.number > 1 and line.text[0].isupper())):
            raise NotationError(f"{place} seems to give a setting; write it as '{meant}: ...', or put // before it")
    return f"line {line.number} ({brief(line.text)})"


def are_tiles(text: str, letters: Letters) -> bool | None:
    """None for text that cannot be read as tiles, and False for text that says that there are none."""
    with suppress(NotationError):
        return bool(any_tiles(text, letters))
    return None
