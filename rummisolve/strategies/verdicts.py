"""An analysis in words: the reason for its first choice, and what it supposes."""

from collections.abc import Iterator, Sequence

from ..engines.interface import SolveRequest
from ..explain.english import counted, listed, percent
from ..rounds.views import SeatView
from .advice import rivals_of
from .choices import Choice, Terms, a_few

_SURE = 0.85  # of a player's style


def reason_for(choices: Sequence[Choice], view: SeatView) -> str:
    """Argue for the first choice, against drawing or else against laying the most tiles."""
    best, others = choices[0], choices[1:]
    if best.move and not best.move.rack:
        return "It empties your rack and wins the round."
    chance = percent(best.win_chance, 0)
    wins = f"{'about ' if best.error and chance[0].isdigit() else ''}{chance} of such rounds"
    if not others:
        return f"{'There is no other play' if best.move else 'Nothing can be played'}. You win {wins}."
    other = min(others, key=lambda choice: (bool(choice.move), "most tiles" not in choice.kinds))
    idle = "draw" if view.pool_size else "pass"
    advice = (
        "Lay these now." if best.move else f"You could lay {a_few(other.move.played)}, but hold your tiles and {idle}."
    )
    instead = f"laying {a_few(other.move.played) if best.move else 'them'}" if other.move else f"{idle}ing"
    if percent(other.win_chance, 0) != chance:
        comparison = f"{instead} {percent(other.win_chance, 0)}"
    elif (gain := round(best.score - other.score)) > 0:
        comparison = f"so does {instead}, which scores {counted(gain, 'point')} less"
    else:
        comparison = f"so does {instead}: the choice is close"
    risk = round(100 * other.next_goes_out), round(100 * best.next_goes_out)
    warning = f" After {instead}, the next player can go out {risk[0]}% of the time, against {risk[1]}%." * (
        risk[0] >= risk[1] + 5
    )
    return f"{advice} {_state_of_the_round(view)} That wins {wins}, and {comparison}.{warning}"


def _state_of_the_round(view: SeatView) -> str:
    if (fewest := min(view.rack_sizes[seat] for seat in rivals_of(view))) <= 2:
        return f"An opponent is down to {counted(fewest, 'tile')}."
    return f"The pool has {counted(view.pool_size, 'tile')} left." if view.pool_size else "The pool is empty."


def suppositions(view: SeatView, request: SolveRequest, terms: Terms, laying: Sequence[float]) -> Iterator[str]:
    """`laying` has the chance that each opponent lays its tiles, in the order of play."""
    rules, sizes = view.rules, [view.rack_sizes[seat] for seat in rivals_of(view)]
    racks = f"{counted(len(sizes), 'opponent')} with {listed([*map(str, sizes[:-1]), counted(sizes[-1], 'tile')])}"
    yield f"You play {racks}, and the pool has {view.pool_size}."
    styles = [*map(_style, laying)]
    source = "" if terms.against else f", to judge by {'the play so far' if view.history else 'the sizes of the racks'}"
    if len(set(styles)) == 1:
        yield f"{'Each' if len(styles) > 1 else 'Your'} opponent {styles[0]}{source}."
    else:
        each = "; ".join(f"opponent {at} {style}" for at, style in enumerate(styles, 1))
        yield f"In the order of play{source}: {each}."
    yield "You go on as advised" + (
        ", and may draw when you could lay." if terms.hold else ", and lay whenever you can."
    )
    if request.kept or request.min_played or request.max_moved is not None:
        yield "Your holds and limits apply to this turn only."
    if rules.joker_rule != "free" and rules.jokers:
        yield f"Each choice is legal under joker_rule={rules.joker_rule!r}, but the future was played with free jokers."
    if rules.draw_from_player:
        yield "Everyone draws from the pool, and not from another player."


def _style(laying: float) -> str:
    if laying >= _SURE:
        return "lays all that they can"
    if laying <= 1 - _SURE:
        return "holds tiles back to go out at once"
    return f"may lay all that they can ({round(10 * laying)} times in 10) or hold tiles back"
