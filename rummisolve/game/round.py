"""One round of play."""

import json
import os
import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..advice.checking import check_turn
from ..advice.move import Move
from ..core.documents import decode, parse_json
from ..core.errors import IllegalMoveError, RulesError, RummiError, brief
from ..core.inputs import TableLike
from ..core.melds import Meld
from ..core.rules import CLASSIC, Rules, checked_rules, supply, whole_number
from ..core.tiles import Tile, in_order
from .chance import roll
from .scoring import FEWEST_PLAYERS, MOST_PLAYERS, score_round, winning_seat
from .state import SEED_RANGE, State, read_state, write_state
from .view import Bot, Turn, View


class Game:
    """A round, from the deal to the scores. Seats count from 0, and `first` begins.

    The same seed gives the same deal. An action that is not allowed raises and changes nothing.
    A game knows every tile, so hand a player its `view()`, never the game.
    """

    def __init__(self, players: int = 2, *, seed: int | None = None, rules: Rules = CLASSIC, first: int = 0) -> None:
        players = whole_number("players", players, FEWEST_PLAYERS, MOST_PLAYERS)
        first = whole_number("first", first, 0, players - 1)
        seed, size = read_seed(seed), checked_rules(rules).rack_size
        box = list(Counter(supply(rules)).elements())
        if players * size > len(box):
            raise RulesError(f"{players} players with a rack_size of {size} need more than the game's {len(box)} tiles")
        tiles = tuple(box[index] for index in sorted(range(len(box)), key=lambda index: roll(seed, "deal", index)))
        racks = tuple(in_order(tiles[seat * size : (seat + 1) * size]) for seat in range(players))
        self._state = State(rules, seed, first, racks, tiles[players * size :])

    @property
    def rules(self) -> Rules:
        return self._state.rules

    @property
    def seat(self) -> int:
        """Whose turn it is."""
        return self._state.seat

    @property
    def racks(self) -> tuple[tuple[Tile, ...], ...]:
        return self._state.racks

    @property
    def table(self) -> tuple[Meld, ...]:
        return self._state.table

    @property
    def pool(self) -> tuple[Tile, ...]:
        """The tiles still to be drawn, in that order."""
        return self._state.pool

    @property
    def history(self) -> tuple[Turn, ...]:
        return self._state.history

    @property
    def over(self) -> bool:
        return self._state.over

    @property
    def winner(self) -> int | None:
        """The winning seat, once the round is over."""
        return winning_seat(self.racks, self.rules) if self.over else None

    @property
    def scores(self) -> tuple[int, ...] | None:
        """The scores in seat order, once the round is over."""
        return score_round(self.racks, self.rules) if self.over else None

    def view(self, seat: int | None = None) -> View:
        """What a player may see; by default, the one on turn."""
        seat = self.seat if seat is None else whole_number("seat", seat, 0, len(self.racks) - 1)
        sizes = tuple(map(len, self.racks))
        return View(
            seat, self.racks[seat], self.table, self._state.opened, sizes, len(self.pool), self.history, self.rules
        )

    def play(self, move: Move | TableLike) -> Move:
        """Play a move, or the table as it is to be. Returns the move as the referee saw it."""
        self._require_turn()
        checked = check_turn(self.view().position, move.table if isinstance(move, Move) else move)
        if not checked:
            raise IllegalMoveError("a play needs at least one tile from the rack; draw instead")
        self._end_turn(Turn(self.seat, "play", checked.played), {self.seat: checked.rack}, table=checked.table)
        return checked

    def draw(self, from_seat: int | None = None) -> Tile | None:
        """Draw from the pool or, with `draw_from_player`, blindly from a rack. On an empty pool, pass."""
        self._require_turn()
        seat, pool = self.seat, self.pool
        if from_seat is not None:
            from_seat = self._checked_victim(from_seat)
            rack = self.racks[from_seat]
            at = roll(self._state.seed, "pick", len(self.history)) % len(rack)
            racks = {seat: (*self.racks[seat], rack[at]), from_seat: rack[:at] + rack[at + 1 :]}
            self._end_turn(Turn(seat, "draw", from_seat=from_seat), racks)
            return rack[at]
        if not pool:
            self._end_turn(Turn(seat, "pass"), {})
            return None
        self._end_turn(Turn(seat, "draw"), {seat: (*self.racks[seat], pool[0])}, pool=pool[1:])
        return pool[0]

    def take_turn(self, bot: Bot) -> None:
        """Let a bot take the next turn."""
        self._require_turn()
        answer = bot(self.view())
        if isinstance(answer, Move) and answer:
            self.play(answer)
        elif isinstance(answer, Move) or answer is None:
            self.draw()
        elif type(answer) is int:
            self.draw(answer)
        else:
            raise IllegalMoveError(f"a bot must return a Move, None or a seat to draw from, not {brief(answer)}")

    def play_out(self, bots: Sequence[Bot]) -> tuple[int, ...]:
        """Let one bot for each seat finish the round. Returns the scores."""
        if len(checked_bots(bots)) != len(self.racks):
            raise RummiError(f"{len(self.racks)} seats need {len(self.racks)} bots, not {len(bots)}")
        while not self.over:
            self.take_turn(bots[self.seat])
        return score_round(self.racks, self.rules)

    def to_dict(self) -> dict[str, Any]:
        """The whole state, hidden tiles included, ready for JSON."""
        return write_state(self._state)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Game":
        game = object.__new__(cls)
        game._state = read_state(data)
        return game

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game as JSON. An earlier file is replaced only by a complete one."""
        target = Path(path).resolve()
        draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}")
        try:
            draft.write_text(json.dumps(self.to_dict()) + "\n", encoding="utf-8")
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Game":
        what = f"the saved game {path}"
        return cls.from_dict(parse_json(decode(Path(path).read_bytes(), what), what))

    def __eq__(self, other: object) -> bool:
        return self._state == other._state if isinstance(other, Game) else NotImplemented

    def __repr__(self) -> str:
        status = f"won by seat {self.winner}" if self.over else f"seat {self.seat} to play"
        return f"<Game of {len(self.racks)} players after {len(self.history)} turns, {status}>"

    def _require_turn(self) -> None:
        if self.over:
            raise IllegalMoveError("the round is over")

    def _checked_victim(self, seat: int) -> int:
        if not self.rules.draw_from_player:
            raise IllegalMoveError("drawing from a player needs the rule draw_from_player")
        seat = whole_number("the seat to draw from", seat, 0, len(self.racks) - 1, IllegalMoveError)
        if seat == self.seat:
            raise IllegalMoveError("a player cannot draw from their own rack")
        if not self.pool:
            raise IllegalMoveError("drawing of any kind ends when the pool is empty")
        if len(self.racks[seat]) == 1:
            raise IllegalMoveError(f"the last tile of seat {seat} cannot be taken")
        return seat

    def _end_turn(self, turn: Turn, changed_racks: Mapping[int, Sequence[Tile]], **changes: Any) -> None:
        racks = tuple(
            in_order(changed_racks[seat]) if seat in changed_racks else rack for seat, rack in enumerate(self.racks)
        )
        self._state = replace(self._state, racks=racks, history=(*self.history, turn), **changes)


def read_seed(seed: int | None) -> int:
    return secrets.randbits(53) if seed is None else whole_number("seed", seed, *SEED_RANGE)


def checked_bots(bots: Sequence[Bot]) -> Sequence[Bot]:
    if not isinstance(bots, Sequence) or isinstance(bots, str) or not all(map(callable, bots)):
        raise RummiError(f"bots must be a sequence of callables, such as [bots.greedy, bots.simple]; not {brief(bots)}")
    return bots
