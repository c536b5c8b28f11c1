"""A proof that a move is the best."""

import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from types import ModuleType
from typing import Any, NoReturn, cast

from ..core.deadline import DEFAULT_TIME_LIMIT, Deadline, OutOfTimeError, start_clock
from ..core.errors import RummiError, SolverError, brief
from ..core.formats import PROOF_VERSION
from ..core.goals import ABOUT_THE_TABLE, GoalsLike, RankedGoal, goal_data, goal_text, kind_of
from ..core.options import SolveOptions
from ..core.rules import refuse_twist
from ..core.tiles import names, spell
from ..dicts import ProofDict
from ..engines.arranging import initial_meld_among
from ..engines.interface import SolveRequest
from ..engines.solver.program import GaveUpError
from ..questions.arguments import read_request
from ..questions.solving import best_move
from ..referee.clauses import ProposedTurn
from ..sets.melds import Meld
from ..sets.situation import binds_jokers, may_touch_table
from ..sets.tables import table_data
from ..values.move import Move, knows_rack, score_of
from .verifier import MOST_BYTES, MOST_DEPTH, Box, Claim


@dataclass(frozen=True)
class Proof:
    """A certificate that no move beats `move`. `verify` checks its `to_dict()`."""

    move: Move
    _json: str = field(repr=False)

    def to_dict(self) -> ProofDict:
        """Return the proof as plain data, ready for JSON."""
        return cast(ProofDict, json.loads(self._json))


def prove(
    move: Move, *, goals: GoalsLike = ("tiles", "points"), time_limit: float | None = DEFAULT_TIME_LIMIT
) -> Proof:
    """Return a proof that no move beats `move` on the `goals`, which must depend only on the tiles played.

    Raises `RummiError` if a better move exists, and names it; or if the move is the best only because of the joker
    rule or `play_on`, which a proof cannot show. Raises `SolverError` if `time_limit` is reached.
    """
    if not isinstance(move, Move):
        raise RummiError(f"prove takes a Move, as solve or check_move returns it; not {brief(move)}")
    if not knows_rack(move):
        raise RummiError("this move was checked without its rack, so nothing can be proven about it")
    return proof_of(move, read_request(move.position, SolveOptions(goals)), start_clock(time_limit))


def proof_of(move: Move, request: SolveRequest, deadline: Deadline) -> Proof:
    refuse_twist(request.position.rules, "proofs")
    check_goals(request.goals)
    search = deadline.loading(_search)
    refuse_if_beaten = cache(partial(_refuse_if_beaten, move, request, deadline))  # one solve is enough
    with deadline.or_error("the proof was not found"):
        data = _statement(move, request.goals, deadline)
        if score_of(move, request.goals) < (0,) * len(request.goals):
            refuse_if_beaten()
        claim, steps, depth = Claim(data), data["steps"], len(request.goals)
        try:
            for step in search.steps_of(claim, deadline):
                if "split" in step:
                    refuse_if_beaten()  # the engine finds a better move sooner
                steps.append(step)
                if (depth := depth + (1 if "split" in step else -1)) > MOST_DEPTH or len(steps) > claim.most_steps:
                    raise GaveUpError("it would be too large to check")
        except search.BetterTurnError:
            refuse_if_beaten()
            _refuse_for_the_rules(move)
        except GaveUpError as error:
            raise SolverError(f"no proof was found: {error}") from None
    if len(text := json.dumps(data)) >= MOST_BYTES - 2:  # room for a line break
        raise SolverError("no proof was found: it would be too large to check")
    return Proof(move, text)


def check_goals(goals: Sequence[RankedGoal]) -> None:
    for goal in goals:
        if kind_of(goal) in ABOUT_THE_TABLE:
            raise RummiError(f"a proof covers only goals that depend on the tiles played, and {goal!r} does not")


def _search() -> ModuleType:
    from . import search  # OR-Tools is slow to import

    return search


def _refuse_if_beaten(move: Move, request: SolveRequest, deadline: Deadline) -> None:
    best = best_move(request, deadline)
    if (better := score_of(best, request.goals)) > (own := score_of(move, request.goals)):
        name = f"playing {spell(best.played)} ({' | '.join(map(str, best.table))})" if best else "drawing"
        goal, theirs, ours = next(
            found for found in zip(request.goals, better, own, strict=True) if found[1] != found[2]
        )
        raise RummiError(f"the move is not the best: {name} scores {theirs} on {goal_text(goal)}, against its {ours}")
    if not best.optimal:
        raise OutOfTimeError


def _refuse_for_the_rules(move: Move) -> NoReturn:
    position, rules = move.position, move.position.rules
    relaxed = [f"joker_rule={rules.joker_rule!r}"] * binds_jokers(position)
    relaxed += ["the initial meld under play_on"] * (rules.play_on and not position.opened)
    if not relaxed:
        raise SolverError(f"the engine and the proof disagree on the best move in {position.to_dict()}")
    raise RummiError(
        f"this cannot be proven: a better move exists without {' and '.join(relaxed)}, which proofs ignore"
    )


def _statement(move: Move, goals: Sequence[RankedGoal], deadline: Deadline) -> dict[str, Any]:
    """Return the proof without its steps: the claim, and what the verifier needs to see that the move is legal."""
    position, table = move.position, move.table
    if move and not may_touch_table(position):
        table = position.table + tuple(ProposedTurn(position, table, lambda _: (), {}, deadline).added or ())
    data: dict[str, Any] = {
        "version": PROOF_VERSION,
        "position": position.to_dict(),
        "table": table_data(table),
        "goals": [*map(goal_data, goals)],
    }
    if move and not position.opened and position.rules.play_on:
        data["opening"] = table_data(initial_meld_among(move.played, position.rules, deadline) or ())
    if move and may_touch_table(position) and binds_jokers(position):
        data |= _joker_story(move, data, deadline)
    return data | {"steps": []}


def _joker_story(move: Move, data: dict[str, Any], deadline: Deadline) -> dict[str, Any]:
    """Find faces for the old sets, and new sets to hold the locked ones, with which the verifier accepts the move."""
    box, played = Box(data["position"]["rules"]), Counter(names(move.played))
    # The verifier lists a group's faces in the order of the palette.
    faces_after = [
        next(faces for faces in box.readings(tiles) if {*faces} == {*names(meld.faces)} and _starts_alike(faces, meld))
        for tiles, meld in zip(data["table"], move.table, strict=True)
    ]
    after, old = [*zip(data["table"], faces_after, strict=True)], data["position"]["table"]
    bound = [index for index, tiles in enumerate(old) if "j" in tiles]

    def extended(told: list[Any]) -> list[Any] | None:
        if len(told) == len(bound):
            return told
        tiles = old[bound[len(told)]]
        for faces in box.readings(tiles):
            hosts = [index for index, host in enumerate(faces_after) if {*faces} <= {*host}]
            for home in [*hosts, None] if box.rules["joker_rule"] == "locked" else [None]:
                deadline.remaining()
                with suppress(ValueError):
                    box.check_jokers(more := [*told, (tiles, faces, home)], after, played)
                    if found := extended(more):
                        return found
        return None

    if (found := extended([])) is None:
        raise SolverError(f"the verifier and the referee disagree on the jokers in {move.to_dict()}")
    story = dict(zip(bound, found, strict=True))
    rows = [story.get(index) or (tiles, next(iter(box.readings(tiles))), None) for index, tiles in enumerate(old)]
    return {"faces_before": [row[1] for row in rows], "faces_after": faces_after, "homes": [row[2] for row in rows]}


def _starts_alike(faces: Sequence[str], meld: Meld) -> bool:
    return not meld.is_run or faces[0] == str(meld.faces[0])
