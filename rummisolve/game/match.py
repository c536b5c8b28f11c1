"""A series of rounds."""

from collections.abc import Sequence

from ..core.errors import IllegalMoveError, RummiError, brief
from ..core.rules import CLASSIC, Rules, whole_number
from .chance import roll
from .round import Game, read_seed
from .view import Bot

# Totals can hover for ever when, say, nobody can open; a match to a target then ends here.
LONGEST_MATCH = 1000


class Match:
    """Rounds until a total reaches `target`, or for `rounds` rounds, whichever is given and comes first.

    `by="wins"` counts rounds won instead of points. The seats take turns to begin.
    """

    def __init__(
        self,
        players: int = 2,
        *,
        target: int | None = None,
        rounds: int | None = None,
        by: str = "points",
        seed: int | None = None,
        rules: Rules = CLASSIC,
    ) -> None:
        if target is None and rounds is None:
            raise RummiError("a match needs a target, a number of rounds, or both")
        if by not in ("points", "wins"):
            raise RummiError(f"by must be points or wins, not {brief(by)}")
        self._target = None if target is None else whole_number("target", target, 1)
        self._rounds = LONGEST_MATCH if rounds is None else whole_number("rounds", rounds, 1)
        self._by, self._seed = by, read_seed(seed)
        self._players = len(Game(players, seed=self._seed, rules=rules).racks)
        self._rules = rules
        self._games: list[Game] = []

    @property
    def games(self) -> tuple[Game, ...]:
        """The rounds dealt so far."""
        return tuple(self._games)

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's points, or rounds won, from the finished rounds."""
        seats = range(self._players)
        if self._by == "wins":
            return tuple(sum(game.winner == seat for game in self._games) for seat in seats)
        finished = [scores for game in self._games if (scores := game.scores)]
        return tuple(sum(scores[seat] for scores in finished) for seat in seats)

    @property
    def over(self) -> bool:
        reached = self._target is not None and max(self.totals) >= self._target
        return reached or sum(game.over for game in self._games) >= self._rounds

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the highest total, once the match is over."""
        totals = self.totals
        return tuple(seat for seat, total in enumerate(totals) if total == max(totals)) if self.over else ()

    def next_round(self) -> Game:
        """The round in progress or, if that is over, a new deal."""
        if self.over:
            raise IllegalMoveError("the match is over")
        if not self._games or self._games[-1].over:
            number = len(self._games)
            seed = roll(self._seed, "round", number)
            self._games.append(Game(self._players, seed=seed, rules=self._rules, first=number % self._players))
        return self._games[-1]

    def play_out(self, bots: Sequence[Bot]) -> tuple[int, ...]:
        """Let one bot for each seat finish the match. Returns the totals."""
        while not self.over:
            self.next_round().play_out(bots)
        return self.totals
