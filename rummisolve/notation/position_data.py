"""The keys of a position, read alike from a mapping, a file or a line of a batch."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from ..core.errors import NotationError, PositionError, brief
from ..core.rules import CLASSIC, RULE_FIELDS, Rules
from .json_io import check_version
from .vocabulary import Letters, plain, read_letters

FORMAT_VERSION = 1
_MOST_KEYS = 10_000
OPTION_KEYS = ("goals", "keep", "play", "max_moved", "engine", "time_limit")
KEYS = ("rack", "table", "opened", "rules", "letters", "version", *OPTION_KEYS, *RULE_FIELDS)

_SYNONYMS = {
    "rack": "hand my_rack my_hand your_rack plankje rek chevalet atril",
    "table": "board tafel tisch plateau mesa tablero",
    "opened": "has_opened is_opened",
    "rules": "preset",
    "colors": "colours",
    "goals": "goal",
}
# Other programs use these for a part of the position, in more than one sense, so they are not guessed at.
_LOOKALIKES = {
    "table": "sets melds runs groups table_tiles table_sets board_tiles board_sets on_table",
    "opened": "open initial initial_meld initial_move first_move first_turn melded has_melded not_opened",
    "rules": "ruleset rule_set edition",
}
_KEY_NAMED = {name.replace("_", ""): key for key in KEYS for name in (key, *_SYNONYMS.get(key, "").split())}
_KEY_HINTED = {name.replace("_", ""): key for key, names in _LOOKALIKES.items() for name in names.split()}


class Record(NamedTuple):
    """A position whose keys are sorted out, and whose tiles are still to be read."""

    rack: Any
    table: Any
    opened: Any
    rules: Rules
    letters: Letters
    options: dict[str, Any]  # arguments of `solve`

    def only_with(self, honoured: Collection[str]) -> "Record":
        """Refuse the options that a command would have to ignore."""
        for key in self.options:
            if key not in honoured:
                raise NotationError(f"the position has the key {key!r}, which has no meaning for this question")
        return self


def read_record(mapping: object, rules: Rules = CLASSIC, overrides: Mapping[str, Any] | None = None) -> Record:
    """`rules` apply where the mapping has none, and `overrides` take the place of its keys."""
    if not isinstance(mapping, Mapping):
        raise PositionError(f"a position must be a mapping with a rack and a table, not {brief(mapping)}")
    if len(mapping) > _MOST_KEYS:
        raise NotationError(f"the position has {len(mapping)} keys, and the limit is {_MOST_KEYS}")
    fields: dict[str, Any] = {}
    extras = []
    for name, value in mapping.items():
        if (key := key_named(name)) is None:
            extras.append(name)
        elif key in fields:
            raise NotationError(f"the position has two keys for its {key}, one of them {brief(name)}")
        else:
            fields[key] = value
    check_version(fields.get("version", FORMAT_VERSION), FORMAT_VERSION, "position")
    for name in extras:
        if (meant := key_hinted(name)) and meant not in fields:
            raise NotationError(f"the position has the key {brief(name)}; did you mean {meant!r}?")
    fields.update(overrides or {})
    if "rack" not in fields:
        raise PositionError("the position has no rack")
    options = {key: fields[key] for key in OPTION_KEYS if fields.get(key) is not None}
    letters = read_letters(fields.get("letters"))
    table = fields.get("table", ())
    return Record(fields["rack"], table, fields.get("opened"), _rules(fields, rules), letters, options)


def own_keys(mapping: object) -> dict[str, Any]:
    """The keys that are the user's own, such as `id`."""
    return {name: value for name, value in mapping.items() if not key_named(name)} if isinstance(mapping, dict) else {}


@lru_cache(maxsize=1024)
def key_named(name: object) -> str | None:
    """The key that a name stands for, in any letter case and with any separators."""
    return _KEY_NAMED.get(_squeezed(name))


@lru_cache(maxsize=1024)
def key_hinted(name: object) -> str | None:
    """The key that a name may have been meant for. Skipping it would silently change the question."""
    from difflib import get_close_matches

    squeezed = _squeezed(name)
    if squeezed in _KEY_HINTED:
        return _KEY_HINTED[squeezed]
    # Short option names lie too near to ordinary words, such as "player", and a rule's singular is a word too.
    candidates = ["rack", "table", "board", "opened", "rules", "letters", "version", "jokerrule", "maxmoved"]
    return next((_KEY_NAMED[close] for close in get_close_matches(squeezed, candidates, 1, 0.8)), None)


def _squeezed(name: object) -> str:
    return re.sub(r"[\W_]", "", plain(name)) if isinstance(name, str) and len(name) < 100 else ""


def _rules(fields: Mapping[str, Any], rules: Rules) -> Rules:
    own = fields.get("rules")
    beside = {name: value for name, value in fields.items() if name in RULE_FIELDS}
    if isinstance(own, str):
        return Rules.preset(own, **beside)
    if own is None or isinstance(own, Rules):
        return replace(own or rules, **beside) if beside else own or rules
    if not isinstance(own, Mapping):
        return Rules.from_dict(own)
    for name, value in beside.items():
        if own.get(name, value) != value:
            raise NotationError(f"the position gives {name} twice: in its rules, and beside them")
    return Rules.from_dict({**own, **beside})
