"""One step of a move."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NoReturn

from ..core.tiles import Tile, names
from ..sets.melds import Meld


class FrozenDict(dict[int, tuple[Tile, ...]]):
    """Unlike a mapping proxy, it can be hashed and pickled."""

    def _refuse(self, *arguments: Any, **keywords: Any) -> NoReturn:
        raise TypeError("a Step cannot be changed")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


@dataclass(frozen=True)
class Step:
    """A step builds the set `result` from the tiles `from_rack` and `from_table`. `str(step)` says it in words.

    `from_table` maps the index of an old set, from 0, to the tiles taken from it. What no step takes stays put.
    """

    from_rack: tuple[Tile, ...]
    from_table: Mapping[int, tuple[Tile, ...]]
    result: Meld
    _text: str = field(default="", compare=False, repr=False)
    _base: int | None = field(default=None, compare=False, repr=False)  # the old set whose tiles stay where they lie

    def to_dict(self) -> dict[str, Any]:
        """Return the step as plain data, ready for JSON."""
        return {
            "from_rack": names(self.from_rack),
            "from_table": {str(index): names(tiles) for index, tiles in self.from_table.items()},
            "result": names(self.result),
            "text": self._text,
            "base": self._base,
        }

    def __str__(self) -> str:
        return self._text
