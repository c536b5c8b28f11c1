"""The keys of a position, their likely misspellings, and the user's *own* keys: metadata such as `id` or `note`."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise

from ..core.options import OPTION_KEYS
from ..core.rules import RULE_FIELDS
from .vocabulary import words_in

TILE_KEYS = ("rack", "table", "keep", "play")
FLAG_KEYS = ("opened", *(name for name, rule in RULE_FIELDS.items() if isinstance(rule.default, bool)))
KEYS = ("rack", "table", "opened", "rules", "letters", "version", *OPTION_KEYS, *RULE_FIELDS)

_NOTES = words_in(
    "id gameid name title label tags note notes comment description source date time timestamp score scores seed "
    "expect expected solution"
)
_COUNTERS = ("game", "round", "turn", "player")  # metadata only if scalar: an object could hold part of the position
_SIZE = re.compile(r"\((?:\d++(?: tiles?| sets?)?[ /]*)+\)?")
_FILLERS = words_in("the my your our i we player current on in is has have already yet tiles sets melds")


def _by_word(words_of_keys: Mapping[str, str]) -> dict[str, str]:
    return {word.replace("_", ""): key for key, words in words_of_keys.items() for word in words.split()}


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
# These words identify a setting even within a longer name, as in `wrapAround`.
_SETTINGS = _by_word({key: key for key in (*RULE_FIELDS, "max_moved", "goals")}) | _by_word(
    {
        "rules": "rules rule ruleset preset edition variant",
        "joker_rule": "joker",
        "goals": "weights save_jokers",
    }
)


@lru_cache(maxsize=1024)
def key_named(name: object) -> str | None:
    """The key that a name stands for, in any letter case and with any separators."""
    return _KEY_NAMED.get("".join(words_in(name)))


def key_of_label(label: str) -> str | None:
    """Return the key for a label, which may have filler words and a size, as in `Sets on the table (3)`."""
    words = words_in(label := _SIZE.sub("", label))
    key = "rack" if words == ("my", "tiles") else key_named("".join(word for word in words if word not in _FILLERS))
    return key_named(label) or (key if key in ("rack", "table", "opened") else None)


def is_users_own(name: object, value: object = "") -> bool:
    """Whether the key is the user's own metadata. A trailing number is ignored, as in `Game 3`."""
    word = "".join(words_in(name)).rstrip("0123456789")
    return word in _NOTES or (word in _COUNTERS and not isinstance(value, Mapping | list | tuple))


def key_near(name: object, value: object = None) -> str | None:
    """Guess the key that an unknown name means: one that it misspells, or a setting named in it or in its value."""
    names = map(words_in, (name, *(value if isinstance(value, Mapping) else ())))
    terms = (term for words in names for term in (*map("".join, pairwise(words)), *words))
    misspelt = slip_for(name, tuple(_KEY_NAMED))
    return _KEY_NAMED[misspelt] if misspelt else next(filter(None, map(_SETTINGS.get, terms)), None)


@lru_cache(maxsize=1024)
def slip_for(name: object, words: tuple[str, ...]) -> str | None:
    """Return the first word from which the name differs by one added, omitted, changed or swapped letter."""
    typed = _shortened("".join(words_in(name))[:50])
    return next((word for word in words if len(word) > 3 and typed & _shortened(word.replace("_", ""))), None)


def _shortened(word: str) -> set[str]:
    return {word[:at] + word[at + 1 :] for at in range(len(word) + 1)}
