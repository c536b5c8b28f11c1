"""The keys of a position, and whether a name that is none of them may have been meant for one."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import islice, pairwise

from ..core.errors import is_flag
from ..core.goals import GOALS
from ..core.options import OPTION_KEYS
from ..core.rules import PRESETS, RULE_FIELDS
from .objects import tile_count
from .vocabulary import ANSWERS, Letters, plain, words_in

TILE_KEYS = ("rack", "table", "keep", "play")
FLAG_KEYS = ("opened", *(name for name, rule in RULE_FIELDS.items() if isinstance(rule.default, bool)))
KEYS = ("rack", "table", "opened", "rules", "letters", "version", *OPTION_KEYS, *RULE_FIELDS)


def _by_word(words_of_keys: Mapping[str, str]) -> dict[str, str]:
    return {word.replace("_", ""): key for key, words in words_of_keys.items() for word in words.split()}


def _word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_KEY_NAMED = _by_word({key: key for key in KEYS}) | _by_word(
    {
        "rack": "hand my_rack my_hand your_rack plankje rek chevalet atril",
        "table": "board tafel tisch plateau mesa tablero",
        "opened": "has_opened is_opened",
        "rules": "preset",
        "colors": "colours",
        "goals": "goal",
    }
)
# Other programs use these for a part of the position, in more than one sense, so they are not guessed at.
_LOOKALIKES = _by_word(
    {
        "table": "sets melds runs groups",
        "opened": "open initial initial_meld initial_move first_move first_turn melded has_melded not_opened",
        "rules": "ruleset rule_set edition",
    }
)
# A slip in one of these is a slip whatever its value. Shorter keys lie too near to ordinary words, such as "player".
_EASILY_MISTYPED = ("rack", "table", "board", "opened", "rules", "letters", "version", "jokerrule", "maxmoved")
# A name is about a key if one of its words, or two in a row, are nearly one of these.
_TOPICS = {
    "table": "table board melds",
    "opened": "open opened unopened opening melded initial firstmove firstturn firstmeld firstplay laiddown comeout "
    "geopend uitgekomen eroffnet ouvert abierto",
    "opening": "open opening initial firstmeld threshold min minimum",
    "rules": "rules ruleset edition variant preset",
    "numbers": "numbers maxnumber highest",
    "colors": "colors colours suits",
    "copies": "copies decks duplicates repeats",
    "jokers": "jokers wild wildcards",
    "joker_rule": "jokers jokerrule",
    "min_set": "minset min minimum setsize",
    "play_on": "playon",
    "wrap": "wrap wrapping wraparound acehigh circular cyclic",
    "max_moved": "maxmoved",
    "goals": "goals objective",
    "time_limit": "timelimit timeout",
}
_EDITIONS = tuple(name for name in PRESETS if name != "tournament")  # a title may well speak of one
_CHOICES = {"rules": _EDITIONS, "goals": tuple(GOALS)} | {name: rule.choices for name, rule in RULE_FIELDS.items()}
_RARE_CHOICES = _word_set("sabra xp opening21 pressman locked")  # ordinary text has no other use for these
_FILLERS = _word_set("the my your our i we player current on in is has have already yet tiles sets melds")
_USERS_OWN = _word_set("id note notes comment name title label tags description source number expect expected solution")
_OTHER_PLAYERS = _word_set("opponent opponents opp other others their his her rival enemy")


@lru_cache(maxsize=1024)
def key_named(name: object) -> str | None:
    """The key that a name stands for, in any letter case and with any separators."""
    return _KEY_NAMED.get("".join(words_in(name)))


def key_described(name: object) -> str | None:
    """The key of a label such as `On the table` or `Already opened`, whose other words add nothing."""
    words = words_in(name)
    key = "rack" if words == ("my", "tiles") else key_named("".join(word for word in words if word not in _FILLERS))
    return key if key in ("rack", "table", "opened") else None


def is_users_own(name: object) -> bool:
    return "".join(words_in(name)) in _USERS_OWN


def is_about_others(name: object) -> bool:
    return not _OTHER_PLAYERS.isdisjoint(words_in(name))


def key_in_doubt(name: object, value: object, given: Collection[str], letters: Letters) -> str | None:
    """The missing key that an unknown name and its value may stand for. Passing it over could change the answer."""
    if is_users_own(name):
        return None
    if _is_for_goals(name, value, letters):
        return "goals"
    if (meant := _key_mistyped(name)) and meant not in given:
        return meant
    if "table" not in given and (tile_count(value, letters) > 1 or _is_list_of_rows(value)):
        return "table"
    if is_about_others(name):
        return None
    keys = [key for key in _topics(name) if _suits(key, value)]
    if not keys and (_is_answer(value) or _is_number(value)):
        keys = [key for key in _topics(name) if key != "table"]
    for inner, found in _entries_within(value):  # such as "settings": {"opening": 50}
        if key_named(inner) in ("table", "opened", "rules", *RULE_FIELDS):
            keys.append(key_named(inner) or "")
        keys += [key for key in _topics(inner) if _suits(key, found) and key != "table"]
    return next((key for key in keys if key not in given), None)


def key_spoken_of(sentence: str) -> str | None:
    """The setting that a title or a remark seems to give, as `not opened yet` and `we play Sabra` do."""
    words = re.findall(r"\w+", plain(sentence[:500]))
    if not _RARE_CHOICES.isdisjoint(words):
        return "rules"
    if is_about_others(sentence):
        return None
    keys = [key for key in _topics(sentence) if key != "table"]
    suited = [key for key in keys if any(_suits(key, word) for word in words if not word.isdigit() or key != "opened")]
    if not suited and "opening" in words:  # by itself, that is a title
        return None
    return next(iter(suited or [key for key in keys if key in (*FLAG_KEYS, "wrap", "joker_rule")]), None)


@lru_cache(maxsize=1024)
def _key_mistyped(name: object) -> str | None:
    squeezed = "".join(words_in(name))
    slips = (_KEY_NAMED[close] for close in _near(squeezed, _EASILY_MISTYPED))
    return _LOOKALIKES.get(squeezed) or key_described(name) or next(slips, None)


@lru_cache(maxsize=1024)
def _topics(name: object) -> tuple[str, ...]:
    words = words_in(name)
    pairs = {first + second for first, second in pairwise(words)}
    return tuple(
        key
        for key, topic in _TOPICS.items()
        if not pairs.isdisjoint(topic.split())
        or any(
            _near(word, topic.split()) if len(word) > 4 else word in topic.split() for word in set(words) - {"number"}
        )
    )


def _near(word: str, candidates: Iterable[str]) -> list[str]:
    from difflib import get_close_matches  # most positions have no use for it

    return get_close_matches(word, [found for found in candidates if found[:1] == word[:1]], 1, 0.8)


def _entries_within(value: object) -> list[tuple[object, object]]:
    """Those of an object, or of the objects in a list."""
    objects = value[:100] if isinstance(value, list) else [value]
    return [entry for found in objects if isinstance(found, Mapping) for entry in found.items()]


def _is_for_goals(name: object, value: object, letters: Letters) -> bool:
    """Weights and the saving of jokers have no key of their own."""
    words = words_in(name)
    if words[-1:] in (("weight",), ("weights",)):
        names = value if isinstance(value, Mapping) else re.findall(r"(\w+)\W*[:=]", str(value)[:500])
        return any(tile_count(found, letters) for found in islice(names, 10))
    return "".join(words) in ("savejokers", "savejoker") and _is_answer(value)


def _is_list_of_rows(value: object) -> bool:
    """As a table is, even in a code that we cannot read."""
    return isinstance(value, list) and bool(value) and all(isinstance(row, list) and len(row) > 2 for row in value)


def _suits(key: str, value: object) -> bool:
    if key == "table":
        return isinstance(value, list | tuple | Mapping) and bool(value)
    if key in FLAG_KEYS:
        return _is_answer(value)
    if _CHOICES.get(key):
        return not set(_CHOICES[key]).isdisjoint(
            re.findall(r"\w+", plain(value[:500]) if isinstance(value, str) else "")
        )
    return _is_number(value)


def _is_answer(value: object) -> bool:
    return is_flag(value) or (isinstance(value, str) and next(iter(words_in(value)), "") in (*ANSWERS, "not", "t"))


def _is_number(value: object) -> bool:
    return any(map(str.isdigit, words_in(value))) if isinstance(value, str) else type(value) in (int, float)
