"""An analysis in words: the reason for its first choice, and what it supposes."""

from collections.abc import Iterator, Sequence
from math import hypot

from ..core.tiles import spell
from ..engines.interface import SolveRequest
from ..explain.english import counted, listed, percent
from ..rounds.views import SeatView
from .advice import rivals_of
from .choices import Choice, Terms

_SURE = 0.85  # of a player's style
_RISKIER, _TILES_NAMED = 0.05, 8


def reason_for(choices: Sequence[Choice], view: SeatView, request: SolveRequest) -> str:
    """Argue for the first choice, against drawing or else against laying the most tiles."""
    best, others = choices[0], choices[1:]
    if best.move and not best.move.rack:
        return "It empties your rack and wins the round."
    chance, limits = percent(best.win_chance, 0), " within your holds and limits" * _is_limited(request)
    wins = f"{'about ' if best.error and chance[0].isdigit() else ''}{chance} of such rounds"
    if not others:
        return f"{'There is no other play' if best.move else 'Nothing can be played'}{limits}. You win {wins}."
    other = min(others, key=lambda choice: (bool(choice.move), "most tiles" not in choice.kinds))
    idle = "draw" if view.pool_size else "pass"
    instead = f"laying {_tiles_of(other) if best.move else 'now'}" if other.move else f"{idle}ing"
    advice = (
        f"Lay {_tiles_of(best)}" if best.move else f"You could lay {_tiles_of(other)}, but hold your tiles and {idle}"
    )
    sentences = [
        _state_of_the_round(view),
        f"{advice}: that wins {wins}, against {percent(other.win_chance, 0)} for {instead}.",
    ]
    if best.win_chance - other.win_chance <= hypot(best.error, other.error):
        gain = round(best.score - other.score)
        sentences.append("The chances are close" + (f", but your mean score is {gain} higher." if gain > 1 else "."))
    if other.next_goes_out >= best.next_goes_out + _RISKIER:
        risks = percent(other.next_goes_out, 0), percent(best.next_goes_out, 0)
        sentences.append(f"After {instead}, the next player can go out {risks[0]} of the time, against {risks[1]}.")
    return " ".join(sentences)


def _tiles_of(choice: Choice) -> str:
    tiles = choice.move.played
    return spell(tiles) if len(tiles) <= _TILES_NAMED else counted(len(tiles), "tile")


def _is_limited(request: SolveRequest) -> bool:
    return bool(request.kept or request.min_played or request.max_moved is not None)


def _state_of_the_round(view: SeatView) -> str:
    if (fewest := min(view.rack_sizes[seat] for seat in rivals_of(view))) <= 2:
        return f"An opponent is down to {counted(fewest, 'tile')}."
    return f"The pool has {counted(view.pool_size, 'tile')} left." if view.pool_size else "The pool is empty."


def suppositions(
    view: SeatView, request: SolveRequest, terms: Terms, habits: Sequence[tuple[float, str]]
) -> Iterator[str]:
    """`habits` has, in the order of play, the chance that each opponent lays, and how long it holds if not."""
    rules, sizes = view.rules, [view.rack_sizes[seat] for seat in rivals_of(view)]
    racks = f"{counted(len(sizes), 'opponent')} with {listed([*map(str, sizes[:-1]), counted(sizes[-1], 'tile')])}"
    yield f"You play {racks}, and the pool has {view.pool_size}."
    styles = [_style(*habit) for habit in habits]
    source = "" if terms.against else f", to judge by {'the play so far' if view.history else 'the sizes of the racks'}"
    if len(set(styles)) == 1:
        yield f"{'Each' if len(styles) > 1 else 'Your'} opponent {styles[0]}{source}."
    else:
        each = "; ".join(f"opponent {at} {style}" for at, style in enumerate(styles, 1))
        yield f"In the order of play{source}: {each}."
    yield "You go on as advised" + (
        ", and may draw when you could lay." if terms.hold else ", and lay whenever you can."
    )
    if _is_limited(request):
        yield "Your holds and limits apply to this turn only."
    if rules.joker_rule != "free" and rules.jokers:
        yield f"Each choice is legal under joker_rule={rules.joker_rule!r}, but the future was played with free jokers."
    if rules.draw_from_player:
        yield "Everyone draws from the pool, and not from another player."


def _style(laying: float, how_long: str) -> str:
    if laying >= _SURE:
        return "lays all that they can"
    if laying <= 1 - _SURE:
        return f"holds tiles back {how_long}"
    return f"may lay all that they can ({round(10 * laying)} times in 10) or hold tiles back {how_long}"
