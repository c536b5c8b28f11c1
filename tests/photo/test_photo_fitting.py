"""The integer program that settles a photo's doubts, on made-up chances."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import find, given
from hypothesis import strategies as st

from rummisolve import Rules, Tile
from rummisolve.core.deadline import NEVER
from rummisolve.core.tiles import spell
from rummisolve.photo.fitting import CLEAR, Chances, best_rows
from rummisolve.sets.melds import meld_or_none


def line(text):
    """ "r3 r4/o4 , r5": a doubt has its likeliest first, and a comma is a small gap."""
    tiles, gaps = [], []
    for word in text.replace(", ", ",").split():
        options = word.lstrip(",").split("/")
        tiles.append(dict(zip(map(Tile, options), [0.99] if len(options) == 1 else [0.7, 0.2, 0.1], strict=False)))
        gaps.append(0.25 * word.startswith(","))
    return Chances(tiles, gaps[1:])


def fitted(*lines, rules=None, has_sets=True, elsewhere=()):
    found = best_rows(
        [line(one)._replace(has_sets=has_sets) for one in lines], rules or Rules(), NEVER, [*map(Tile, elsewhere)]
    )
    return " | ".join(spell(row) for rows in found for row in rows)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["r3 o4/r4 r5"], "r3 r4 r5"),
        (["k9/k6 b6 o9/o6"], "k6 b6 o6"),
        (["r3 o4 r5"], "r3 o4 r5"),
        (["r3 o4/k4 r5"], "r3 o4 r5"),
        (["r1 r2 r3 r4 r5 r6"], "r1 r2 r3 r4 r5 r6"),
        (["r1 r2 r3 , r4 r5 r6"], "r1 r2 r3 | r4 r5 r6"),
        (["r1 r2 , r3 r4"], "r1 r2 r3 r4"),
        (["r1 r2 r3 r4 k4 b4"], "r1 r2 r3 | r4 k4 b4"),
        (["r5 r6 r7", "r3 r4 r5", "k5 b5 r5/o5"], "r5 r6 r7 | r3 r4 r5 | k5 b5 o5"),
        (["r5 r6 r7", "r3 r4 r5", "k5 b5 r5"], "r5 r6 r7 | r3 r4 r5 | k5 b5 r5"),
    ],
)
def test_it_settles_doubts_and_nothing_else(lines, expected):
    assert fitted(*lines) == expected


def test_the_rules_say_what_fits():
    assert fitted("r12 r13 r7/r1") == "r12 r13 r7"
    assert fitted("r12 r13 r7/r1", rules=Rules(wrap="high")) == "r12 r13 r1"


def test_on_a_rack_only_the_copies_count():
    assert fitted("r3 o4/r4 r5", has_sets=False) == "r3 o4 r5"
    assert fitted("r3 o4/r4 r5", has_sets=False, elsewhere=["o4", "o4"]) == "r3 r4 r5"


NAMES = st.sampled_from(["r1", "r2", "r3", "r4", "k3", "b3", "j"])
WORDS = st.lists(NAMES, min_size=1, max_size=3, unique=True).map("/".join)
LINES = st.lists(st.lists(WORDS, min_size=1, max_size=6).map(" ".join), min_size=1, max_size=3)


def is_valid(sets):
    counts = Counter(tile for tiles in sets for tile in tiles)
    return max(counts.values()) <= 2 and all(meld_or_none(tuple(tiles), Rules()) for tiles in sets)


def is_corrected(lines):
    likeliest = [word.split("/")[0] for text in lines for word in text.split()]
    return fitted(*lines).replace("|", "").split() != likeliest


def test_the_strategy_reaches_a_correction():
    assert is_corrected(find(LINES, is_corrected))


@given(LINES)
def test_no_tile_is_invented_dropped_or_overruled(lines):
    chances = [*map(line, lines)]
    for given_line, rows in zip(chances, best_rows(chances, Rules(), NEVER), strict=True):
        for options, tile in zip(given_line.tiles, [tile for row in rows for tile in row], strict=True):
            assert tile in options
            assert max(options.values()) < CLEAR or options[tile] >= CLEAR


@given(st.sampled_from(["r2 r3 r4", "k3 b3 r3", "r1 j r3"]), st.lists(NAMES, min_size=3, max_size=3), st.data())
def test_a_set_is_found_where_one_fits_and_it_is_the_likeliest(tiles, rivals, data):
    words = [
        data.draw(st.permutations(sorted({tile, rival}))) for tile, rival in zip(tiles.split(), rivals, strict=True)
    ]
    chances = line(" ".join(map("/".join, words)))
    ((chosen,),) = best_rows([chances], Rules(), NEVER)

    def likelihood(row):
        return round(chances.tiles[0][row[0]] * chances.tiles[1][row[1]] * chances.tiles[2][row[2]], 6)

    in_order = [row for row in product(*chances.tiles) if is_valid([row]) and tuple(meld_or_none(row, Rules())) == row]
    assert is_valid([chosen]) and likelihood(chosen) >= max(map(likelihood, in_order))
