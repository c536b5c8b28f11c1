"""The points on which editions of the game differ."""

import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, astuple, dataclass, fields
from functools import cached_property, lru_cache
from typing import Any, Literal

from .errors import RulesError, RummiError, brief
from .tiles import COLORS, HIGHEST_NUMBER, JOKER, MOST_TILES, SUITS, Tile

RANGES = {
    "numbers": (2, HIGHEST_NUMBER),
    "colors": (2, len(COLORS)),
    "copies": (1, 20),
    "jokers": (0, 20),
    "min_set": (2, 6),
    "opening": (0, 1000),
    "joker_penalty": (0, 1000),
    "rack_size": (1, None),
}
CHOICES = {"joker_rule": ("free", "replace", "locked"), "wrap": ("none", "high", "around")}
SWITCHES = ("play_on", "draw_from_player")
PRESETS: dict[str, dict[str, Any]] = {
    "classic": {},
    "xp": {"copies": 3, "jokers": 4},
    "sabra": {"joker_rule": "locked"},
    "opening21": {"opening": 21},
}


@dataclass(frozen=True)
class Rules:
    """A tile set and the rules it is played by. The defaults are the classic game."""

    numbers: int = 13
    colors: int = 4
    copies: int = 2
    jokers: int = 2
    min_set: int = 3
    opening: int = 30
    play_on: bool = False
    joker_rule: Literal["free", "replace", "locked"] = "free"
    wrap: Literal["none", "high", "around"] = "none"
    joker_penalty: int = 30
    rack_size: int = 14
    draw_from_player: bool = False

    def __post_init__(self) -> None:
        for name, (low, high) in RANGES.items():
            object.__setattr__(self, name, whole_number(name, getattr(self, name), low, high, RulesError))
        for name, choices in CHOICES.items():
            value = getattr(self, name)
            if not isinstance(value, str) or value not in choices:
                raise RulesError(f"{name} must be one of {', '.join(choices)}, not {brief(value)}")
        for name in SWITCHES:
            if not isinstance(value := getattr(self, name), bool):
                raise RulesError(f"{name} must be true or false, not {brief(value)}")
        if (total := self.numbers * self.colors * self.copies + self.jokers) > MOST_TILES:
            raise RulesError(f"numbers x colors x copies + jokers makes {total} tiles; the most is {MOST_TILES}")

    @classmethod
    def preset(cls, name: str, **changes: Any) -> "Rules":
        """The rules of an edition: "classic", "xp", "sabra" or "opening21", with any fields changed."""
        if not isinstance(name, str) or name.lower() not in PRESETS:
            raise RulesError(f"there is no preset {brief(name)}; choose from {', '.join(PRESETS)}")
        return cls.from_dict(PRESETS[name.lower()] | changes)

    @classmethod
    def from_dict(cls, mapping: Mapping[str, Any]) -> "Rules":
        """Rules from a mapping of fields; those left out are classic."""
        if not isinstance(mapping, Mapping):
            raise RulesError(f"rules must be a mapping of fields, not {brief(mapping)}")
        known = [field.name for field in fields(cls)]
        for name in mapping:
            if name not in known:
                raise RulesError(f"there is no rule {brief(name)}; the rules are {', '.join(known)}")
        return cls(**mapping) if mapping else CLASSIC

    def to_dict(self) -> dict[str, Any]:
        """The fields that differ from the classic game."""
        return {name: value for name, value in asdict(self).items() if value != getattr(CLASSIC, name)}

    def penalty(self, tiles: Iterable[Tile]) -> int:
        """What these tiles count on a rack."""
        return sum([tile.number or self.joker_penalty for tile in tiles])

    @cached_property
    def _supply(self) -> dict[Tile, int]:
        counts = {tile: self.copies for color in COLORS[: self.colors] for tile in SUITS[color][: self.numbers]}
        return counts | ({JOKER: self.jokers} if self.jokers else {})

    @cached_property
    def _hash(self) -> int:
        return hash(astuple(self))

    def __hash__(self) -> int:  # rules are part of the key of every cached set
        return self._hash

    def __reduce__(self) -> tuple[Callable[..., "Rules"], tuple[Any, ...]]:
        return _unpickled, astuple(self)


@lru_cache(maxsize=64)
def _unpickled(*values: Any) -> Rules:
    """One object for equal rules, so that a worker's caches find it by identity."""
    return CLASSIC if values == astuple(CLASSIC) else Rules(*values)


def supply(rules: Rules) -> Mapping[Tile, int]:
    """How many of each tile the game has, in tile order."""
    return rules._supply


def checked_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise RulesError(f"rules must be a Rules, such as Rules.preset('xp'), not {brief(rules)}")
    return rules


def whole_number(name: str, value: Any, low: int, high: int | None = None, error: type[RummiError] = RummiError) -> int:
    """The value as an int, or an error that names the field and its range."""
    try:
        number = operator.index(value)
    except TypeError:
        number = low - 1
    if isinstance(value, bool) or number < low or (high is not None and number > high):
        span = f"from {low} up" if high is None else f"from {low} to {high}"
        raise error(f"{name} must be a whole number {span}, not {brief(value)}")
    return number


CLASSIC = Rules()
