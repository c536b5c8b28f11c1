"""The variables for sets with a joker of Twist: a flow along the arcs of `sets.twist_paths`.

They are added only if such a joker is at hand. Classic sets keep their own variables.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from math import inf
from typing import Literal, NamedTuple, TypeAlias

from ...core.deadline import Deadline
from ...core.rules import Rules, supply
from ...core.tiles import CHANGE, DOUBLE, JOKER, JOKER_NOUNS, MIRROR, Tile, count_of
from ...sets.twist_paths import Arc, Node, arcs_at
from ..solver.program import Program, Row, Terms, Values

Purpose: TypeAlias = Literal["solving", "tidying", "editing"]  # only in the first are sets of the same tiles as good


class Step(NamedTuple):
    """An arc, with the tiles that one unit of flow along it uses."""

    arc: Arc
    takes: Mapping[Tile, int]


def step_of(arc: Arc) -> Step:
    return Step(arc, count_of(arc.tiles))


class _Network:
    """The steps that need no more jokers of Twist than a turn has at hand.

    The *jokers used* by a path are one number, with a digit each for plain jokers, doubles and colour changes. The
    numbers that a node can have are the bits of an int, so that a step is a shift.
    """

    def __init__(self, rules: Rules, purpose: Purpose, jokers: tuple[int, ...]) -> None:
        self.rules, self.purpose, self.most = rules, purpose, dict(zip(JOKER_NOUNS, jokers, strict=True))
        plain, doubles, changes = (range(self.most[joker] + 1) for joker in (JOKER, DOUBLE, CHANGE))
        self.units = {DOUBLE: (unit := 2 * len(plain)), CHANGE: 2 * unit * len(doubles)}  # with room for a carry
        uses = product(plain, doubles, changes)
        self.affordable = sum(1 << j + jd * unit + jc * self.units[CHANGE] for j, jd, jc in uses)
        self._at: dict[int, list[tuple[Node | None, Node | None, int, int, Step]]] = {}

    def at(self, number: int) -> list[tuple[Node | None, Node | None, int, int, Step]]:
        """Each step with its ends, the `_copies` that it takes, and the jokers of Twist that it uses."""
        if number not in self._at:
            self._at[number] = [
                (
                    step.arc.tail,
                    step.arc.head,
                    copies,
                    doubles * self.units[DOUBLE] + changes * self.units[CHANGE],
                    step,
                )
                for step, copies, (doubles, changes, mirrors) in _steps_at(
                    number, self.rules, self.purpose == "editing"
                )
                if doubles <= self.most[DOUBLE]
                and changes <= self.most[CHANGE]
                and mirrors <= self.most[MIRROR]
                and (self.purpose != "solving" or not self._could_end_with_it(step.arc))
            ]
        return self._at[number]

    def _could_end_with_it(self, arc: Arc) -> bool:
        """Whether a joker begins a run that has room for it at the end. A run of more than five pieces splits."""
        if arc.tail or not arc.head or len(arc.sides) > 1 or not arc.sides[0][0].tile.is_joker:
            return False
        return arc.head.number + 4 + self.most[DOUBLE] <= self.rules.numbers


_network = lru_cache(maxsize=256)(_Network)


@lru_cache(maxsize=512)
def _steps_at(number: int, rules: Rules, is_editable: bool) -> list[tuple[Step, int, list[int]]]:
    """Each step, with its `_copies` and its jokers of Twist. A user's constraints need classic runs to be no paths."""
    steps = map(step_of, arcs_at(number, rules, only_twisted=is_editable))
    kinds = DOUBLE, CHANGE, MIRROR
    return [(step, _copies(step.takes, rules), [step.takes.get(kind, 0) for kind in kinds]) for step in steps]


@lru_cache(maxsize=16)
def _first_bits(rules: Rules) -> dict[Tile, int]:
    return {tile: 1 << 2 * at for at, tile in enumerate(supply(rules)) if not tile.is_joker}


def _copies(counts: Mapping[Tile, int], rules: Rules) -> int:
    """A bit for the first copy of each number tile, and one for the second."""
    bits = _first_bits(rules)
    return sum([bits[tile] * (1 if count == 1 else 3) for tile, count in counts.items() if tile in bits])


def usable_steps(at_hand: Mapping[Tile, int], rules: Rules, purpose: Purpose, deadline: Deadline) -> list[Step]:
    """Return the steps that lie on some path for which enough jokers are at hand, lowest first.

    A step takes a plain joker in place of each tile that cannot be there, which makes the relaxation tighter.
    """
    network = _network(rules, purpose, tuple([at_hand.get(joker, 0) for joker in JOKER_NOUNS]))
    missing, jokers, affordable = ~_copies(at_hand, rules), network.most[JOKER], network.affordable
    used: dict[Node | None, int] = {None: 1}
    reached = []
    for number in range(1, rules.numbers + 1):
        deadline.remaining()
        for tail, head, copies, uses, step in network.at(number):
            lacking = (copies & missing).bit_count()
            if lacking <= jokers and (after := used.get(tail, 0) << uses + lacking & affordable):
                reached.append((tail, head, after, uses, lacking, step))
                if head:
                    used[head] = used.get(head, 0) | after
    allowed = {node: affordable if node is None or node.may_end else 0 for node in used}
    found, left, ended = list[Step](), set[Node | None](), set[object]()
    for tail, head, after, uses, lacking, step in reversed(reached):
        # A colour change at the end of a run leads to any colour, and one of those steps is enough.
        key = (tail, head.number, *step.takes.items()) if uses and head and head not in left else None
        if (after := after & allowed[head]) and (key is None or key not in ended):
            ended.add(key)
            allowed[tail] |= after >> uses + lacking
            left.add(tail)
            if lacking:
                held = {tile: min(count, at_hand[tile]) for tile, count in step.takes.items() if tile in at_hand}
                step = Step(step.arc, held | {JOKER: lacking})
            found.append(step)
    return found[::-1]


class Flow:
    """A variable for each step: the number of sets whose path takes it."""

    def __init__(self, program: Program, steps: Sequence[Step]) -> None:
        self.program, self.steps = program, dict[int, Step]()
        self.twice: dict[Tile, tuple[int, list[int]]] = {}  # the variable that counts the steps that take a tile twice
        for column, (arc, takes) in zip(self.add(steps), steps, strict=True):
            for tile in takes if len(arc.sides) > 1 else ():
                if takes[tile] > 1:
                    self.twice[tile] = self.twice.get(tile) or (program.add_column(), [])
                    self.twice[tile][1].append(column)

    def add(self, steps: Sequence[Step], upper: float = inf) -> range:
        self.steps.update(zip(columns := self.program.add_columns(len(steps), upper), steps, strict=True))
        return columns

    def rows(self, part: Iterable[str]) -> Iterator[Row]:
        """Require that a path leaves a node only if it got there, and that it stops only where a set may end."""
        sums: dict[Node | None, Terms] = {}
        for column, (arc, _) in self.steps.items():
            sums.setdefault(arc.head, {})[column] = 1
            sums.setdefault(arc.tail, {})[column] = -1
        for node, terms in sums.items():
            if node and not (node.may_end and -1 not in terms.values()):
                yield terms, 0, inf if node.may_end else 0, (*part, "path", *node_label(node))

    def counts(self, part: Iterable[str]) -> Iterator[Row]:
        for tile, (column, steps) in self.twice.items():
            yield dict.fromkeys(steps, 1) | {column: -1}, 0, 0, (*part, "count_twice", tile)

    def paths(self, values: Values) -> list[list[Arc]]:
        """Take the flow apart into the paths of single sets."""
        leaving: dict[Node | None, list[Arc]] = {}
        for column in sorted(values.keys() & self.steps.keys()):
            leaving.setdefault((arc := self.steps[column].arc).tail, []).extend([arc] * values[column])
        paths = [[arc] for arc in leaving.pop(None, ())]
        for path in paths:
            while onward := leaving.get(path[-1].head):
                path.append(onward.pop())
        return paths


def node_label(node: Node) -> tuple[object, ...]:
    state = f"after{node.pieces}{'_plain' * node.is_plain}"
    mirrored = {None: "mirrored", 0: "left_ahead", 1: "right_ahead"}[node.ahead]
    return f"{node.color}{node.number}", mirrored if node.pieces is None else state


def arc_label(arc: Arc) -> tuple[object, ...]:
    shown = [[word for slot in side for word in (slot.tile, *slot.faces * slot.tile.is_joker)] for side in arc.sides]
    pieces = (*shown[0], "jm", *shown[1]) if shown[1:] else shown[0]
    if arc.head is None:
        return "group", *pieces
    return *(("from", *node_label(arc.tail)) if arc.tail else ("begin",)), "lay", *pieces, "to", *node_label(arc.head)
