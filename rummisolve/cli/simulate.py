"""The simulate command: bots against each other."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, TextIO

import click

from ..advice.phrases import counted
from ..game.simulation import RoundResult, play_rounds, tally
from . import options
from .display import say, say_json
from .running import cluster, progress


@click.command()
@click.option(
    "--bots",
    metavar="LIST",
    default="greedy,simple",
    show_default=True,
    help="Two to six of simple, greedy, expert and module:function.",
)
@click.option("--rounds", type=int, metavar="N", default=100, show_default=True, help="Rounds in all.")
@click.option("--seed", type=int, metavar="S", default=0, show_default=True, help="Decides the deals.")
@click.option("--positions", metavar="FILE", help="Write the position before each turn, as JSON Lines.")
@options.worker_options
@options.json_option
@options.rule_options
def simulate(
    bots: str,
    rounds: int,
    seed: int,
    positions: str | None,
    workers: int | None,
    scheduler: str | None,
    as_json: bool,
    rule_flags: options.RuleFlags,
) -> None:
    """Play rounds between bots, and report who wins.

    Each deal is played from every seat. The result depends on the seed alone, not on the workers.
    """
    names, rules = [name.strip() for name in bots.split(",")], rule_flags.over()
    with ExitStack() as stack:
        executor, workers = stack.enter_context(cluster(scheduler, workers))
        results = play_rounds(
            names, rounds, seed, rules, record=positions is not None, workers=workers, executor=executor
        )
        stack.enter_context(closing(results))
        log = None if positions is None else stack.enter_context(Path(positions).open("w", encoding="utf-8"))
        advance = stack.enter_context(progress("rounds", rounds))
        entries = [entry.to_dict() for entry in tally(names, _logged(results, log, advance))]
    if as_json:
        say_json({"rounds": rounds, "seed": seed, "rules": rules.to_dict(), "bots": entries})
    else:
        say(f"{counted(rounds, 'round')}, seed {seed}")
        _show_table(entries)


def _logged(results: Iterable[RoundResult], log: TextIO | None, advance: Callable[[], None]) -> Iterator[RoundResult]:
    for result in results:
        if log:
            log.writelines(json.dumps(position) + "\n" for position in result.positions)
        advance()
        yield result


def _show_table(entries: list[dict[str, Any]]) -> None:
    width = max(len(entry["name"]) for entry in entries)
    say(f"{'bot':{width}}{'wins':>8}{'rate':>8}{'95% interval':>18}{'mean score':>12}", "bold")
    for entry in entries:
        interval = "{:.1%} to {:.1%}".format(*entry["interval"])
        say(
            f"{entry['name']:{width}}{entry['wins']:8}{entry['win_rate']:8.1%}{interval:>18}{entry['mean_score']:+12.1f}"
        )
