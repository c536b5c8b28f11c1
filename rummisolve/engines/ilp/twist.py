"""The variables for sets with a joker of Twist: a flow along the arcs of `sets.twist_paths`.

They are added only if such a joker is at hand. Classic sets keep their own variables.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import inf

from ...core.tiles import Tile
from ...sets.twist_paths import Arc, Node
from ..solver.program import Program, Row, Terms, Values
from .twist_legs import Leg


class Flow:
    """A variable for each leg: the number of sets whose path takes it."""

    def __init__(self, program: Program, legs: Sequence[Leg]) -> None:
        self.program, self.legs = program, dict[int, Leg]()
        self.twice: dict[Tile, tuple[int, list[int]]] = {}  # the variable that counts the legs that take a tile twice
        for column, (arc, takes) in zip(self.add(legs), legs, strict=True):
            for tile in takes if len(arc.sides) > 1 else ():
                if takes[tile] > 1:
                    self.twice[tile] = self.twice.get(tile) or (program.add_column(), [])
                    self.twice[tile][1].append(column)

    def add(self, legs: Sequence[Leg], upper: float = inf) -> range:
        self.legs.update(zip(columns := self.program.add_columns(len(legs), upper), legs, strict=True))
        return columns

    def rows(self, part: Iterable[str]) -> Iterator[Row]:
        """Require that a path leaves a node only if it got there, and that it stops only where a set may end."""
        sums: dict[Node | None, Terms] = {}
        for column, (arc, _) in self.legs.items():
            sums.setdefault(arc.head, {})[column] = 1
            sums.setdefault(arc.tail, {})[column] = -1
        for node, terms in sums.items():
            if node and not (node.may_end and -1 not in terms.values()):
                yield terms, 0, inf if node.may_end else 0, (*part, "path", *node_label(node))

    def counts(self, part: Iterable[str]) -> Iterator[Row]:
        for tile, (column, legs) in self.twice.items():
            yield dict.fromkeys(legs, 1) | {column: -1}, 0, 0, (*part, "count_twice", tile)

    def paths(self, values: Values) -> list[list[Arc]]:
        """Take the flow apart into the paths of single sets."""
        leaving: dict[Node | None, list[Arc]] = {}
        for column in sorted(values.keys() & self.legs.keys()):
            leaving.setdefault((arc := self.legs[column].arc).tail, []).extend([arc] * values[column])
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
