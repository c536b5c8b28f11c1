"""This checkout against an earlier commit: `python -m benchmarks.release COMMIT`. They take turns at each position."""

import io
import json
import statistics
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from . import report
from .workloads import ROOT, Record, recorded

GOALS = "tiles,points,intact", "tiles,points", "tiles"
_WORKER = """
import json, sys, time, rummisolve
for case in map(json.loads, sys.stdin):
    options = dict(opened=case["opened"], rules=rummisolve.Rules(**case["rules"]), goals=case["goals"].split(","))
    start = time.perf_counter()
    rummisolve.solve(case["rack"], case["table"], **options)
    print(time.perf_counter() - start, flush=True)
"""


@contextmanager
def _timer(folder: Path) -> Iterator[Callable[[Record], float]]:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", _WORKER], cwd=folder, text=True, **pipes) as process:

        def seconds(case: Record) -> float:
            print(json.dumps(case), file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield seconds


@click.command()
@click.argument("commit")
@click.option("--repeats", default=5, show_default=True, help="The fastest of so many runs of each position counts.")
def main(commit: str, repeats: int) -> None:
    """Print the time that `solve` takes here, as a share of its time at COMMIT."""
    archive = subprocess.run(["git", "archive", commit, "rummisolve"], cwd=ROOT, check=True, capture_output=True).stdout
    rows = []
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        with _timer(Path(folder)) as then, _timer(ROOT) as now:
            for name, goals in [(name, goals) for name in ("games", "large") for goals in GOALS]:
                cases = [case | {"goals": goals} for case in recorded(name)]
                pairs = [tuple(map(min, zip(*[(then(case), now(case)) for _ in range(repeats)]))) for case in cases]
                old, new = map(sum, zip(*pairs))
                middle = statistics.median(after / before for before, after in pairs)
                rows.append({"cases": name, "goals": goals, "seconds": new, "share": new / old, "median share": middle})
    print(report.table(rows))


if __name__ == "__main__":
    main()
