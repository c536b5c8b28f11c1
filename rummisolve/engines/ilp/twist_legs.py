"""Which arcs of `sets.twist_paths` a turn can use. A *leg* is an arc with the tiles that it takes."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple, TypeAlias

from ...core.deadline import Deadline
from ...core.rules import Rules, supply
from ...core.tiles import CHANGE, DOUBLE, JOKER, JOKER_NOUNS, MIRROR, Tile, count_of
from ...sets.twist_paths import Arc, Node, arcs_at

# Solving needs only one of the ways to lay the same tiles. Tidying and a user's constraints tell them apart.
Purpose: TypeAlias = Literal["solving", "tidying", "editing"]
# A leg after its tail and head, the `_copies` that it takes, and the jokers of Twist that it uses.
_Entry: TypeAlias = tuple[Node | None, Node | None, int, int, "Leg"]


class Leg(NamedTuple):
    """An arc, with the tiles that one unit of flow along it uses."""

    arc: Arc
    takes: Mapping[Tile, int]


def leg_of(arc: Arc) -> Leg:
    return Leg(arc, count_of(arc.tiles))


class _Network:
    """The legs that need no more jokers of Twist than a turn has at hand.

    The *jokers used* by a path are one number, with a digit each for plain jokers, doubles and colour changes. The
    numbers that a node can have are the bits of an int, so that a leg is a shift.
    """

    def __init__(self, rules: Rules, purpose: Purpose, jokers: tuple[int, ...]) -> None:
        self.rules, self.purpose, self.most = rules, purpose, dict(zip(JOKER_NOUNS, jokers, strict=True))
        plain, doubles, changes = (range(self.most[joker] + 1) for joker in (JOKER, DOUBLE, CHANGE))
        self.units = {DOUBLE: (unit := 2 * len(plain)), CHANGE: 2 * unit * len(doubles)}  # with room for a carry
        uses = product(plain, doubles, changes)
        self.affordable = sum(1 << j + jd * unit + jc * self.units[CHANGE] for j, jd, jc in uses)
        self._at: dict[int, list[_Entry]] = {}

    def at(self, number: int) -> list[_Entry]:
        if number not in self._at:
            self._at[number] = list(self._entries(number))
        return self._at[number]

    def _entries(self, number: int) -> Iterator[_Entry]:
        for leg, copies, (doubles, changes, mirrors) in _legs_at(number, self.rules, self.purpose == "editing"):
            is_at_hand = doubles <= self.most[DOUBLE] and changes <= self.most[CHANGE] and mirrors <= self.most[MIRROR]
            if is_at_hand and not (self.purpose == "solving" and self._could_end_with_it(leg.arc)):
                uses = doubles * self.units[DOUBLE] + changes * self.units[CHANGE]
                yield leg.arc.tail, leg.arc.head, copies, uses, leg

    def _could_end_with_it(self, arc: Arc) -> bool:
        """Whether a joker begins a run that has room for it at the end. A run of more than five pieces splits."""
        if arc.tail or not arc.head or len(arc.sides) > 1 or not arc.sides[0][0].tile.is_joker:
            return False
        return arc.head.number + 4 + self.most[DOUBLE] <= self.rules.numbers


_network = lru_cache(maxsize=256)(_Network)


@lru_cache(maxsize=512)
def _legs_at(number: int, rules: Rules, is_editable: bool) -> list[tuple[Leg, int, list[int]]]:
    """Each leg, with its `_copies` and its jokers of Twist. A user's constraints need classic runs to be no paths."""
    legs = map(leg_of, arcs_at(number, rules, rules.double_jokers, only_twisted=is_editable))
    kinds = DOUBLE, CHANGE, MIRROR
    return [(leg, _copies(leg.takes, rules), [leg.takes.get(kind, 0) for kind in kinds]) for leg in legs]


@lru_cache(maxsize=16)
def _first_bits(rules: Rules) -> dict[Tile, int]:
    return {tile: 1 << 2 * at for at, tile in enumerate(supply(rules)) if not tile.is_joker}


def _copies(counts: Mapping[Tile, int], rules: Rules) -> int:
    """A bit for the first copy of each number tile, and one for the second."""
    bits = _first_bits(rules)
    return sum([bits[tile] * (1 if count == 1 else 3) for tile, count in counts.items() if tile in bits])


def usable_legs(at_hand: Mapping[Tile, int], rules: Rules, purpose: Purpose, deadline: Deadline) -> list[Leg]:
    """Return the legs that lie on some path for which enough jokers are at hand, lowest first.

    A leg takes a plain joker in place of each tile that cannot be there, which makes the relaxation tighter.
    """
    network = _network(rules, purpose, tuple([at_hand.get(joker, 0) for joker in JOKER_NOUNS]))
    missing, jokers, affordable = ~_copies(at_hand, rules), network.most[JOKER], network.affordable
    used: dict[Node | None, int] = {None: 1}
    reached = []
    for number in range(1, rules.numbers + 1):
        deadline.remaining()
        for tail, head, copies, uses, leg in network.at(number):
            lacking = (copies & missing).bit_count()
            if lacking <= jokers and (after := used.get(tail, 0) << uses + lacking & affordable):
                reached.append((tail, head, after, uses, lacking, leg))
                if head:
                    used[head] = used.get(head, 0) | after
    allowed = {node: affordable if node is None or node.may_end else 0 for node in used}
    found, left, ended = list[Leg](), set[Node | None](), set[object]()
    for tail, head, after, uses, lacking, leg in reversed(reached):
        # A colour change at the end of a run leads to any colour, and one of those legs is enough.
        key = (tail, head.number, *leg.takes.items()) if uses and head and head not in left else None
        if (after := after & allowed[head]) and (key is None or key not in ended):
            ended.add(key)
            allowed[tail] |= after >> uses + lacking
            left.add(tail)
            if lacking:
                held = {tile: min(count, at_hand[tile]) for tile, count in leg.takes.items() if tile in at_hand}
                leg = Leg(leg.arc, held | {JOKER: lacking})
            found.append(leg)
    return found[::-1]
