"""The methods of `Engine`, implemented with the integer program."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from math import inf

from ...core.deadline import Deadline, OutOfTimeError
from ...core.goals import score_if_no_play
from ...core.rules import TWIST_RULES, is_twist
from ...core.tiles import JOKER, Tile, count_of
from ...matching.facing import legal_as_shown
from ...matching.pairing import count_moved
from ...matching.set_matching import Matcher
from ...sets.jokers import is_twisted
from ...sets.situation import Situation, tiles_in
from ..interface import Engine, EngineResult, SolveRequest, Solvers, going_out, with_whole_rack
from ..solver.k_best import Box, Score, k_best
from ..solver.program import Bounds, rows_holding
from .candidates import catalog_for
from .objectives import objective, stray_jokers
from .turn_program import program_for

_NO_MOVE, _OUT_OF_TIME = EngineResult(None, True, "reduction"), EngineResult(None, False, "time_limit")
_SHARE_FOR_TIDYING = 0.25
_FEW_MOVED = 4  # up to this `max_moved`, so few shapes remain that the program is solved directly


def best(request: SolveRequest, deadline: Deadline) -> EngineResult:
    """Solve without successors, which enlarge the program, and add them only if that turn moves too many tiles."""
    if is_twist(request.position.rules):
        return _tidied(request, _solve(request, deadline), deadline)
    if not request.counts_moved or (request.max_moved is not None and request.max_moved <= _FEW_MOVED):
        return _solve(request, deadline)
    goals, most_moved = request.goals, inf if request.max_moved is None else request.max_moved
    others = tuple(goal for goal in goals if goal != "unmoved")
    first = _solve(request._replace(goals=others or ("tiles",), max_moved=None), deadline)
    bound = inf if goals[0] == "unmoved" else first.score[0] if first.proven and first.score else first.bound
    if first.sets is None:
        return first._replace(bound=bound)
    if count_moved(request.table, first.sets) > most_moved:
        limited = _solve(request, deadline)
        return limited._replace(bound=min(bound, limited.bound), nodes=first.nodes + limited.nodes)
    first = first._replace(bound=bound)
    return fewest_moved(request, first, deadline) if "unmoved" in goals else first


def _tidied(request: SolveRequest, result: EngineResult, deadline: Deadline) -> EngineResult:
    """Look for a way to lay the same tiles that moves fewer. Under Twist this takes the place of the table's goals."""
    if result.sets is None or not (moved := count_moved(request.table, result.sets)):
        return result
    played = request.played_for(result.sets)
    most_moved = None if is_twisted([*played, *tiles_in(request.table)]) else moved - 1
    same_tiles = request._replace(goals=("unmoved",), min_played=played, max_played=played, max_moved=most_moved)
    found = _solve(same_tiles, deadline.share(_SHARE_FOR_TIDYING))
    if found.sets is None or count_moved(request.table, found.sets) >= moved:
        return result
    return result._replace(sets=found.sets, new_indices=found.new_indices, opening=found.opening)


def fewest_moved(request: SolveRequest, first: EngineResult, deadline: Deadline) -> EngineResult:
    """Improve on `first`, which is optimal on all goals but "unmoved", so only a turn that moves fewer can beat it."""
    moved, rank = count_moved(request.table, first.sets or ()), request.goals.index("unmoved")
    score = (*first.score[:rank], score_if_no_play("unmoved", request.table) - moved, *first.score[rank:])
    first = first._replace(score=score[: len(request.goals)])
    if not moved or not first.proven:
        return first
    better = _holding(request._replace(max_moved=moved - 1), first.score[:rank], deadline)
    found = first._replace(proven=better.proven) if better.sets is None else better
    return found._replace(bound=first.bound if rank else better.bound, nodes=first.nodes + better.nodes)


def _holding(request: SolveRequest, held: tuple[float, ...], deadline: Deadline) -> EngineResult:
    """Solve with the first goals fixed at `held`. Try without "intact" first: it is costly, and usually met anyway."""
    if "intact" not in request.goals[: len(held)]:
        return _solve(request, deadline, held)
    at, goals = request.goals.index("intact"), request.goals
    relaxed = request._replace(goals=goals[:at] + goals[at + 1 :], breaks_no_set=False)
    found = _solve(relaxed, deadline, held[:at] + held[at + 1 :])
    if found.sets is None:
        return found
    played = request.played_for(found.sets)
    turn = [*played.elements()], dict[int, int](), deadline.for_finishing()
    matches = Matcher(request.position, legal_as_shown(request.position, found.sets, *turn), *turn).matches()
    if sum([match.intact for match in matches]) == held[at]:
        return found._replace(score=(*found.score[:at], held[at], *found.score[at:]))
    exact = _solve(request, deadline, held)
    return exact._replace(nodes=found.nodes + exact.nodes)


def ranked(request: SolveRequest, deadline: Deadline) -> Iterator[EngineResult]:
    """The best turn for each distinct choice of rack tiles, best first."""
    without_successors = request._replace(goals=("tiles",), max_moved=None) if request.counts_moved else request
    if (turn := program_for(without_successors, deadline)) is None:
        return
    search, columns = turn.search(), turn.variables.played

    def solve(box: Box[Tile]) -> tuple[Score, Mapping[Tile, int], EngineResult] | None:
        if request.counts_moved:
            min_played, max_played = ({tile: span[end] for tile, span in box.items() if span[end]} for end in (0, 1))
            result = best(request._replace(min_played=min_played, max_played=max_played), deadline)
        else:
            result = turn.result(search.best({columns[tile]: span for tile, span in box.items()}))
        if not result.proven:
            raise OutOfTimeError
        if result.sets is None:
            return None
        return result.score, request.played_for(result.sets), result

    def ceiling(box: Box[Tile]) -> Score:
        return tuple([request.ceiling(goal, box) for goal in request.goals])

    whole = {tile: (request.min_played.get(tile, 0), request.max_played[tile]) for tile in columns}
    for result in k_best(whole, solve, ceiling):
        yield _tidied(request, result, deadline) if is_twist(request.position.rules) else result


def gains(request: SolveRequest, draws: Collection[Tile], deadline: Deadline) -> tuple[int, dict[Tile, int]]:
    """Build one program with every draw on the rack, and change its bounds to admit the draws one at a time."""
    if is_twist(request.position.rules):
        return _gains_one_by_one(request._replace(goals=("tiles",)), draws, deadline)
    rack = Counter(request.max_played)
    with_draws = request._replace(goals=("tiles",), max_played=rack + Counter(list(draws)))
    if (turn := program_for(with_draws, deadline)) is None:
        return 0, {}
    search, columns = turn.search(), turn.variables.played

    def most_tiles(bounds: Bounds, above: int) -> int:
        values = search.proven_best(bounds, above).values
        return turn.score(values)[0] if values else above

    own: Bounds = {column: (request.min_played.get(tile, 0), rack[tile]) for tile, column in columns.items()}
    now = most_tiles(own, 0)
    # A move that leaves a copy on the rack did not need the draw.
    found = {tile: most_tiles(own | {columns[tile]: (rack[tile] + 1,) * 2}, now) for tile in draws if tile in columns}
    return now, {tile: count - now for tile, count in found.items() if count > now}


def _gains_one_by_one(
    request: SolveRequest, draws: Collection[Tile], deadline: Deadline
) -> tuple[int, dict[Tile, int]]:
    """Build a program for each draw. With every joker of Twist at hand at once, the reduction would drop nothing."""

    def most_tiles(request: SolveRequest, above: int) -> int:
        turn = program_for(request, deadline)
        return turn.score(values)[0] if turn and (values := turn.search().proven_best({}, above).values) else above

    now, found = most_tiles(request, 0), {}
    for tile in draws:
        copies = {tile: request.max_played.get(tile, 0) + 1}
        drawn = request._replace(
            min_played={**request.min_played, **copies}, max_played={**request.max_played, **copies}
        )
        found[tile] = most_tiles(drawn, now) - now
    return now, {tile: gain for tile, gain in found.items() if gain}


def additions(request: SolveRequest, deadline: Deadline) -> set[Tile]:
    if (turn := program_for(request._replace(goals=("tiles",)), deadline)) is None:
        return set()
    search, columns, min_played = turn.search(), turn.variables.played, Counter(request.min_played)
    found: set[Tile] = set()
    for tile, column in columns.items():
        if tile not in found and min_played[tile] < request.max_played[tile]:
            values = search.proven_best({column: (min_played[tile] + 1, request.max_played[tile])}).values
            found.update(other for other, at in columns.items() if (values or {}).get(at, 0) > min_played[other])
    return found


def goes_out(position: Situation, draws: Sequence[tuple[Tile, ...]], deadline: Deadline) -> list[bool]:
    """Test each draw. Every tile has to be in a set, so the reduction alone rules out most racks."""
    table, catalog = [*tiles_in(with_whole_rack(position).table)], catalog_for(position.rules)

    def can_lay(rack: tuple[Tile, ...]) -> bool:
        deadline.remaining()
        tiles = count_of([*table, *rack])
        usable = catalog.candidates(tiles, tiles, tiles.get(JOKER, 0)).usable
        if len(usable) < len(tiles) - (JOKER in tiles) and not is_twisted(tiles):
            return False
        turn = program_for(going_out(replace(position, rack=rack), "tiles"), deadline)
        return turn is not None and turn.search().proven_best({}).values is not None

    return [can_lay(position.rack + drawn) for drawn in draws]


def _solve(
    request: SolveRequest, deadline: Deadline, held: tuple[float, ...] = (), lets_jokers_stray: bool = True
) -> EngineResult:
    """Build and solve the program, with the first goals fixed at the scores in `held`."""
    try:
        turn = program_for(request, deadline, lets_jokers_stray)
    except OutOfTimeError:
        return _OUT_OF_TIME
    if turn is None:
        return _NO_MOVE
    if request.breaks_no_set:
        held = held or (len(request.table),)
    if held:
        turn.program.add_rows("earlier_goals_are_held", rows_holding(turn.objectives, held))
    result = turn.result(outcome := turn.search(turn.objectives[len(held) :]).best({}))
    if request.counts_moved and outcome.values and not outcome.values.keys().isdisjoint(stray_jokers(turn.variables)):
        unmoved = objective("unmoved", turn.variables)
        if count_moved(request.table, result.sets or ()) > unmoved.ceiling - unmoved.at(outcome.values):
            exact = _solve(request, deadline, held, lets_jokers_stray=False)
            return exact._replace(nodes=result.nodes + exact.nodes)
    return result


ILP = Engine(
    "the integer program",
    goals=("tiles", "points", "intact", "unmoved", "out", "weights"),
    rules=(
        *("numbers", "colors", "palette", "copies", "jokers", "min_set", "wrap", "opening", "play_on", "joker_rule"),
        *("joker_penalty", "unopened_penalty", "rack_size", "draw_from_player", *TWIST_RULES),
    ),
    solvers=Solvers(best, gains, additions, ranked, goes_out),
)
