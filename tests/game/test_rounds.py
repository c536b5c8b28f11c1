"""Rounds as arrays, against `Game`."""

import pickle
import signal
import subprocess
import sys
import tracemalloc
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rummisolve as rs
from rummisolve import arrays
from tests.helpers.commands import posix_only
from tests.helpers.strategies import small_round_rules


def best_plays(rounds):
    return arrays.best_plays(*rounds.to_move(), rules=rounds.rules)


def as_move(game, counts):
    """The move that plays exactly these tiles; a false one if there is none."""
    played = arrays.decode(counts, game.rules)
    kept = arrays.decode(arrays.encode(game.racks[game.seat], game.rules) - counts, game.rules)
    return rs.solve(game.view().position, goals="tiles", play=played, keep=kept)


def assert_alike(rounds, games):
    def encode(tiles):
        return arrays.encode(tiles, rounds.rules).tolist()

    for row, game in enumerate(games):
        view = game.view()
        assert (rounds.racks[row].tolist(), rounds.tables[row].tolist()) == (
            [*map(encode, game.racks)],
            encode(game.table),
        )
        assert (rounds.seat[row], rounds.pool_size[row], tuple(rounds.opened[row])) == (
            view.seat,
            view.pool_size,
            view.opened,
        )
        assert (rounds.over[row], rounds.winner[row]) == (game.over, -1 if game.winner is None else game.winner)
        assert tuple(rounds.scores[row]) == (game.scores or (0,) * len(game.racks))
        on_turn = [array[row].tolist() for array in rounds.to_move()]
        assert on_turn == [encode(() if game.over else view.rack), encode(game.table), view.opened[view.seat]]


def replay(rules, players, seed, count=2):
    """Best plays, draws, and random choices of tiles, which both must take or refuse. Returns what came up."""
    rounds, rng, seen = arrays.Rounds(count, players, seed=seed, rules=rules), np.random.default_rng(seed), set()
    games = [rounds.game(row) for row in range(count)]
    while not rounds.over.all():
        plays = best_plays(rounds) * (rng.random((count, 1)) < 0.6)
        tried = rng.binomial(plays if rng.random() < 0.5 else rounds.to_move()[0], 0.7).astype(np.uint8)
        if illegal := [row for row, game in enumerate(games) if tried[row].any() and not as_move(game, tried[row])]:
            with pytest.raises(rs.IllegalMoveError, match=f"row {illegal[0]}:") as caught:
                rounds.step(tried)
            seen.add(caught.value.violations[0].code)
        else:
            plays = tried
        rounds.step(plays)
        for game, counts in zip(games, plays, strict=True):
            if not game.over:
                game.take_turn(lambda _, game=game, counts=counts: as_move(game, counts))
        assert_alike(rounds, games)
    assert [rs.Game.from_dict(rounds.game(row).to_dict()).scores for row in range(count)] == [
        game.scores for game in games
    ]
    return seen | {"out" if () in game.racks else "blocked" for game in games}


@settings(max_examples=settings().max_examples // 3)
@given(small_round_rules(), st.integers(2, 3), st.integers(0, 1000))
def test_rounds_go_as_games_do(rules, players, seed):
    replay(rules, players, seed)


def test_the_replay_reaches_every_ending_and_refusal():
    seen = replay(rs.Rules(), 4, 1) | replay(rs.Rules(numbers=4, rack_size=5, opening=40), 6, 1)
    assert seen == {"out", "blocked", "invalid_set", "opening_too_low"}


def test_a_blocked_round_is_scored_with_its_ties():
    rules = rs.Rules(numbers=3, colors=2, jokers=2, joker_penalty=0, rack_size=3, opening=1000)
    rounds = arrays.Rounds(300, 4, seed=1, rules=rules)
    while not rounds.over.all():
        rounds.step(np.zeros((300, 7), int))
    games = [rounds.game(row) for row in range(300)]
    assert_alike(rounds, games)
    assert sum(game.scores.count(0) > 0 for game in games) > 30


def test_deals_are_fair_and_repeat():
    rounds = arrays.Rounds(20_000, 3, seed=-1)
    assert (rounds.racks[:5] == arrays.Rounds(5, 3, seed=-1).racks).all()
    assert (rounds.racks[:5] != arrays.Rounds(5, 3, seed=1).racks).any()
    assert rounds.racks.mean(axis=0) == pytest.approx(14 / 53, abs=0.02)
    assert (rounds.racks == 2).mean() == pytest.approx(14 * 13 / (106 * 105), rel=0.05)
    game = rounds.game(-1)
    assert (arrays.encode([*game.racks, game.pool]) == 2).all()
    assert " ".join(map(str, arrays.Rounds(1, seed=1).game(0).pool[:4])) == "o1 o4 r8 r13"


def test_arrays_keep_their_values_and_cannot_be_changed():
    rounds = arrays.Rounds(4, seed=1)
    racks, other = rounds.racks, pickle.loads(pickle.dumps(rounds))
    for stepped in rounds, other:
        stepped.step(np.zeros((4, 53)))
    assert (racks.sum(), rounds.racks.sum(), other.racks.tolist()) == (4 * 28, 4 * 29, rounds.racks.tolist())
    for array in rounds.racks, rounds.seat, rounds.to_move()[1]:
        with suppress(ValueError):
            array.flags.writeable = True
        assert not array.flags.writeable


def test_the_tables_of_rounds_are_checked_under_other_rules():
    rounds = arrays.Rounds(50, seed=1)
    for _ in range(6):
        rounds.step(best_plays(rounds))
    with pytest.raises(rs.PositionError, match="the table cannot be arranged"):
        arrays.best_plays(*rounds.to_move()[:2], rules=rs.Rules(min_set=6))


def test_the_first_bad_row_is_named_and_nothing_changes():
    rounds = arrays.Rounds(40_000, seed=1)
    good, racks = best_plays(rounds).astype(float), rounds.racks
    lacking = int(rounds.racks[39_000, 0].argmin())
    for changes, words in [
        ({(39_000, lacking): 1, (39_500, 0): -1}, "row 39000: it plays more of .* than seat 0 has"),
        ({(39_000, lacking): 1, (38_000, 0): -1}, "row 38000: .* negative"),
        ({(3, 0): 0.5}, "row 3: .* no whole number"),
        ({(3, 0): 256}, "row 3: .* too many"),
    ]:
        plays = good.copy()
        for at, count in changes.items():
            plays[at] = count
        with pytest.raises(rs.RummiError, match=words):
            rounds.step(plays)
        assert (rounds.racks == racks).all()
    for plays, words in (good[1:], "each of the 40000 rounds"), (good[:, 1:], "53 counts"), ("r7", "encode"):
        with pytest.raises(rs.PositionError, match=words):
            rounds.step(plays)


def test_a_round_that_is_over_can_be_saved_and_takes_no_play():
    rounds = arrays.Rounds(1, seed=1)
    while not rounds.over[0]:
        rounds.step(best_plays(rounds))
    assert rs.Game.from_dict(rounds.game(0).to_dict()).scores == tuple(rounds.scores[0])
    with pytest.raises(rs.IllegalMoveError, match="row 0: the round is over"):
        rounds.step(rounds.racks[:, rounds.seat[0]])


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"rules": rs.Rules.preset("sabra")}, "joker_rule='locked'"),
        ({"rules": rs.Rules(draw_from_player=True)}, "draw_from_player"),
        ({"rules": rs.Rules(rack_size=60)}, "rack_size"),
        ({"rules": "xp"}, "rules must be"),
        ({"players": 7}, "players"),
        ({"seed": 1.5}, "seed"),
        ({"count": -1}, "count"),
        ({"count": 10**16}, "no room"),
    ],
)
def test_what_it_cannot_play_is_named(options, words):
    with pytest.raises(rs.RummiError, match=words):
        arrays.Rounds(**{"count": 1} | options)


@pytest.mark.slow
def test_memory_is_in_proportion_to_the_rounds():
    def bytes_each(count):
        tracemalloc.start()
        rounds = arrays.Rounds(count, seed=1)
        for _ in range(3):
            rounds.step(best_plays(rounds))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak / count

    bytes_each(1)
    assert bytes_each(400_000) < bytes_each(100_000) < 1500


@posix_only
@pytest.mark.slow
def test_ctrl_c_stops_a_step_and_changes_nothing():
    program = """
import rummisolve as rs
rounds = rs.arrays.Rounds(3000, seed=1, rules=rs.Rules(min_set=2, opening=0))  # the integer program takes seconds
plays = rs.arrays.best_plays(rounds.to_move()[0], rules=rs.Rules(opening=0))
try:
    print(flush=True)
    rounds.step(plays)
except KeyboardInterrupt:
    print(rounds.seat.any(), rounds.tables.any())
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, text=True) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=30)[0] == "False False\n"
