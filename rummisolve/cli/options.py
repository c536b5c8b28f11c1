"""Options that several commands share. An omitted option is None, so that a position file can set it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, get_args

import click

from ..core.deadline import DEFAULT_TIME_LIMIT
from ..core.errors import RummiError
from ..core.goals import GOALS
from ..core.options import ENGINE_NAMES
from ..core.rules import CLASSIC, PRESETS, RULE_FIELDS, Rules
from ..dicts import Style

Command = Callable[..., None]
ANSWER_IS_NO, FAILED, BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 1, 1, 2, 130, 141  # exit statuses


@dataclass(frozen=True)
class RuleFlags:
    """The rules given on the command line, which override those in a file."""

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
        given = {name: value for name in RULE_FIELDS if (value := arguments.pop(name)) is not None}
        command(rule_flags=RuleFlags(preset, given), **arguments)

    decorated: Command = gathered
    for name, rule in reversed(RULE_FIELDS.items()):
        flag, text = name.replace("_", "-"), f"{rule.help}  [classic: {str(rule.default).lower()}]"
        if isinstance(rule.default, bool):
            option = click.option(f"--{flag}/--no-{flag}", default=None, help=text)
        elif rule.choices:
            option = click.option(f"--{flag}", type=click.Choice(rule.choices, case_sensitive=False), help=text)
        else:
            option = click.option(
                f"--{flag}", type=int if rule.span else str, metavar="N" if rule.span else None, help=text
            )
        decorated = option(decorated)
    presets = click.Choice(list(PRESETS), case_sensitive=False)
    return click.option("--rules", "preset", type=presets, help="An edition; the flags below change it.")(decorated)


def position_options(command: Command) -> Command:
    for option in (
        letters_option,
        click.option("--opened/--not-opened", default=None, help="[default: opened unless the table is empty]"),
        click.option(
            "--table-photo",
            "--photo",
            metavar="FILE",
            multiple=True,
            help="A photo of the table, and perhaps your rack.",
        ),
        click.option("--rack-photo", metavar="FILE", multiple=True, help="A photo of your rack."),
        click.option("--table", metavar="SETS", multiple=True, help='The table, such as "r3 r4 r5 | k7 b7 o7".'),
        click.option("--rack", metavar="TILES", multiple=True, help='Your tiles, such as "r7 r2 k1 j".'),
    ):
        command = option(command)
    return command


def search_options(default_goals: Sequence[str]) -> Callable[[Command], Command]:
    limit = click.option("--max-moved", type=int, metavar="N", help="Move at most N table tiles.")
    return lambda command: goals_options(default_goals)(limit(engine_option(command)))


def goals_options(default_goals: Sequence[str]) -> Callable[[Command], Command]:
    default = ",".join(default_goals)
    text = f'What to maximise, in order, of {", ".join(GOALS)} and weights such as "{{j: -1}}".  [default: {default}]'
    goals = click.option("--goals", metavar="LIST", help=text)
    saving = click.option("--save-jokers", is_flag=True, help="Play a joker from the rack only to go out.")
    return lambda command: goals(saving(command))


def keep_and_play_options(command: Command) -> Command:
    command = click.option("--play", metavar="TILES", multiple=True, help="Rack tiles that must be played.")(command)
    return click.option("--keep", metavar="TILES", multiple=True, help="Rack tiles to hold back.")(command)


def new_table_options(command: Command) -> Command:
    """Add --after and --changed, of which at most one is given."""

    @wraps(command)
    def gathered(*, after: str | None, changed: tuple[str, ...], **arguments: Any) -> None:
        if after is not None and changed:
            raise click.UsageError("give --after or --changed, not both")
        command(after=after, changed=" | ".join(changed) if changed else None, **arguments)

    part = click.option("--changed", metavar="SETS", multiple=True, help="Only the sets that are new or have changed.")
    whole = click.option("--after", "--new-table", metavar="SETS", help="The whole table at the end of the turn.")
    return whole(part(gathered))


def style_options(command: Command) -> Command:
    """Add the options that say how the round goes on."""
    styles = click.Choice(get_args(Style), case_sensitive=False)
    against = click.option("--against", type=styles, help="How the others play.  [default: judged from what is known]")
    hold = click.option(
        "--hold/--no-hold", default=True, help="Whether you may draw when you could lay.  [default: hold]"
    )
    return against(hold(command))


def rack_sizes(text: str | None) -> list[int] | None:
    try:
        return None if text is None else [int(size) for size in text.replace(",", " ").split()]
    except ValueError:
        raise RummiError(f"--opponents takes the sizes of the other racks, such as 9,4; not {text!r}") from None


def worker_options(command: Command) -> Command:
    command = click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")(command)
    return click.option("--workers", type=int, metavar="N", help="Processes to use.  [default: one a core]")(command)


file_argument = click.argument("file", required=False)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
letters_option = click.option("--letters", metavar="PAIRS", help='Another tool\'s letters, such as "b=black u=blue".')
engine_option = click.option(
    "--engine",
    type=click.Choice(ENGINE_NAMES, case_sensitive=False),
    help="The sweep is faster, and covers fewer rules.  [default: ilp]",
)
svg_option = click.option("--svg", metavar="FILE", help="Write a picture of the move.")
time_limit_option = click.option(
    "--time-limit", type=float, metavar="SECONDS", help=f"[default: {DEFAULT_TIME_LIMIT:g}]"
)
