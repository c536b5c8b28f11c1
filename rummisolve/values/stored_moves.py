"""A move as plain data, and back."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from math import isfinite
from typing import Any, cast

from ..core.deadline import DEFAULT_TIME_LIMIT, Deadline
from ..core.errors import RummiError, brief, flag
from ..core.formats import MOVE_VERSION, check_version
from ..core.tiles import Tile, in_order, names, spell
from ..core.violations import PositionError
from ..dicts import JokerDict, MoveDict, SolveInfoDict, TransferDict, UnorderedDict
from ..explain.analysis import MoveAnalysis, SolveInfo
from ..explain.printing import position_data
from ..explain.provenance import Place
from ..matching.facing import legal_as_shown
from ..notation.arguments import read_tiles
from ..sets.jokers import joker_places
from ..sets.melds import Meld, as_written, is_unordered, names_of_sets, with_joker_faces
from ..sets.situation import Situation
from ..sets.tables import stored_set
from .judging import JudgedMove, judge_table
from .position import Position


def move_data(move: MoveAnalysis, optimal: bool) -> MoveDict:
    info, steps = move.info if move.notes.cut_short else None, move.steps
    table = names_of_sets(move.after)
    data: MoveDict = {
        "version": MOVE_VERSION,
        "played": names(move.played),
        "rack": names(move.rack),
        "table": table,
        "jokers": _joker_data(move.after),
        "points": move.points,
        "broken": names_of_sets(move.broken),
        "moved": move.moved,
        "optimal": optimal,
        "steps": [step.to_dict() for step in steps],
        "transfers": _transfer_data(table, move.old_places()),
        "position": position_data(move.before),
    }
    if any(map(is_unordered, move.before.table)):
        data["unordered"] = _unordered_data(move.after)
        _refer_to_written_order(data["transfers"], move.before.table)
    if move.notes.cut_short:
        data["cut_short"] = True
    if info and isfinite(info.bound):
        data["info"] = cast(SolveInfoDict, info._asdict() | {"score": list(info.score)})
    return data


def _unordered_data(table: Iterable[Meld]) -> list[UnorderedDict]:
    """List the sets written out of order, whose jokers have more than one meaning. Only old sets can be like that."""
    return [{"set": index, "tiles": names(as_written(meld))} for index, meld in enumerate(table) if is_unordered(meld)]


def _transfer_data(table: list[list[str]], old_places: list[Sequence[Place | None]]) -> list[TransferDict]:
    return [
        {"tile": tiles[place], "source": source and [*source], "target": [index, place]}
        for index, tiles in enumerate(table)
        for place, source in enumerate(old_places[index])
    ]


def _refer_to_written_order(transfers: list[TransferDict], table: Sequence[Meld]) -> None:
    """Make each source refer to the old set as it is stored, which may be out of order."""
    places = {index: _places_as_written(meld) for index, meld in enumerate(table) if is_unordered(meld)}
    for transfer in transfers:
        if (source := transfer["source"]) and source[0] in places:
            source[1] = places[source[0]][source[1]]


def _places_as_written(meld: Meld) -> list[int]:
    jokers = iter(joker_places(as_written(meld)))
    return [next(jokers) if tile.is_joker else as_written(meld).index(tile) for tile in meld.tiles]


def _joker_data(table: Iterable[Meld]) -> list[JokerDict]:
    return [
        {"set": index, "place": place, "stands_for": spell(meld.slots[place].faces)}
        for index, meld in enumerate(table)
        if meld.tiles != meld.faces
        for place in joker_places(meld.tiles)
    ]


def read_move(data: object, position: Position | None) -> JudgedMove:
    if not isinstance(data, Mapping) or not isinstance(data.get("table"), list | tuple) or "played" not in data:
        raise PositionError(f"a move must be a mapping with the tiles played and the table after, not {brief(data)}")
    check_version(data.get("version", MOVE_VERSION), MOVE_VERSION, "move")
    if position is not None and not isinstance(position, Position):
        raise PositionError(f"position must be a Position, not {brief(position)}")
    if position is not None or "position" in data:
        return _refereed(data, position or _stored_position(data["position"]))
    try:
        return _refereed(data, _position_from_steps(data))
    except (RummiError, LookupError, TypeError, AttributeError, ValueError) as error:
        raise PositionError(
            f"the move holds no position, and under classic rules none follows from it ({error}); "
            "pass the position as the second argument"
        ) from None


def _stored_position(data: Any) -> Situation:
    position = Position.from_dict(data)
    written = data.get("table")
    if not isinstance(written, list) or len(written) != len(position.table):
        return position
    table = tuple(stored_set(tiles, position.rules) for tiles in written)
    return Situation(position.rack, table, position.opened, position.rules)


def _refereed(data: Mapping[str, Any], position: Situation) -> JudgedMove:
    deadline = Deadline(DEFAULT_TIME_LIMIT)
    if "unordered" in data:
        move = judge_table(position, _with_unordered_sets(data["table"], data["unordered"], position), deadline)
    else:
        move = judge_table(position, _with_untouched_sets(data["table"], position.table), deadline)
    played = in_order(read_tiles(data["played"], position.rules, "played"))
    points = position.rules.penalty(played)
    if played != move.played or data.get("points", points) != points:
        raise PositionError("the move's tiles or points do not follow from its position and its table")
    cut_short = flag("cut_short", data.get("cut_short", False), PositionError)
    notes = move.notes._replace(cut_short=cut_short, info=_stored_info(data.get("info")) if cut_short else None)
    notes = notes._replace(new_indices=_homes(data, position))
    optimal = flag("optimal", data.get("optimal", False), PositionError)
    with deadline.or_error("the turn could not be judged"):
        table = legal_as_shown(position, _as_shown(move, data.get("jokers", [])), played, {}, deadline)
    return move._replace(table=table, optimal=optimal, notes=notes)


def _homes(data: Mapping[str, Any], position: Situation) -> dict[int, int]:
    """Map each intact old set to its new index, so that the stored steps win over equally good alternatives."""
    homes: dict[int, int] = {}
    with suppress(LookupError, TypeError):  # older moves have no transfers
        for transfer in data["transfers"]:
            if transfer["source"] and names(position.table[transfer["source"][0]]) not in data["broken"]:
                homes[transfer["source"][0]] = transfer["target"][0]
    return homes


def _with_unordered_sets(shown: Sequence[object], unordered: Any, position: Situation) -> list[object]:
    table = list(shown)
    try:
        for entry in unordered:
            meld = Meld(entry["tiles"], position.rules)
            if names(meld) != table[entry["set"]]:
                raise LookupError
            table[entry["set"]] = meld
    except (LookupError, TypeError):
        raise PositionError(f"the move's unordered sets do not fit its table: {brief(unordered)}") from None
    return table


def _with_untouched_sets(shown: Sequence[object], old: Sequence[Meld]) -> list[object]:
    """Restore the order of unchanged old sets, for moves from releases up to 0.5, which lack the key "unordered".

    If several new sets look like an old set, the one at the same index is chosen, or else the first.
    """
    table, others = list(shown), []
    for index, meld in enumerate(old):
        if table[index : index + 1] == [names(meld)]:
            table[index] = meld
        else:
            others.append(meld)
    for meld in others:
        if names(meld) in table:
            table[table.index(names(meld))] = meld
    return table


def _stored_info(data: Any) -> SolveInfo | None:
    """Return None for an older move without "info", or for a batch record that uses the key for other data."""
    match data:
        case {"score": [*score], "bound": bound, "stage": str(stage), "nodes": int(nodes)}:
            if not score or not all(type(number) in (int, float) for number in (*score, bound)):
                raise PositionError(f"the move's score and bound must be numbers: {brief(data)}")
            return SolveInfo(tuple(score), bound, stage, nodes)
    return None


def _as_shown(move: JudgedMove, jokers: Any) -> tuple[Meld, ...]:
    """The table, with each joker showing the face that the data gives it."""
    faces = [[slot.faces for slot in meld.slots] for meld in move.table]
    try:
        for joker in jokers:
            faces[joker["set"]][joker["place"]] = tuple(map(Tile, str.split(joker["stands_for"])))
    except (LookupError, TypeError):
        raise PositionError(f"the move's jokers do not fit its table: {brief(jokers)}") from None
    return tuple(
        with_joker_faces(as_written(meld), sum(shown, ()), move.position.rules)
        for meld, shown in zip(move.table, faces, strict=True)
    )


def _position_from_steps(data: Mapping[str, Any]) -> Position:
    """Rebuild the position of a move stored without one, by undoing its steps. `opened` and `rules` get defaults."""
    taken: dict[int, list[str]] = {}
    lying = [list(tiles) for tiles in data["table"]]
    for step in data["steps"]:
        lying.reverse()
        lying.remove(step["result"])
        lying.reverse()
        for index, tiles in step["from_table"].items():
            taken.setdefault(int(index), []).extend(tiles)
    old = dict(taken)
    broken = list(data["broken"])
    for index in sorted(taken):
        if broken and Counter(taken[index]) <= Counter(broken[0]):
            rest = Counter(broken[0]) - Counter(taken[index])
            remnant = next((tiles for tiles in lying if Counter(tiles) == rest), None)
            if remnant or not rest:
                old[index] = broken.pop(0)
                lying = lying if remnant is None else lying[: lying.index(remnant)] + lying[lying.index(remnant) + 1 :]
    untouched = iter(lying)
    table = [old.get(index) or next(untouched, []) for index in range(len(old) + len(lying))]
    return Position([*data["played"], *data["rack"]], table)
