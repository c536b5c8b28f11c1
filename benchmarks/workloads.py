"""Seeded positions, taken from simulated rounds."""

import json
import random
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from rummisolve import Rules, RummiError
from rummisolve.arena.tournaments import play_rounds
from rummisolve.cli.batch_files import read_entries
from rummisolve.core.deadline import Deadline
from rummisolve.core.json_io import parse_json
from rummisolve.explain.printing import position_data
from rummisolve.notation.records import read_record
from rummisolve.values.reading import situation_of

ROOT = Path(__file__).parent.parent
Record = dict[str, Any]  # a position, as in a file


class Workload(NamedTuple):
    size: int
    wanted: Callable[[Record], bool]
    rules: Rules = Rules()
    bot: str = "greedy"
    others: str = "greedy"
    recorded: str | None = None  # a file of test cases to use instead of simulated rounds


def _opened(position: Record) -> bool:
    return bool(position["opened"])


def _scaled(size: int, factor: int, **tile_set: int) -> Workload:
    """A tile set `factor` times the classic one, with racks to match."""
    return Workload(size, _opened, Rules(rack_size=14 * factor, **tile_set))


WORKLOADS = {
    "rounds": Workload(2000, _opened),
    "recorded games": Workload(594, _opened, recorded="games"),
    "beginners": Workload(500, _opened, bot="beginner", others="beginner"),  # their tables lie as people's do
    "openings": Workload(300, lambda p: not p["opened"] and not p["table"]),
    "large racks": Workload(200, lambda p: p["opened"] and len(p["rack"]) >= 25, bot="expert"),
    "racks of 35": Workload(40, lambda p: p["opened"] and 33 <= len(p["rack"]) <= 37, bot="expert"),
    "both jokers": Workload(300, lambda p: p["opened"] and sum(tiles.count("j") for tiles in p["table"]) == 2),
    "xp": Workload(200, _opened, Rules.preset("xp")),
    "size x1": _scaled(60, 1),
    "size x2": _scaled(60, 2, numbers=26, jokers=4),
    "size x5": _scaled(30, 5, numbers=26, colors=5, copies=4, jokers=4),
    "size x10": _scaled(20, 10, numbers=130, jokers=4),
}


def recorded(name: str) -> list[Record]:
    lines = (ROOT / f"tests/cases/{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [{"rules": {}} | json.loads(line) for line in lines]


def read_positions(path: Path) -> list[Record]:
    """Read a file as `rummisolve batch` does. Goals are left out, since a race is for the most tiles."""
    found = []
    with path.open("rb") as stream:
        for entry in read_entries(stream, str(path), lambda titles: None):
            try:
                record = read_record(parse_json(entry.decoded(), "the line"))
                record.only_with(["goals", "time_limit", "engine"])
                found.append(dict(position_data(situation_of(record, Deadline()))))
            except RummiError as error:
                raise RummiError(f"{path}, line {entry.line}: {error}") from None
    if not found:
        raise RummiError(f"{path} holds no positions")
    return found


def positions(name: str, seed: int, share: float) -> list[Record]:
    return sample_of(WORKLOADS[name], seed, share)


def sample_of(workload: Workload, seed: int, share: float) -> list[Record]:
    """A shuffled sample, at `share` of its full size."""
    size = max(round(workload.size * share), 2)
    # Whole rounds are played, until there are four times as many positions as are kept.
    found = list(filter(workload.wanted, recorded(workload.recorded))) if workload.recorded else []
    for number in () if found else count():
        if len(found) >= 4 * size:
            break
        bots = [workload.bot] + [workload.others] * (1 + number % 3)
        (result,) = play_rounds(bots, 1, seed * 100_000 + number, workload.rules, record=True)
        found += filter(workload.wanted, result.positions)
    return random.Random(seed).sample(found, size)
