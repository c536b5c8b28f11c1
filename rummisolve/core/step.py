"""One step of a move."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NoReturn

from .melds import Meld
from .tiles import Tile, names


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
    """Builds one set. What no step takes stays where it is. `str(step)` says it in words."""

    from_rack: tuple[Tile, ...]
    from_table: Mapping[int, tuple[Tile, ...]]
    """The index of an old table set (from 0; the words count from 1) -> the tiles taken from it."""
    result: Meld
    _text: str = field(default="", compare=False, repr=False)
    _base: int | None = field(default=None, compare=False, repr=False)  # the old set whose tiles stay where they lie

    def to_dict(self) -> dict[str, Any]:
        return {
            "from_rack": names(self.from_rack),
            "from_table": {str(index): names(tiles) for index, tiles in self.from_table.items()},
            "result": names(self.result),
            "text": self._text,
            "base": self._base,
        }

    def __str__(self) -> str:
        return self._text
