"""The few lines of a position file that are ignored: titles, the user's own labels, and a command's answer."""

import re
from functools import partial
from itertools import pairwise

from ..core.errors import NotationError, brief
from ..core.rules import PRESETS, RULE_FIELDS
from .cleaning import check_repeat, clean_lines, repeats_tiles
from .keys import is_users_own, key_named, key_near
from .lines import Line, are_tiles, mentions_tiles
from .text import any_tiles
from .vocabulary import ANSWERS, MEANINGS, OUR_LETTERS, words_in

_IN_NO_TITLE = {word for word in MEANINGS if len(word) > 1} | {"jokers", "opened", "meld", "wrap", *PRESETS}
_IN_NO_TITLE -= {"classic", "tournament"}
_SETTINGS = ("opened", *RULE_FIELDS)
_OTHER_TILES = re.compile(r"\b[^\W\d_]\d+\W+[^\W\d_]\d|\d\]")
_MORE_LABELS = re.compile(r"[,;] ?([\w ]+):")
_SENTENCE = re.compile(r"(?:[A-Z\d]\S*)(?: \S+){3,}[.:]|[A-Z]\S*(?: \S+){9,}|(?:Rack|Table) after: .*|.*\d% .*")
_IN_NO_ANSWER = {"i", "me", "my", "we", "our", "opened", "wrap", "wraps", *PRESETS}


def without_answer(lines: list[Line]) -> tuple[list[Line], list[str]]:
    """Remove the answer from a command's output, and return the remaining lines and a report of what was removed.

    Such output is recognised by its form: it repeats the tiles in words, and ends its position with `Opened:`. The
    answer consists of whole sentences and tables of probabilities. Any other lines below are parsed as usual.
    """
    end = next((at for at, line in enumerate(lines) if line.name == "Opened"), 0)
    repeats = [repeats_tiles(line.text, above.text) for above, line in pairwise(lines[:end])]
    if not any(repeats) and not (end and lines[end - 1].text == "Rack: empty"):
        return lines, []
    if repeats[-1:] == [True] and (rack := lines[end - 2]).name == "Rack" and rack.rest:  # it may have been retyped
        check_repeat(rack.rest, lines[end - 1].text, partial(any_tiles, letters=OUR_LETTERS))
        lines, end = lines[: end - 1] + lines[end:], end - 1
    opened = lines[end]._replace(rest=re.split(r"[,(][^:=]*$", lines[end].rest)[0])
    below = pairwise([*lines[end + 1 :], opened])
    answer = {line.number for line, following in below if _is_of_answer(line, following.text)}
    rest = [opened if at == end else line for at, line in enumerate(lines) if line.number not in answer]
    return rest, [f"the answer from line {min(answer)} on"] if answer else []


def _is_of_answer(line: Line, next_text: str) -> bool:
    text = " ".join(line.text[:2000].split())
    has_form = _SENTENCE.fullmatch(text) or ("%" in next_text and text.replace(" ", "").isalpha())
    return bool(has_form) and not line.key and _IN_NO_ANSWER.isdisjoint(text.lower().split()) and not are_tiles(text)


def begins_note(line: Line) -> bool:
    """Whether the line is the user's own label, with its value on the lines below."""
    return not line.rest and (line.hashes > 1 or line.text.endswith(":")) and is_users_own(line.name, ())


def passing_over(line: Line, what: str, is_at_top: bool, above: Line | None = None) -> str:
    """Describe a line that is no part of the position. Raise unless it is the user's own, or a title at the top."""
    if line.key and line.rest:
        raise NotationError(f"{what}, line {line.number}: {brief(line.text)} belongs inside a position's JSON object")
    is_own = line.rest and is_users_own(line.name) and not any(map(key_named, _MORE_LABELS.findall(line.rest[:500])))
    if is_own or begins_note(line) or (is_at_top and _is_title(line)):
        return f"line {line.number} ({brief(line.text)})"
    under = f", under {brief(above.text)}," if above and not line.rest and not above.key else ""
    meant = "table" if line.names_sets else key_near(line.name)
    advice = f"did you mean {meant!r}?" if meant else "a line begins with a key, such as rack:, table: or opened:."
    if is_at_top and not meant and not line.rest:
        advice = "a title cannot end in a colon, or name a tile or a rule."
    fault = f"{brief(line.text)}{under} is not understood; {advice} Put // before each line of a remark"
    raise NotationError(f"{what}, line {line.number}: {fault}")


def _is_title(line: Line) -> bool:
    pictured = [clean_lines(char)[0] for char in set(line.text) if not char.isascii()]  # such as a red circle
    words = words_in(line.text)
    name, _, value = line.text.lower().rpartition(" ")
    is_setting = len(words) <= 3 and (value in ANSWERS or value.isdigit()) and key_near(name) in _SETTINGS
    is_label = is_setting or line.rest or line.text.rstrip("*_` ").endswith(":")
    has_tiles = mentions_tiles(line.text) or _OTHER_TILES.search(line.text)
    return not is_label and not has_tiles and _IN_NO_TITLE.isdisjoint([*words, *pictured])
