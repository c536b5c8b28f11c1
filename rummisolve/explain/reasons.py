"""The words for why tiles cannot be played."""

from collections.abc import Sequence

from ..core.rules import Rules
from ..core.tiles import JOKER_NOUNS, Tile, mention, spell
from ..sets.melds import Meld
from ..sets.situation import Situation
from .english import listed

_MOST_LISTED = 12


def playable(tiles: Sequence[Tile], headline: str) -> str:
    return f"{_subject(tiles)} can be played. {headline}"


def best_opening(points: int, rules: Rules, kept: Sequence[Tile] = ()) -> str:
    your = f"Without {_object(kept)}, your" if kept else "Your"
    if not points:
        return f"{your} rack holds no set, and an opening needs sets worth {rules.opening} points."
    return f"{your} best opening is worth {points} of {rules.opening}."


def opening_with(tiles: Sequence[Tile], points: int, rules: Rules) -> str:
    return f"Your best opening with {_object(tiles)} is worth {points} of {rules.opening}."


def needs_the_table(tiles: Sequence[Tile]) -> str:
    verb = "needs" if len(tiles) == 1 else "need"
    return f"{_subject(tiles)} {verb} tiles from the table, which you may not use until the turn after you open."


def not_with_an_opening(tiles: Sequence[Tile]) -> str:
    return f"{_subject(tiles)} would fit, but not in a turn that also holds your opening."


def no_set(tiles: Sequence[Tile], position: Situation) -> str:
    stock = "your rack and the table" if position.table else "your rack"
    if len(tiles) == 1:
        return f"{_subject(tiles)} fits in no set that {stock} can make."
    return f"{_subject(tiles)} do not all fit in sets that {stock} can make."


def joker_rule(tiles: Sequence[Tile], rules: Rules) -> str:
    rule = "a joker on the table keeps its meaning until you play that very tile from your rack"
    locked = ", and until then its set may not be split" if rules.joker_rule == "locked" else ""
    return f"{_subject(tiles)} could be played if jokers were free, but {rule}{locked}."


def strands(tiles: Sequence[Tile], position: Situation, sets: Sequence[Meld], stranded: Sequence[Tile]) -> str:
    """Describe one play that strands the fewest tiles, without claiming that it is the only one."""
    homes = [meld for meld in sets if not set(tiles).isdisjoint(meld.tiles)][: len(tiles)]
    borrowed = [tile for meld in homes for tile in meld.tiles if tile not in position.rack]
    sources = listed(_with_source(tile, position, stranded) for tile in borrowed) if borrowed else ""
    verb = "fits" if len(tiles) == 1 else "fit"
    return (
        f"{_subject(tiles)} {verb} in {listed(map(str, homes))}{f', with {sources}' if sources else ''}, "
        f"but that would strand {spell(stranded)}. No other way strands fewer."
    )


def hopes(tiles: Sequence[Tile], needs: Sequence[Tile]) -> str:
    them = "it" if len(tiles) == 1 else "them"
    if not needs:
        return f"No single draw would let you play {them}."
    options = [f"a {JOKER_NOUNS[tile]}" if tile.is_joker else str(tile) for tile in needs]
    if len(options) > _MOST_LISTED:
        options = [*options[: _MOST_LISTED - 2], f"one of {len(options) - _MOST_LISTED + 2} other tiles"]
    return f"Drawing {listed(options, 'or')} would let you play {them}."


def _with_source(tile: Tile, position: Situation, stranded: Sequence[Tile]) -> str:
    holders = [index for index, meld in enumerate(position.table) if tile in meld]
    robbed = [index for index in holders if not set(stranded).isdisjoint(position.table[index].tiles)]
    likely = holders if len(holders) == 1 else robbed
    return f"{mention(tile)} from {f'set {likely[0] + 1}' if len(likely) == 1 else 'the table'}"


def _object(tiles: Sequence[Tile]) -> str:
    return mention(tiles[0]) if len(tiles) == 1 else spell(tiles)


def _subject(tiles: Sequence[Tile]) -> str:
    return f"The {JOKER_NOUNS[tiles[0]]}" if len(tiles) == 1 and tiles[0].is_joker else spell(tiles)
