"""The result of an analysis: the player's choices with their chances, and what the figures suppose."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, overload

from ..core.tiles import Tile, names, spell
from ..dicts import AnalysisDict, ChoiceDict, ChoiceKind, Style
from ..explain.english import percent
from ..values.move import Move

_BAR = 10  # characters for a certain win
_TILES_NAMED = 6


class Terms(NamedTuple):
    """The arguments of `analyse` that steer its search."""

    seed: int
    hold: bool = True
    against: Style | None = None


@dataclass(frozen=True)
class Choice:
    """A `move`, which is false for a draw or a pass, and what follows from it.

    `win_chance` is the chance of winning the round, `error` its standard error, and `score` the mean score.
    `next_goes_out` is the chance that the next player can then go out. `opens` has the unseen tiles that a player who
    has opened could lay alone after the move, but not before. `kinds` says why the move is listed.
    """

    move: Move
    win_chance: float
    error: float
    score: float
    next_goes_out: float
    opens: tuple[Tile, ...]
    kinds: tuple[ChoiceKind, ...]

    def to_dict(self) -> ChoiceDict:
        """Return the choice as plain data, ready for JSON."""
        return {
            "move": self.move.to_dict(),
            "win_chance": self.win_chance,
            "error": self.error,
            "score": self.score,
            "next_goes_out": self.next_goes_out,
            "opens": names(self.opens),
            "kinds": list(self.kinds),
        }


@dataclass(frozen=True)
class Analysis(Sequence[Choice]):
    """A sequence of the player's `choices`, best first. Printing it gives a table.

    `reason` argues for the first choice, and `supposes` has a sentence for each thing that the figures rest on.
    """

    choices: tuple[Choice, ...]
    reason: str
    supposes: tuple[str, ...]

    @overload
    def __getitem__(self, index: int) -> Choice: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Choice, ...]: ...
    def __getitem__(self, index: int | slice) -> Choice | tuple[Choice, ...]:
        return self.choices[index]

    def __len__(self) -> int:
        return len(self.choices)

    def to_dict(self) -> AnalysisDict:
        """Return the analysis as plain data, ready for JSON."""
        return {"choices": [choice.to_dict() for choice in self], "reason": self.reason, "supposes": [*self.supposes]}

    def __str__(self) -> str:
        return "\n".join(lines_of(self))


def lines_of(analysis: Analysis, bar: str = "#") -> Iterator[str]:
    """The suppositions, the choices as a table with bars drawn in this character, and the reason."""
    yield from ("This supposes:", *(f"- {line}" for line in analysis.supposes), "")
    yield f"   {'':{_BAR + 11}} {'mean':>5} {'next can':>8}"
    yield f"   {'wins':>4} {'error':>5} {'':{_BAR}} {'score':>5} {'go out':>8}  choice"
    for number, choice in enumerate(analysis, 1):
        wins, error, out = (percent(share, 0) for share in (choice.win_chance, choice.error, choice.next_goes_out))
        drawn = bar * round(_BAR * choice.win_chance)
        figures = f"{number:2} {wins:>4} {error:>5} {drawn:{_BAR}} {round(choice.score):+5} {out:>8}  "
        title, *kinds = (f"lay {spell(choice.move.played)}",) * bool(choice.move) + choice.kinds
        yield figures + title + f" ({', '.join(kinds)})" * bool(kinds)
        if choice.opens and choice.move.rack:
            yield f"{'':{len(figures)}}lets others lay {_a_few(choice.opens)}"
    yield from ("", analysis.reason)


def _a_few(tiles: Sequence[Tile]) -> str:
    if len(tiles) <= _TILES_NAMED + 1:
        return spell(tiles)
    return f"{spell(tiles[:_TILES_NAMED])} and {len(tiles) - _TILES_NAMED} more"
