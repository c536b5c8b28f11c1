"""The benchmark suite's command line."""

import json
import os
import platform
from functools import partial
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import click

from rummisolve import RummiError, SolverError

from . import (
    agreement,
    array_scaling,
    batches,
    chances,
    cliffs,
    limits,
    photos,
    practice,
    proofs,
    published,
    questions,
    race,
    report,
    self_play,
    server,
    strength,
)
from .workloads import WORKLOADS

SECTIONS = {
    "speed": race.speed,
    "cold-start": race.cold_start,
    "large": race.large,
    "questions": questions.questions,
    "weights": questions.weights,
    "hints": cliffs.hints,
    "twist": cliffs.twist,
    "house-rules": cliffs.house_rules,
    "unswept-rows": cliffs.unswept_rows,
    "json": cliffs.as_json,
    "own-tiles": questions.own_tiles,
    "proofs": proofs.proofs,
    "published": published.published,
    "listing": questions.listing,
    "odds": practice.odds,
    "puzzles": practice.puzzles,
    "daily-puzzles": practice.daily_puzzles,
    "batches": batches.scaling,
    "threads": array_scaling.threads,
    "memory": array_scaling.memory,
    "limits": limits.overruns,
    "server": server.server,
    "overload": server.overload,
    "environment": questions.environment,
    "self-play": self_play.self_play,
    "bot-turns": self_play.bot_turns,
    "analysis-cost": chances.cost,
    "calibration": chances.calibration,
    "master": strength.master,
    "shark": strength.shark,
    "levels": strength.levels,
    "agreement": agreement.agreement,
    "photos": photos.tiles,
    "photo-tables": photos.tables,
    "photo-racks": photos.racks,
    "photo-cost": photos.cost,
}
TINY_SHARE, TINY_WORKLOADS = 0.003, ("rounds", "openings")


@click.command()
@click.option("--only", type=click.Choice(list(SECTIONS)), multiple=True, help="Run these sections alone.")
@click.option("--workload", type=click.Choice(list(WORKLOADS)), multiple=True, help="For the speed section.")
@click.option(
    "--positions",
    "file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Race on these positions, in JSON Lines.",
)
@click.option("--solver", "solvers", metavar="MODULE:FUNCTION", multiple=True, help="Enter this solver in the race.")
@click.option(
    "--photos",
    "folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Labelled photos, for that section.",
)
@click.option("--tiny", is_flag=True, help="A few positions: it shows that the suite works, and nothing more.")
@click.option("--seed", default=1, show_default=True)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default="build/benchmarks", show_default=True)
def main(
    only: tuple[str, ...],
    workload: tuple[str, ...],
    file: Path | None,
    solvers: tuple[str, ...],
    folder: Path | None,
    tiny: bool,
    seed: int,
    out: Path,
) -> None:
    """Measure rummisolve. Prints tables, and writes results.json, speed.svg and calibration.svg.

    With --positions or --solver, only the race is run, unless --only says more.
    """
    if file or solvers:
        only = tuple(dict.fromkeys(["speed", *only]))
    for name in solvers:
        if not all(name.partition(":")):
            raise click.BadParameter(f"{name!r} is not of the form module:function", param_hint="--solver")
    out.mkdir(parents=True, exist_ok=True)
    usual = TINY_WORKLOADS if tiny else tuple(WORKLOADS)
    workloads = workload or (() if file else ("rounds",) if solvers else usual)
    sections = SECTIONS | {
        "speed": partial(race.speed, workloads=workloads, file=file, solvers=solvers),
        "photos": partial(photos.tiles, folder=folder),
    }
    machine = f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    results = {"machine": f"{machine}, OR-Tools {version('ortools')}", "seed": seed}
    print(results["machine"])
    if not race.PEERS:
        print('The peer is not installed; pip install ".[bench]" adds it, and the plot.')
    for name in only or SECTIONS:
        try:
            results[name] = rows = sections[name](seed, TINY_SHARE if tiny else 1.0)
        except (RummiError, SolverError) as error:
            raise click.ClickException(str(error)) from None
        print(f"\n## {name}\n\n{report.table(rows)}", flush=True)
        (out / "results.json").write_text(json.dumps(results, indent=1) + "\n", encoding="utf-8")
    speed = results.get("speed", [])
    if speed and find_spec("matplotlib"):
        report.plot(speed, out / "speed.svg")
    if "calibration" in results and find_spec("matplotlib"):
        report.plot_calibration(results["calibration"], out / "calibration.svg")
    for row in speed:
        if row["first difference"] and row["solver"] not in race.PEERS:
            raise click.ClickException(f"{row['solver']} differs in {row['workload']}, {row['first difference']}")
    if len({row["here"] for row in results.get("published", [])[:2]}) > 1:
        raise click.ClickException("best_plays does not lay every winning hand")
    if any(row["differ"] for row in results.get("agreement", [])):
        raise click.ClickException("the two engines disagree")
    if any(row["right"] < row["puzzles"] for row in results.get("puzzles", [])):
        raise click.ClickException("a puzzle is not of its level")


if __name__ == "__main__":
    main()
