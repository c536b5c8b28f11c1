import signal
import subprocess
import sys
from itertools import combinations_with_replacement, islice

import numpy as np
import pytest

import rummisolve as rs
from rummisolve import arrays
from tests.helpers.cases import load
from tests.helpers.commands import posix_only
from tests.helpers.strategies import names


def rows(*texts, rules=None):
    return np.array([arrays.encode(text, rules or rs.Rules()) for text in texts])


def test_counts_go_colour_by_colour_with_the_joker_last():
    counts = arrays.encode("k1 b1 b1 r13 j")
    assert (counts.dtype, counts.shape, np.flatnonzero(counts).tolist()) == (np.uint8, (53,), [0, 13, 51, 52])
    assert names(arrays.decode(counts)) == ("b1", "b1", "j", "k1", "r13")
    table = rs.Position("", "r3-5 | kbo7").table
    assert (arrays.encode(table) == arrays.encode([["r3", "r4", "r5"], "kbo7"])).all()
    assert arrays.encode("g1", rs.Rules(palette="bgor", jokers=0)).tolist() == [0] * 13 + [1] + [0] * 39


def test_deals_are_fair_and_repeat():
    racks = arrays.deal(20_000, seed=1)
    assert (racks == arrays.deal(20_000, seed=1)).all()
    assert (set(racks.sum(axis=1)), racks.max(), racks.dtype) == ({14}, 2, np.uint8)
    assert racks.mean(axis=0) == pytest.approx(14 / 53, abs=0.015)
    assert (racks == 2).mean() == pytest.approx(14 * 13 / (106 * 105), rel=0.05)


@pytest.mark.parametrize("threads", [1, 3])
def test_recorded_games(threads):
    records = load("games")
    racks, tables = (rows(*(record[key] for record in records)) for key in ("rack", "table"))
    played = arrays.best_plays(racks, tables, opened=[record["opened"] for record in records], threads=threads)
    found = [(len(tiles), rs.Rules().penalty(tiles)) for tiles in map(arrays.decode, played)]
    assert found == [(record["expect"]["tiles"], record["expect"]["points"]) for record in records]


def hands(size):
    """Every distinct hand without jokers, in blocks."""
    tails = np.array(list(combinations_with_replacement(range(52), 3)))
    for head in combinations_with_replacement(range(52), size - 3):
        tail = tails[np.searchsorted(tails[:, 0], head[-1] if head else 0) :]
        counts = np.zeros((len(tail), 53), np.uint8)
        for tiles in (*head, *tail.T):
            counts[np.arange(len(tail)), tiles] += 1
        yield counts[counts.max(axis=1) <= 2]


@pytest.mark.parametrize(
    ("size", "complete"),
    [(3, 96), (4, 53), *(pytest.param(*large, marks=pytest.mark.slow) for large in [(5, 36), (6, 4656)])],
)
def test_the_hands_that_can_be_laid_whole(size, complete):
    found, blocks = 0, hands(size)
    while some := list(islice(blocks, 100)):
        racks = np.concatenate(some)
        found += (arrays.best_plays(racks, opened=True, goals="tiles") == racks).all(axis=1).sum()
    assert found == complete


def test_opened_follows_the_table_and_one_table_serves_all():
    racks = rows("r1-3", "r1-3 k8")
    assert arrays.best_plays(racks, rows("", "k5-7")).sum(axis=1).tolist() == [0, 4]
    assert arrays.best_plays(racks, arrays.encode("k5-7")).sum(axis=1).tolist() == [3, 4]
    assert arrays.best_plays(racks[0].astype(float), opened=np.True_).shape == (53,)
    assert arrays.best_plays(np.asfortranarray(racks)[:0]).shape == (0, 53)


@pytest.mark.parametrize(
    ("rules", "rack", "table", "opened", "played"),
    [
        (rs.Rules(wrap="high"), "r1", "r11-13", True, 1),
        (rs.Rules(4, wrap="high"), "r1", "r2-4", True, 1),
        (rs.Rules(colors=5), "g7", "kbor7", True, 1),
        (rs.Rules(play_on=True), "kbo10 r4", "r1-3", False, 4),
        (rs.Rules(joker_rule="locked"), "j r4", "r1-3", True, 2),
        (rs.Rules(joker_rule="locked"), "kbo10", "r1 j r3", False, 3),
    ],
)
def test_other_rules_are_answered_where_counts_decide(rules, rack, table, opened, played):
    assert (
        arrays.best_plays(*(rows(text, rules=rules) for text in (rack, table)), opened=opened, rules=rules).sum()
        == played
    )


def with_count(count, dtype=None):
    racks = rows("r1", "r2", "r3").astype(dtype or type(count))
    racks[1:, 5] = count
    return racks


@pytest.mark.parametrize(
    ("racks", "options", "words"),
    [
        (np.zeros((2, 52)), {}, "53 counts"),
        (np.zeros((2, 2, 53)), {}, "shape"),
        ([[0] * 53, [0]], {}, "row 1"),
        (["r1"], {}, "encode"),
        (with_count(-1), {}, "row 1: the rack has a negative"),
        (with_count(0.5), {}, "row 1: .* no whole number"),
        (with_count(np.nan), {}, "row 1: .* no whole number"),
        (with_count(np.inf), {}, "row 1: .* too many"),
        (with_count(257), {}, "row 1: .* too many copies: 257 of k6"),
        (with_count(2), {"tables": rows("", "", "k5-7")}, "row 2: .* too many copies: 3 of k6"),
        (with_count(0), {"tables": rows("")}, "3 racks and 1 tables"),
        (with_count(0), {"tables": rows("", "r3 r4", "k1")}, "row 1: the table cannot be arranged"),
        (with_count(0), {"tables": rows("", "", "j"), "opened": False}, "row 2: the table cannot"),
        (with_count(9), {"tables": rows("k1", "", "")}, "row 0: the table cannot"),
        (with_count(0), {"tables": rows("", "k1 k2 j", ""), "rules": rs.Rules(joker_rule="replace")}, "row 1: .*joker"),
        (with_count(0), {"opened": [1, 2, 0]}, "row 1: opened"),
        (with_count(0), {"opened": [True]}, "opened"),
        (with_count(0), {"goals": "intact"}, "intact"),
        (with_count(0), {"threads": 0}, "threads"),
    ],
)
def test_the_first_bad_row_is_named(racks, options, words):
    with pytest.raises(rs.RummiError, match=words):
        arrays.best_plays(racks, **options)


@pytest.mark.slow
@posix_only
def test_ctrl_c_stops_a_call_that_would_take_hours():
    program = (
        "import numpy as np, rummisolve as rs; xp = rs.Rules.preset('xp');"
        "rack = rs.arrays.encode('k1-5 k7-13 b2-9 o1 o3-8 o10-13 r1-6 r9 r11 j j j j b12 k2 o5', xp);"
        "rs.arrays.best_plays(rack, rules=xp); print(flush=True);"
        "rs.arrays.best_plays(np.broadcast_to(rack, (30_000_000, 53)), rules=xp)"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.5)
        process.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in process.communicate(timeout=30)[1]
