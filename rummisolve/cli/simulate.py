"""The simulate command: bots against each other."""

import json
from contextlib import ExitStack, closing

import click

from ..arena.standings import Standings
from ..arena.tournaments import play_rounds
from ..core.files import replacing
from ..core.rules import is_twist
from ..explain.english import counted
from ..strategies.opponents import OPPONENTS
from ..strategies.registry import BOTS
from . import options
from .cluster import cluster
from .display import progress, say, say_json


@click.command()
@click.option(
    "--bots",
    metavar="LIST",
    help=f"Two to six of {', '.join([*BOTS, *OPPONENTS])} and module:function.  "
    "[default: greedy,simple, or greedy,expert under Twist]",
)
@click.option("--rounds", type=int, metavar="N", default=100, show_default=True, help="Rounds in all.")
@click.option("--seed", type=int, metavar="S", default=0, show_default=True, help="Decides the deals.")
@click.option("--positions", metavar="FILE", help="Write the position before each turn, as JSON Lines.")
@options.worker_options
@options.json_option
@options.rule_options
def simulate(
    bots: str | None,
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
    rules = rule_flags.over()
    usual = "greedy,expert" if is_twist(rules) else "greedy,simple"
    names = [name.strip() for name in (usual if bots is None else bots).split(",")]
    standings = Standings([], seed)
    with ExitStack() as stack:
        executor = stack.enter_context(cluster(scheduler))
        log = None if positions is None else stack.enter_context(replacing(positions))
        advance = stack.enter_context(progress("rounds", rounds))
        results = play_rounds(names, rounds, seed, rules, record=log is not None, workers=workers, executor=executor)
        for result in stack.enter_context(closing(results)):
            standings.rows.extend(result.rows)
            if log:
                log.writelines(json.dumps(position) + "\n" for position in result.positions)
            advance()
    if as_json:
        entries = [entry | {"name": name} for entry, name in zip(standings.summary, names, strict=True)]
        say_json({"rounds": rounds, "seed": seed, "rules": rules.to_dict(), "bots": entries, "seats": standings.seats})
        return
    say(f"{counted(rounds, 'round')}, seed {seed}")
    for number, line in enumerate(str(standings).splitlines()):
        say(line, "" if number else "bold")
