"""Time this checkout against an earlier commit, interleaved by position: `python -m benchmarks.release COMMIT`."""

import io
import json
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from . import report
from .machine import pin_to_one_core
from .workloads import ROOT, Record, recorded

CALLS = {
    "default goals": "solve(rack, table, **known)",
    "tiles, points": "solve(rack, table, goals=('tiles', 'points'), **known)",
    "tiles": "solve(rack, table, goals=('tiles',), **known)",
    "with its steps": "solve(rack, table, **known).steps",
    "first five legal_moves": "list(islice(legal_moves(rack, table, **known), 5))",
    "useful_draws": "useful_draws(rack, table, **known)",
    "with unmoved": "solve(rack, table, goals='tiles,points,intact,unmoved', **known)",
    "at most two moved": "solve(rack, table, max_moved=2, **known)",
    "with tiles, points, unmoved": "solve(rack, table, goals='tiles,points,unmoved', **known)",
    "the sweep and to_dict": "solve(rack, table, engine='sweep', **known).to_dict()",
    "the sweep": "solve(rack, table, goals=('tiles',), engine='sweep', **known)",
}
_COMPILING = "compiling the sweep"
_ON_LARGE_CASES = list(CALLS)[:3]
_QUICK = (*_ON_LARGE_CASES, "the sweep")  # the others get every fourth position
_WORKER = """
import json, sys, time
from itertools import islice
from rummisolve import *
seen = {}  # as a program would, it makes its rules once
for case in map(json.loads, sys.stdin):
    rules = seen.setdefault(str(case["rules"]), Rules(**case["rules"]))
    rack, table, known = case["rack"], case["table"], dict(opened=case["opened"], rules=rules)
    call, start = compile(case["call"], "", "eval"), time.perf_counter()
    try:
        eval(call)
        print(time.perf_counter() - start, flush=True)
    except (TypeError, RummiError):  # that release lacks the option
        print("nan", flush=True)
"""


@contextmanager
def _timer(folder: Path) -> Iterator[Callable[[Record], float]]:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", _WORKER], cwd=folder, text=True, **pipes) as process:

        def seconds(case: Record) -> float:
            print(json.dumps(case), file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield seconds


def _compiling(folder: Path) -> float:
    """Time the sweep's first move with an empty Numba cache."""
    with tempfile.TemporaryDirectory() as cache:
        command, start = (
            [sys.executable, "-c", "from rummisolve import *; solve('r7', engine='sweep')"],
            time.perf_counter(),
        )
        subprocess.run(command, cwd=folder, env=os.environ | {"NUMBA_CACHE_DIR": cache}, check=True)
        return time.perf_counter() - start


@click.command()
@click.argument("commit")
@click.option("--repeats", default=3, show_default=True, help="The fastest of so many runs of each position counts.")
@click.option("--call", "calls", type=click.Choice([*CALLS, _COMPILING]), multiple=True, help="Time these alone.")
def main(commit: str, repeats: int, calls: tuple[str, ...]) -> None:
    """Print the time that each call takes here, as a share of its time at COMMIT."""
    archive = subprocess.run(["git", "archive", commit, "rummisolve"], cwd=ROOT, check=True, capture_output=True).stdout
    rows = []
    pin_to_one_core()
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        with _timer(Path(folder)) as then, _timer(ROOT) as now:
            for name, call in [*(("games", call) for call in CALLS), *(("large", call) for call in _ON_LARGE_CASES)]:
                if calls and call not in calls:
                    continue
                cases = [case | {"call": CALLS[call]} for case in recorded(name)[:: 1 if call in _QUICK else 4]]
                pairs = [
                    tuple(map(min, zip(*[(then(case), now(case)) for _ in range(repeats)], strict=True)))
                    for case in cases
                ]
                old, new = map(sum, zip(*pairs, strict=True))
                middle = statistics.median(after / before for before, after in pairs)
                rows.append({"cases": name, "call": call, "seconds": new, "share": new / old, "median share": middle})
        if not calls or _COMPILING in calls:
            old, new = map(
                min, zip(*[(_compiling(Path(folder)), _compiling(ROOT)) for _ in range(repeats)], strict=True)
            )
            rows.append({"cases": "one", "call": _COMPILING, "seconds": new, "share": new / old, "median share": None})
    print(report.table(rows))


if __name__ == "__main__":
    main()
