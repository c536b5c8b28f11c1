"""A small backtracking search that picks one option for each item, within shared limits, at the least cost.

It is used to match the old table with the new one, and never to choose a move.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Generic, NamedTuple, TypeVar

from ..core.deadline import Deadline

T = TypeVar("T")

# The options to try on one connected component before settling for the best complete assignment so far. Only tables
# with very many copies of each tile come near this limit.
PATIENCE = 5000
_COST, _ENTRY = attrgetter("cost"), attrgetter("entry_cost")


class Option(NamedTuple, Generic[T]):
    outcome: T
    cost: int = 0
    uses: tuple[Hashable, ...] = ()  # the limited resources of which it takes one unit each
    assumes: tuple[tuple[Hashable, Hashable], ...] = ()  # (question, answer) pairs: chosen options must agree
    entry_cost: int = 0  # paid only by the first option to make these assumptions


def min_cost_assignment(
    items: Sequence[Sequence[Option[T]]], limits: Mapping[Hashable, int], deadline: Deadline
) -> list[T] | None:
    """Return the chosen outcome for each item, or None if there is no assignment. A limit that is not given is 1.

    Ties go to the earlier options. At the deadline, the best assignment found so far is returned.
    """
    if all(items):  # usually the cheapest options do not compete
        cheapest = [min(options, key=_COST) for options in items]
        keys = _keys(cheapest)
        if len(set(keys)) == len(keys) and 0 not in map(limits.get, keys) and not any(map(_ENTRY, cheapest)):
            return [option.outcome for option in cheapest]
    outcomes: dict[int, T] = {}
    for component in _connected([_keys(options) for options in items]):
        found = _Search([items[index] for index in component], limits).run(deadline)
        if found is None:
            return None
        outcomes.update(zip(component, found, strict=True))
    return [outcomes[index] for index in range(len(items))]


def _connected(keys_of_items: Sequence[Iterable[Hashable]]) -> list[list[int]]:
    """Return the connected components, as lists of indices, where items that share a key are connected."""
    leaders = list(range(len(keys_of_items)))

    def leader(index: int) -> int:
        while leaders[index] != index:
            leaders[index] = leaders[leaders[index]]
            index = leaders[index]
        return index

    first_with: dict[Hashable, int] = {}
    for index, keys in enumerate(keys_of_items):
        for key in keys:
            if (first := first_with.setdefault(key, index)) != index:
                leaders[leader(first)] = index
    components: dict[int, list[int]] = {}
    for index in range(len(leaders)):
        components.setdefault(leader(index), []).append(index)
    return list(components.values())


def _keys(options: Sequence[Option[T]]) -> list[Hashable]:
    return [key for option in options for key in (*option.uses, *dict(option.assumes))]


class _Search(Generic[T]):
    def __init__(self, items: Sequence[Sequence[Option[T]]], limits: Mapping[Hashable, int]) -> None:
        self.items, self.limits = items, limits
        self.used: Counter[Hashable] = Counter()
        self.answers: dict[Hashable, Hashable] = {}
        self.last_needed = {key: depth for depth, options in enumerate(items) for key in _keys(options)}
        self.reached: dict[Hashable, int] = {}

    def run(self, deadline: Deadline) -> list[T] | None:
        """Search depth first, with an explicit stack, since the number of items may exceed the recursion limit."""
        best, least, tries, backtracked = None, float("inf"), 0, False
        path: list[T] = []
        stack = [self._try_options(0, 0)]
        while stack and least and (best is None or tries < PATIENCE):
            if backtracked and deadline.passed:
                if best is not None:
                    break
                deadline.remaining()
            tries += best is not None
            depth = len(stack)
            if (taken := next(stack[-1], None)) is None:
                stack.pop()
                backtracked = True
                continue
            outcome, total = taken
            path[depth - 1 :] = [outcome]
            if total >= least:
                continue
            if depth == len(self.items):
                best, least = list(path), total
            elif not (backtracked and self._been_here(depth, total)):
                stack.append(self._try_options(depth, total))
        return best

    def _try_options(self, depth: int, total: int) -> Iterator[tuple[T, int]]:
        """Apply each feasible option in turn, yield its outcome and the total cost, and undo it when resumed."""
        for option in sorted(self.items[depth], key=self._price):
            if any(self.answers.get(question, answer) != answer for question, answer in option.assumes):
                continue
            price = self._price(option)
            fresh = {question: answer for question, answer in option.assumes if question not in self.answers}
            self.answers.update(fresh)
            self.used.update(option.uses)
            if all(self.used[key] <= self.limits.get(key, 1) for key in option.uses):
                yield option.outcome, total + price
            for key in option.uses:
                self.used[key] -= 1
                if not self.used[key]:
                    del self.used[key]
            for question in fresh:
                del self.answers[question]

    def _price(self, option: Option[T]) -> int:
        if option.entry_cost and any(question not in self.answers for question, _ in option.assumes):
            return option.cost + option.entry_cost
        return option.cost

    def _been_here(self, depth: int, total: int) -> bool:
        """Whether the search has reached an equivalent state before, at no higher cost. Record the state if not."""
        facts = (*self.used.items(), *self.answers.items())
        state = depth, frozenset([fact for fact in facts if self.last_needed[fact[0]] >= depth])
        if self.reached.get(state, total + 1) <= total:
            return True
        self.reached[state] = total
        return False
