"""The rules that differ between editions of the game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import InitVar, dataclass, field, fields
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple, TypeVar, cast

from ..dicts import RulesDict
from .errors import RulesError, brief, flag, whole_number
from .tiles import (
    CHANGE,
    COLOR_BY_LETTER,
    COLORS,
    DOUBLE,
    HIGHEST_NUMBER,
    JOKER,
    LETTERS,
    MIRROR,
    MOST_TILES,
    SUITS,
    TWIST_JOKERS,
    Tile,
)

Key = TypeVar("Key")
Value = TypeVar("Value")

_FIRST_COLORS = "".join(LETTERS.values())
PRESETS: dict[str, dict[str, Any]] = {
    "classic": {},
    "xp": {"copies": 3, "jokers": 4},
    "sabra": {"joker_rule": "locked"},
    "opening21": {"opening": 21},
    "tournament": {"joker_penalty": 50, "unopened_penalty": 100},
    "twist": {"double_jokers": 2, "color_jokers": 2, "mirror_jokers": 2},
}
JOKER_RULES = {JOKER: "jokers", DOUBLE: "double_jokers", CHANGE: "color_jokers", MIRROR: "mirror_jokers"}
TWIST_RULES = tuple(name for joker, name in JOKER_RULES.items() if joker in TWIST_JOKERS)
NOT_WITH_TWIST = ("min_set", "joker_rule", "wrap")  # no rule says what its jokers would mean with these changed


class RuleField(NamedTuple):
    """The description of one field of `Rules`, used for validation, its command-line flag and the web page's form."""

    default: Any
    help: str
    span: tuple[int, int | None] | None = None
    choices: tuple[str, ...] = ()
    meanings: tuple[str, ...] = ()  # of each choice


class NotGiven:
    """A mixin that marks a default value, so that an omitted argument is detectable and `help()` shows the value."""

    __slots__ = ()


def _rule(default: Any, help: str, span: tuple[int, int | None] | None = None, **meanings: str) -> Any:
    return field(
        default=default, metadata={"rule": RuleField(default, help, span, (*meanings,), (*meanings.values(),))}
    )


@dataclass(frozen=True)
class Rules:
    """The tiles in the box and the rules of play. The defaults are the classic game.

    Args:
        numbers, colors, copies, jokers: the highest number, and the number of colours, copies of each tile and jokers.
        palette: the letters of the box's colours, such as "bgor". The default is the first `colors` of "kborgmwc".
        min_set: the fewest tiles in a set.
        opening: the points that the initial meld needs.
        play_on: whether the table may be used in the turn of the initial meld.
        joker_rule: whether a table joker moves freely ("free") or only once its tile is played from the rack
            ("replace"). "locked" is like "replace", and also forbids splitting the joker's set until then.
        wrap: whether a run may end in a 1 after the highest number ("high"), or go on from there ("around").
        joker_penalty: the penalty for a joker left on the rack.
        rack_size: the tiles dealt to each player.
        draw_from_player: whether a draw may be a blind pick from another rack.
        unopened_penalty: if not 0, the penalty for a player who never opened; it is doubled if they could have.
        double_jokers, color_jokers, mirror_jokers: the number of each of the jokers of Rummikub Twist.
    """

    numbers: int = _rule(13, "Tiles run from 1 to this.", (2, HIGHEST_NUMBER))
    colors: int = _rule(4, "Number of colours.", (2, len(COLORS)))
    copies: int = _rule(2, "Copies of each number tile.", (1, 20))
    jokers: int = _rule(2, "Number of jokers.", (0, 20))
    min_set: int = _rule(3, "Fewest tiles in a set.", (2, 6))
    opening: int = _rule(30, "Points for the initial meld.", (0, 1000))
    play_on: bool = _rule(False, "The table may be used in the turn of the initial meld.")
    joker_rule: Literal["free", "replace", "locked"] = _rule(
        "free",
        "How a joker on the table is released.",
        free="It moves like any tile, and may come to stand for anything.",
        replace="Only by playing the very tile that it stands for from your rack.",
        locked="Only by that tile from your rack, and until then its set may not be split.",
    )
    wrap: Literal["none", "high", "around"] = _rule(
        "none",
        "Whether 1 may follow the highest number.",
        none="Never: 12 13 1 is no run.",
        high="At the end of a run: 12 13 1, but not 13 1 2.",
        around="Anywhere in a run: 13 1 2 as well.",
    )
    joker_penalty: int = _rule(30, "What a joker on the rack counts.", (0, 1000))
    rack_size: int = _rule(14, "Tiles dealt to each player.", (1, None))
    draw_from_player: bool = _rule(False, "A draw may be a blind pick from another rack.")
    palette: str = _rule("kbor", "The letters of the box's colours, such as bgor.")
    unopened_penalty: int = _rule(0, "If not 0, what a player counts who never opened.", (0, 1000))
    double_jokers: int = _rule(0, "Twist's double jokers.", (0, 4))
    color_jokers: int = _rule(0, "Twist's colour changes.", (0, 4))
    mirror_jokers: int = _rule(0, "Twist's mirror jokers.", (0, 4))
    # The old `colors`, passed on by `dataclasses.replace`, so that a default palette can follow a change of `colors`.
    _colors_before: InitVar[int] = field(default=4, kw_only=True)

    def __post_init__(self, colors_before: int) -> None:
        if isinstance(self.palette, str) and self.palette == _FIRST_COLORS[:colors_before]:
            object.__setattr__(self, "palette", None)
        for name in RULE_FIELDS:
            object.__setattr__(self, name, self._checked(name, getattr(self, name)))
        object.__setattr__(self, "_colors_before", self.colors)
        if (total := sum(self._supply.values())) > MOST_TILES:
            raise RulesError(f"numbers x colors x copies + jokers makes {total} tiles; the most is {MOST_TILES}")
        for name in NOT_WITH_TWIST if self._is_twist else ():
            if name in self._changes:
                raise RulesError(f"the jokers of Twist are not covered together with {name}={getattr(self, name)!r}")

    @classmethod
    def preset(cls, name: str, **changes: Any) -> "Rules":
        """Return the preset called `name` with `changes` applied.

        The presets are classic, xp, sabra, opening21, tournament and twist.
        """
        if not isinstance(name, str) or name.lower() not in PRESETS:
            raise RulesError(f"there is no preset {brief(name)}; choose from {', '.join(PRESETS)}")
        return cls.from_dict(PRESETS[name.lower()] | changes)

    @classmethod
    def from_dict(cls, mapping: Mapping[str, Any]) -> "Rules":
        """Create rules from a `mapping` of fields. Omitted fields have their classic values."""
        if not isinstance(mapping, Mapping):
            raise RulesError(f"rules must be a mapping of fields, not {brief(mapping)}")
        for name in mapping:
            if name not in RULE_FIELDS:
                raise RulesError(f"there is no rule {brief(name)}; the rules are {', '.join(RULE_FIELDS)}")
        return cls(**mapping) if mapping else CLASSIC

    def to_dict(self) -> RulesDict:
        """Return the fields that differ from the classic game."""
        return self._changes.copy()

    @cached_property
    def _changes(self) -> RulesDict:
        values = {name: getattr(self, name) for name in RULE_FIELDS}
        usual = {name: rule.default for name, rule in RULE_FIELDS.items()} | {"palette": _FIRST_COLORS[: self.colors]}
        return cast(RulesDict, {name: value for name, value in values.items() if value != usual[name]})

    def penalty(self, tiles: Iterable[Tile]) -> int:
        """Return the penalty for holding these `tiles` on a rack."""
        return sum([self.joker_penalty if tile.is_joker else tile.number for tile in tiles])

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
        return counts | {joker: count for joker, name in JOKER_RULES.items() if (count := getattr(self, name))}

    @cached_property
    def _is_twist(self) -> bool:
        return not TWIST_JOKERS.isdisjoint(self._supply)

    @cached_property
    def _hash(self) -> int:
        return hash(tuple([getattr(self, name) for name in RULE_FIELDS]))

    def __hash__(self) -> int:  # rules are part of the key of every cached set
        return self._hash

    def __reduce__(self) -> tuple[Callable[..., "Rules"], tuple[Any, ...]]:
        return _unpickled, tuple(self.to_dict().items())


RULE_FIELDS: dict[str, RuleField] = {found.name: found.metadata["rule"] for found in fields(Rules)}


def _palette(value: object, colors: int) -> str:
    if value is None:
        return _FIRST_COLORS[:colors]
    named = [COLOR_BY_LETTER.get(letter, "") for letter in value.lower()] if isinstance(value, str) else [""]
    if "" in named or len(set(named)) < len(named):
        known = ", ".join(f"{letter} {color}" for color, letter in LETTERS.items())
        raise RulesError(f"palette must be different colour letters ({known}), not {brief(value)}")
    if len(named) != colors:
        raise RulesError(f"palette {brief(value)} has {len(named)} letters, but colors is {colors}")
    return "".join(LETTERS[color] for color in named)


@lru_cache(maxsize=64, typed=True)
def _shared(rules: Rules) -> Rules:
    """Intern the rules, so that caches can match them by identity instead of comparing their fields."""
    return rules


@lru_cache(maxsize=64)
def _unpickled(*changes: tuple[str, Any]) -> Rules:
    return _shared(Rules.from_dict(dict(changes)))


def cached_per_rules(function: Callable[[Key, Rules], Value]) -> Callable[[Rules], Callable[[Key], Value]]:
    """Turn `f(key, rules)` into a cached `f(rules)(key)`, so that a loop over a table hashes the rules only once."""
    return lru_cache(maxsize=16)(lambda rules: lru_cache(maxsize=4096)(lambda key: function(key, rules)))


def colors_of(rules: Rules) -> tuple[str, ...]:
    return rules._colors


def supply(rules: Rules) -> Mapping[Tile, int]:
    """How many of each tile the game has: colour by colour in the order of the palette, and then the jokers."""
    return rules._supply


def is_twist(rules: Rules) -> bool:
    return rules._is_twist


def refuse_twist(rules: Rules, what: str) -> None:
    """Raise if the game has a joker of Twist, which `what` does not cover."""
    if rules._is_twist:
        changed = ", ".join(name for name in rules._changes if name in TWIST_RULES)
        raise RulesError(f"Twist ({changed}) is not covered by {what}")


@lru_cache(maxsize=256)
def unlisted_rules(rules: Rules, listed: tuple[str, ...]) -> tuple[str, ...]:
    """The settings that differ from the classic game and are not `listed`, each as `name=value`."""
    changes = {name: value for name, value in rules.to_dict().items() if name not in listed}
    return tuple(f"{'the Twist rule ' * (name in TWIST_RULES)}{name}={value!r}" for name, value in changes.items())


def checked_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise RulesError(f"rules must be a Rules, such as Rules.preset('xp'), not {brief(rules)}")
    return CLASSIC if isinstance(rules, NotGiven) else _shared(rules)


class _RulesNotGiven(NotGiven, Rules):
    """The default for `rules`. The position's own rules then apply, or else the classic ones."""

    def __reduce__(self) -> tuple[Callable[..., Rules], tuple[Any, ...]]:
        return _RulesNotGiven, ()

    def __repr__(self) -> str:
        return "Rules()"


CLASSIC = _shared(Rules())
NOT_GIVEN = _RulesNotGiven()
