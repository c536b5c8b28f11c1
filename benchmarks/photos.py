"""The accuracy and the cost of reading photos."""

import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from rummisolve import Position, Rules, RummiError, photo, solve
from rummisolve.core.deadline import NEVER
from rummisolve.core.tiles import names
from rummisolve.photo.fitting import EVEN_GAP
from rummisolve.photo.frames import within
from rummisolve.photo.lines import is_upside_down, lines_of
from rummisolve.photo.reading import faces_in
from training.labelled import Labelled, read_folder
from training.scenes import rack, table

from .conditions import CONDITIONS, as_jpeg, covered
from .machine import on_one_core, peak_megabytes
from .workloads import ROOT, Record, Workload, positions, sample_of

TWELVE_MEGAPIXELS = (4000, 3000)


def tiles(seed: int, share: float, folder: Path | None = None) -> list[Record]:
    """Accuracy for single tiles, on a folder of labelled photos or else on synthetic tables."""
    drawn = (table(number, sets) for number, sets in _late_tables(seed, 20, share))
    photos = list(read_folder(folder).values() if folder else drawn)
    rows = []
    for name, condition in CONDITIONS.items():
        counts = Counter(outcome for found in photos for outcome, _ in outcomes(condition(found)))
        wrong = counts["misread"] + counts["doubted"] + counts["missed"]
        rows.append(
            {"condition": name, "photos": len(photos), "tiles": (total := counts["right"] + wrong)}
            | {"right %": f"{100 * counts['right'] / total:.2f}", "wrong": wrong, "of them in doubt": counts["doubted"]}
            | {"of them missed": counts["missed"], "false": counts["false"] + counts["ghost"]}
            | {"false on empty": counts["ghost"], "doubts a photo": counts["doubt"] / len(photos)}
        )
    return rows


def outcomes(labelled: Labelled) -> Iterator[tuple[str, object]]:
    """Yield an outcome for each labelled tile, each false detection, and each doubt."""
    try:
        reading = photo.read(as_jpeg(labelled.picture))
    except RummiError:  # no tiles are in view
        reading = photo.Reading((), (), (), labelled.picture.size)
    left = {index: np.mean(seen.outline, axis=0) for index, seen in enumerate(reading.tiles)}
    doubted = {doubt.index for doubt in reading.doubts}
    for name, frame in zip(labelled.names, labelled.frames, strict=True):
        index = next((index for index, middle in left.items() if np.abs(within(frame, middle)).max() < 1), None)
        if index is None:
            yield "missed", (name, frame)
            continue
        del left[index]
        seen = reading.tiles[index]
        yield "right" if str(seen.tile) == name else "doubted" if index in doubted else "misread", (name, frame, seen)
    yield from (("false" if labelled.names else "ghost", reading.tiles[index]) for index in left)
    yield from (("doubt", doubt) for doubt in reading.doubts)


def tables(seed: int, share: float) -> list[Record]:
    """Accuracy for whole tables, on synthetic late-game tables in a typeface not used in training."""
    counts: Counter[str] = Counter()
    for number, sets in (late := _late_tables(seed, 200, share)):
        reading = photo.read(picture := (drawn := table(number, sets)).picture)
        is_right = _as_sets(map(names, reading.rows)) == _as_sets(sets)
        counts.update(checked=is_right, unchecked=_as_sets(_by_looks_alone(drawn)) == _as_sets(sets))
        counts.update(in_order=sorted(map(names, reading.rows)) == sorted(sets))
        counts.update(silent=not is_right and not reading.doubts, tiles=len(drawn.names))
    return [
        {
            "tables": len(late),
            "mean tiles": counts["tiles"] / len(late),
            "pixels": f"{picture.width} x {picture.height}",
        }
        | {
            "right %": 100 * counts["checked"] / len(late),
            "also in reading order %": 100 * counts["in_order"] / len(late),
            "without the solver %": 100 * counts["unchecked"] / len(late),
        }
        | {"wrong with no doubt": counts["silent"]}
    ]


def racks(seed: int, share: float) -> list[Record]:
    """Accuracy for stepped racks, alone and beside a table, and for tables on which a tile is covered."""
    counts: Counter[str] = Counter()
    sample = sample_of(
        Workload(100, lambda found: len(found["rack"]) >= 8 and 3 <= len(found["table"]) <= 10), seed, share
    )
    for number, found in enumerate(map(Position.from_dict, sample), 1000 * seed):
        held, sets = names(found.rack), list(map(names, found.table))
        alone, both = (
            photo.read(rack(number, held).picture, rack=True),
            photo.read(rack(number, held, (1600, 1200), sets).picture),
        )
        is_right = sorted(names(alone.rack)) == sorted(held)
        counts.update(alone=is_right, silent=not is_right and not alone.doubts, doubts=len(alone.doubts))
        counts.update(
            both=sorted(names(both.rack)) == sorted(held) and _as_sets(map(names, both.table)) == _as_sets(sets)
        )
        plain, hidden = (
            photo.read(drawn.picture) for drawn in (table(number, sets), covered(table(number, sets), len(sets[0]) - 1))
        )
        counts.update(
            false_rack=bool(plain.rack_rows), false_cover=any(doubt.code == "covered" for doubt in plain.doubts)
        )
        counts.update(cover=any(doubt.code == "covered" for doubt in hidden.doubts))
    labels = {
        "alone": "rack right",
        "silent": "wrong with no doubt",
        "both": "rack and table right",
        "false_rack": "false rack",
    }
    labels |= {"cover": "cover doubted", "false_cover": "false cover"}
    shares = {f"{label} %": 100 * counts[key] / len(sample) for key, label in labels.items()}
    return [{"positions": len(sample), "doubts a rack": counts["doubts"] / len(sample)} | shares]


def _as_sets(rows: Iterable[Sequence[str]]) -> list[list[str]]:
    """Normalise rows for comparison. A row may be reversed unless it has a joker, whose place matters."""
    return sorted(list(row) if "j" in row else min(list(row), list(row[::-1])) for row in rows)


def _by_looks_alone(drawn: Labelled) -> Iterable[list[str]]:
    """Read without the solver: take each tile's likeliest reading, and split the lines at their gaps."""
    for line in lines_of(faces_in(drawn.picture, NEVER)[0]):
        likeliest = names(next(iter(chances)) for chances in line.chances(Rules()))
        cuts = [0, *(place for place, gap in enumerate(line.gaps, 1) if gap > EVEN_GAP), len(likeliest)]
        for start, stop in pairwise(cuts):
            yield likeliest[start:stop][:: -1 if is_upside_down(line.faces[start:stop]) else 1]


def _late_tables(seed: int, count: int, share: float) -> list[tuple[int, Sequence[list[str]]]]:
    """Return late-game tables, each with a seed for its picture."""
    sample = sample_of(Workload(count, lambda found: sum(map(len, found["table"])) >= 55), seed, share)
    return [(1000 * seed + at, list(map(names, Position.from_dict(found).table))) for at, found in enumerate(sample)]


def cost(seed: int, share: float) -> list[Record]:
    """Time and peak memory for late-game tables as 12-megapixel JPEGs, measured in a separate process."""
    with tempfile.TemporaryDirectory() as folder, on_one_core():
        for number, sets in _late_tables(seed, 10, share):
            Path(folder, f"{number}.jpg").write_bytes(as_jpeg(table(number, sets, TWELVE_MEGAPIXELS).picture))
        command = [sys.executable, "-m", "benchmarks.photos", folder, json.dumps([seed, share])]
        return [json.loads(subprocess.run(command, cwd=ROOT, check=True, capture_output=True).stdout)]


def _timed(files: Sequence[Path], sample: Sequence[Record]) -> Record:
    photo.read(files[0])
    solving, reading = [], []
    for file in files:  # interleaved, so drift affects both
        start = time.perf_counter()
        for found in sample:
            solve(Position.from_dict(found), goals="tiles")
        solving.append((middle := time.perf_counter()) - start)
        photo.read(file)
        reading.append(time.perf_counter() - middle)
    one_solve = sum(solving) / len(files) / len(sample)
    return (
        {"photos": len(files), "mean s": sum(reading) / len(files)}
        | {"in plain solves": sum(reading) / len(files) / one_solve, "slowest": max(reading) / one_solve}
        | {"peak MB": peak_megabytes()}
    )


if __name__ == "__main__":
    seed, share = json.loads(sys.argv[2])
    print(json.dumps(_timed(sorted(Path(sys.argv[1]).iterdir()), positions("rounds", seed, share / 4))))
