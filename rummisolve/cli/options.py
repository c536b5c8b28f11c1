"""Options that several commands share."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any

import click

from ..advice.arguments import DEFAULT_TIME_LIMIT
from ..core.rules import CHOICES, CLASSIC, PRESETS, SWITCHES, Rules

Command = Callable[..., None]

_RULE_HELP = {
    "numbers": "Tiles run from 1 to this.",
    "colors": "Number of colours.",
    "copies": "Copies of each number tile.",
    "jokers": "Number of jokers.",
    "min_set": "Fewest tiles in a set.",
    "opening": "Points for the initial meld.",
    "play_on": "The table may be used in the turn of the initial meld.",
    "joker_rule": "How a joker on the table is released.",
    "wrap": "Whether 1 may follow the highest number.",
    "joker_penalty": "What a joker on the rack counts.",
    "rack_size": "Tiles dealt to each player.",
    "draw_from_player": "A draw may be a blind pick from another rack.",
}


@dataclass(frozen=True)
class RuleFlags:
    """What the command line says about the rules. It overrides what a file says."""

    preset: str | None
    changes: dict[str, Any]

    def over(self, rules: Rules = CLASSIC) -> Rules:
        if self.preset:
            return Rules.preset(self.preset, **self.changes)
        return replace(rules, **self.changes) if self.changes else rules


def rule_options(command: Command) -> Command:
    """Add --rules and a flag for each field. The command gets them as one argument, `rule_flags`."""

    @wraps(command)
    def gathered(*, preset: str | None, **arguments: Any) -> None:
        given = {name: value for name in _RULE_HELP if (value := arguments.pop(name)) is not None}
        command(rule_flags=RuleFlags(preset, given), **arguments)

    decorated: Command = gathered
    for name, meaning in reversed(_RULE_HELP.items()):
        flag, text = name.replace("_", "-"), f"{meaning}  [classic: {str(getattr(CLASSIC, name)).lower()}]"
        if name in SWITCHES:
            option = click.option(f"--{flag}/--no-{flag}", default=None, help=text)
        elif name in CHOICES:
            option = click.option(f"--{flag}", type=click.Choice(CHOICES[name], case_sensitive=False), help=text)
        else:
            option = click.option(f"--{flag}", type=int, metavar="N", help=text)
        decorated = option(decorated)
    presets = click.Choice(list(PRESETS), case_sensitive=False)
    return click.option("--rules", "preset", type=presets, help="An edition; the flags below change it.")(decorated)


def position_options(command: Command) -> Command:
    for option in (
        click.option("--opened/--not-opened", default=None, help="[default: opened unless the table is empty]"),
        click.option("--table", metavar="SETS", multiple=True, help='The table, such as "r3 r4 r5 | k7 b7 o7".'),
        click.option("--rack", metavar="TILES", multiple=True, help='Your tiles, such as "r7 r2 k1 j".'),
        click.argument("file", required=False),
    ):
        command = option(command)
    return command


def worker_options(command: Command) -> Command:
    command = click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")(command)
    return click.option("--workers", type=int, metavar="N", help="Processes to use.  [default: one a core]")(command)


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
goals_option = click.option(
    "--goals", metavar="LIST", default="tiles,points,intact", show_default=True, help="What to maximise, in order."
)
svg_option = click.option("--svg", metavar="FILE", help="Write a picture of the move.")
time_limit_option = click.option(
    "--time-limit", type=float, metavar="SECONDS", default=DEFAULT_TIME_LIMIT, show_default=True
)
