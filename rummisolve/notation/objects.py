"""Tiles and sets as other programs hold them: objects with a colour and a number, or with a list of tiles."""

from collections.abc import Mapping
from contextlib import suppress
from enum import Enum
from functools import lru_cache
from itertools import islice
from typing import Any

from ..core.attributes import attributes_of, word_of
from ..core.errors import NotationError, brief
from ..core.tiles import Tile
from .keys import slip_for
from .text import any_tiles
from .vocabulary import JOKER_NAME, MEANINGS, TWIST_WORDS, Letters, plain, with_twist_names, words_in

_FIELDS = {
    word: field
    for field, words in {
        "color": "color colour suit colors colours",
        "number": "number num value rank numbers values",
        "joker": "joker isjoker wild iswild wildcard iswildcard jokertile jokerpiece",
        "name": "name tile code",
        "kind": "type kind tiletype tilekind",
        "parts": "tiles sets melds runs groups",
    }.items()
    for word in words.split()
}
_COUNTS = ("count", "copies", "qty", "quantity", "amount", "jokers", "length", "size")
_KIND_KEYS = frozenset(words_in("type kind subtype variant special mode effect power ability"))
_PLAIN_KINDS = words_in("tile card normal standard classic regular plain basic default none")
_TWIST_KINDS = frozenset(words_in("double mirror change changing changer colorchange colourchange twist"))
_KINDS = "the kinds are classic, double, colour change and mirror"
_NUMBER_WORDS = words_in("zero one two three four five six seven eight nine ten eleven twelve thirteen")
_TELLING = {*_FIELDS, *_COUNTS, *_KIND_KEYS, *_TWIST_KINDS} - {"length", "size"}  # on an object, these two are pixels
_OF_JOKERS = _TWIST_KINDS | {JOKER_NAME}
_MOST_VISITED = 10_000


def fields_of(value: object) -> dict[Any, Any] | None:
    """Return the keys of a mapping or the attributes of an object that describes tiles, and otherwise None."""
    found = attributes_of(value, is_telling) if not isinstance(value, str | Tile) else {}
    is_special = not _TWIST_KINDS.isdisjoint(words_in(type(value).__name__))
    if is_joker_class(type(value)) and (is_special or "joker" not in _fields(found)):
        found[type(value).__name__] = True
    return found if isinstance(value, Mapping) or any(map(is_telling, found)) else None


def is_joker_class(kind: type) -> bool:
    return JOKER_NAME in words_in(kind.__name__)


@lru_cache(maxsize=1024)
def is_telling(name: str) -> bool:
    return name[:1] != "_" and ("".join(words := words_in(name)) in _TELLING or not _OF_JOKERS.isdisjoint(words))


def without_objects(given: Any, letters: Letters) -> Any:
    """Convert an object to the text of its tiles, or to the list that it holds. Return any other value unchanged."""
    if isinstance(given, Enum) and not isinstance(given, str):
        return word_of(given)
    if type(given) in (str, list, tuple) or (value := fields_of(given)) is None:
        return given
    fields = _fields(value)
    if lists := fields.get("parts"):
        held = [item for found in lists if isinstance(found, list | tuple) for item in found]
        others = [found for name, found in value.items() if _FIELDS.get("".join(words_in(name))) != "parts"]
        if _holds_tiles([found for found in others if not isinstance(found, str)], letters):
            raise NotationError(f"{brief(value)} holds tiles under more than one key")
        if len(lists) == 1 or all(isinstance(found, list | tuple) for found in lists):
            _check_count(value, len(held) if held else None)
            return None if isinstance(lists[0], Mapping) else held or lists[0]
    _check_count(value, 1)
    return _tile_text(value, fields, letters)


def _holds_tiles(waiting: list[Any], letters: Letters) -> bool:
    """Whether there is a tile among these JSON values, at any depth."""
    for found in islice(waiting, _MOST_VISITED):
        with suppress(NotationError):
            text = _tile_text(found, _fields(found), letters) if isinstance(found, Mapping) else found
            if isinstance(text, str) and any_tiles(text, letters):
                return True
        waiting += found.values() if isinstance(found, Mapping) else found if isinstance(found, list | tuple) else ()
    return False


def _fields(value: Mapping[Any, Any]) -> dict[str, list[Any]]:
    fields: dict[str, list[Any]] = {}
    for name, found in value.items():
        if found is not None and (field := _FIELDS.get("".join(words_in(name)))):
            fields.setdefault(field, []).append(found)
    return fields


def _check_count(value: Mapping[Any, Any], count: int | None) -> None:
    """Raise if a key such as `count` disagrees with the tiles listed, since ignoring it would lose tiles."""
    for name, found in value.items():
        word = "".join(words_in(name))
        if word in _COUNTS and found and (count == 1 if word == "jokers" else found != count):
            raise NotationError(f"{brief(name)} in {brief(value)} cannot be read; list each tile by itself")


def _tile_text(value: Mapping[Any, Any], fields: Mapping[str, list[Any]], letters: Letters) -> str:
    texts = [found for field in fields.values() for found in field if isinstance(found, str)]
    flags = fields.get("joker", [])
    is_joker = any(flags) or any(
        (letters.get(plain(text)) or MEANINGS.get(plain(text))) == JOKER_NAME for text in texts
    )
    if (is_joker or "number" not in fields or not any(fields["number"])) and (name := _twist_joker(value)):
        return name
    if any(flag not in (True, False) for flag in flags):
        raise NotationError(f"in {brief(value)}, whether it is a joker must be true or false")
    if is_joker:
        _check_plain_joker(value)
        return JOKER_NAME
    for name, found in value.items():
        if found and (JOKER_NAME in (*words_in(name), "".join(words_in(str(found)))) or slip_for(name, (JOKER_NAME,))):
            raise NotationError(f'{brief(name)} in {brief(value)} is not known; write a joker as {{"joker": true}}')
    colors, numbers = (_one_or_more(fields.get(field, [])) for field in ("color", "number"))
    numbers = [str(_NUMBER_WORDS.index(word)) if word in _NUMBER_WORDS else word for word in map(str.lower, numbers)]
    is_named = all(color.isalpha() for color in colors) and all(number.isdecimal() for number in numbers)
    if colors and numbers and is_named and min(len(colors), len(numbers)) == 1:
        return " ".join(color + number for color in colors for number in numbers)
    if not colors and not numbers and len(named := _one_or_more(fields.get("name", []))) == 1:
        return named[0]
    cause = "; its colour must be a word" if fields.get("color") and not any(map(str.isalpha, colors)) else ""
    examples = '{"color": "red", "number": 7} or {"joker": true}'
    raise NotationError(f"{brief(value)} is not a tile such as {examples}{cause}")


def _twist_joker(value: Mapping[Any, Any]) -> str | None:
    """Return the name of the joker of Twist that a key or a value tells of, as in {"joker": true, "kind": "mirror"}."""
    flags = [key for key, found in value.items() if found is True or found == 1]
    texts = [found for key, found in value.items() if isinstance(found, str) and _may_name_a_kind(key)]
    told = [" ".join(word for word in words_in(key) if word not in ("is", "tile", "piece")) for key in flags]
    words = {with_twist_names(text) for text in (*told, *(" ".join(words_in(text)) for text in texts))}
    if len(names := words.intersection(TWIST_WORDS.values())) > 1:
        raise NotationError(f"the joker {brief(value)} is of more than one kind")
    return names.pop() if names else None


def _may_name_a_kind(key: object) -> bool:
    words = words_in(key)
    return _FIELDS.get("".join(words)) in ("color", "joker", "name") or not _KIND_KEYS.isdisjoint(words[-1:])


def _check_plain_joker(value: Mapping[Any, Any]) -> None:
    for name, found in value.items():
        says_kind = not _KIND_KEYS.isdisjoint(words_in(name)[-1:])
        words = words_in(found) if isinstance(found, str) else ()
        is_plain = isinstance(found, str) and all(word in MEANINGS or word in _PLAIN_KINDS for word in words)
        if found and "twist" in (*words_in(name), *words):
            raise NotationError(f"the joker {brief(value)} is of Rummikub Twist, but does not say of which kind")
        if found and says_kind and not is_plain:
            raise NotationError(f"the joker {brief(value)} is of a kind that is not known: {brief(found)}; {_KINDS}")


def _one_or_more(given: list[Any]) -> list[str]:
    """Return the items of one field, or [] if its synonymous keys have different values."""
    if not given or any(found != given[0] for found in given):
        return []
    items = given[0] if isinstance(given[0], list | tuple) else [given[0]]
    return [found.strip() if isinstance(found, str) else brief(found) for found in items]
