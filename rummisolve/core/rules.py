"""The points on which editions of the game differ."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import astuple, dataclass, field, fields
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple, TypeVar

from .errors import RulesError, brief, flag, whole_number
from .tiles import COLOR_BY_LETTER, COLORS, HIGHEST_NUMBER, JOKER, LETTERS, MOST_TILES, SUITS, Tile

Key = TypeVar("Key")
Value = TypeVar("Value")

PRESETS: dict[str, dict[str, Any]] = {
    "classic": {},
    "xp": {"copies": 3, "jokers": 4},
    "sabra": {"joker_rule": "locked"},
    "opening21": {"opening": 21},
}


class RuleField(NamedTuple):
    """One field of `Rules`, as its check, its flag and its place in the page's form need it."""

    default: Any
    help: str
    span: tuple[int, int | None] | None = None
    choices: tuple[str, ...] = ()


class _FirstColors(str):
    """A palette that nobody chose. It follows `colors`, also through `dataclasses.replace`."""

    __slots__ = ()


def _rule(default: Any, help: str, span: tuple[int, int | None] | None = None, choices: tuple[str, ...] = ()) -> Any:
    return field(default=default, metadata={"rule": RuleField(default, help, span, choices)})


@dataclass(frozen=True)
class Rules:
    """A tile set and the rules it is played by. The defaults are the classic game."""

    numbers: int = _rule(13, "Tiles run from 1 to this.", (2, HIGHEST_NUMBER))
    colors: int = _rule(4, "Number of colours.", (2, len(COLORS)))
    copies: int = _rule(2, "Copies of each number tile.", (1, 20))
    jokers: int = _rule(2, "Number of jokers.", (0, 20))
    min_set: int = _rule(3, "Fewest tiles in a set.", (2, 6))
    opening: int = _rule(30, "Points for the initial meld.", (0, 1000))
    play_on: bool = _rule(False, "The table may be used in the turn of the initial meld.")
    joker_rule: Literal["free", "replace", "locked"] = _rule(
        "free", "How a joker on the table is released.", choices=("free", "replace", "locked")
    )
    wrap: Literal["none", "high", "around"] = _rule(
        "none", "Whether 1 may follow the highest number.", choices=("none", "high", "around")
    )
    joker_penalty: int = _rule(30, "What a joker on the rack counts.", (0, 1000))
    rack_size: int = _rule(14, "Tiles dealt to each player.", (1, None))
    draw_from_player: bool = _rule(False, "A draw may be a blind pick from another rack.")
    palette: str = _rule(_FirstColors("kbor"), "The letters of the box's colours, such as bgor.")

    def __post_init__(self) -> None:
        for name in RULE_FIELDS:
            object.__setattr__(self, name, self._checked(name, getattr(self, name)))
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
        for name in mapping:
            if name not in RULE_FIELDS:
                raise RulesError(f"there is no rule {brief(name)}; the rules are {', '.join(RULE_FIELDS)}")
        return cls(**mapping) if mapping else CLASSIC

    def to_dict(self) -> dict[str, Any]:
        """The fields that differ from the classic game."""
        values = {name: getattr(self, name) for name in RULE_FIELDS}
        return {
            name: value
            for name, value in values.items()
            if value != RULE_FIELDS[name].default and not isinstance(value, _FirstColors)
        }

    def penalty(self, tiles: Iterable[Tile]) -> int:
        """What these tiles count on a rack."""
        return sum([tile.number or self.joker_penalty for tile in tiles])

    def _checked(self, name: str, value: Any) -> Any:
        rule = RULE_FIELDS[name]
        if rule.span:
            return whole_number(name, value, *rule.span, RulesError)
        if isinstance(rule.default, bool):
            return flag(name, value, RulesError)
        if not rule.choices:
            return _palette(value, self.colors)
        if not isinstance(value, str) or value.lower() not in rule.choices:
            raise RulesError(f"{name} must be one of {', '.join(rule.choices)}, not {brief(value)}")
        return value.lower()

    @cached_property
    def _colors(self) -> tuple[str, ...]:
        return tuple(COLOR_BY_LETTER[letter] for letter in self.palette)

    @cached_property
    def _supply(self) -> dict[Tile, int]:
        counts = {tile: self.copies for color in self._colors for tile in SUITS[color][: self.numbers]}
        return counts | ({JOKER: self.jokers} if self.jokers else {})

    @cached_property
    def _hash(self) -> int:
        return hash(astuple(self))

    def __hash__(self) -> int:  # rules are part of the key of every cached set
        return self._hash

    def __reduce__(self) -> tuple[Callable[..., "Rules"], tuple[Any, ...]]:
        return _unpickled, tuple(self.to_dict().items())


RULE_FIELDS: dict[str, RuleField] = {found.name: found.metadata["rule"] for found in fields(Rules)}


def _palette(value: object, colors: int) -> str:
    first = _FirstColors("".join(LETTERS.values())[:colors])
    if value is None or isinstance(value, _FirstColors):
        return first
    named = [COLOR_BY_LETTER.get(letter, "") for letter in value.lower()] if isinstance(value, str) else [""]
    if "" in named or len(set(named)) < len(named):
        known = ", ".join(f"{letter} {color}" for color, letter in LETTERS.items())
        raise RulesError(f"palette must be different colour letters ({known}), not {brief(value)}")
    if len(named) != colors:
        raise RulesError(f"palette {brief(value)} has {len(named)} letters, but colors is {colors}")
    letters = "".join(LETTERS[color] for color in named)
    return first if letters == first else letters


@lru_cache(maxsize=64)
def _unpickled(*changes: tuple[str, Any]) -> Rules:
    """One object for equal rules, so that a worker's caches find it by identity."""
    return Rules.from_dict(dict(changes))


def remembered(function: Callable[[Key, Rules], Value]) -> Callable[[Rules], Callable[[Key], Value]]:
    """A cache of the function for each set of rules, so that a loop over a table hashes the rules only once."""
    return lru_cache(maxsize=16)(lambda rules: lru_cache(maxsize=4096)(lambda key: function(key, rules)))


def colors_of(rules: Rules) -> tuple[str, ...]:
    return rules._colors


def supply(rules: Rules) -> Mapping[Tile, int]:
    """How many of each tile the game has: colour by colour in the order of the palette, and then the joker."""
    return rules._supply


def checked_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise RulesError(f"rules must be a Rules, such as Rules.preset('xp'), not {brief(rules)}")
    return CLASSIC if rules is UNSAID else rules


CLASSIC = Rules()
UNSAID = Rules()  # the default of an argument that a `Position` can answer instead
