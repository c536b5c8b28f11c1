import copy

import gymnasium
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rummisolve as rs
from rummisolve import env
from tests.helpers.games import assert_same, mid_game
from tests.helpers.strategies import small_round_rules

SHORT = rs.Rules(numbers=5, rack_size=6, opening=9)


def at_random(tables, rng):
    masks = tables.action_masks()
    return (rng.random(masks.shape) * masks).argmax(axis=1)


def assert_as_gym_env(tables, rules, players, seed, steps):
    """Round 0 is mirrored by a `gym_env`, which starts anew at each turn, since the bots' ties may fall otherwise."""
    rng, mirror = np.random.default_rng(seed), env.gym_env(["greedy"] * (players - 1), rules)
    observation, _ = tables.reset(seed=seed)
    expected, _ = mirror.reset(options={"game": tables.game(0)})
    lay, has_ended = tables.single_action_space.n - 2, False
    for _ in range(steps):
        assert observation in tables.observation_space
        if not has_ended:
            assert_same({key: rows[0] for key, rows in observation.items()}, expected)
            assert (tables.action_masks()[0] == mirror.action_masks()).all()
        actions, had_ended = at_random(tables, rng), has_ended
        observation, rewards, over, stuck, info = tables.step(actions)
        assert not (stuck | info["illegal_action"] | (~over & (rewards != 0))).any()
        if has_ended := over[0]:
            assert rewards[0] == tables.game(0).scores[tables.seats[0]]
        elif had_ended or actions[0] >= lay:
            expected, _ = mirror.reset(options={"game": tables.game(0)})
            assert mirror.seat == tables.seats[0]
        else:
            expected, *_ = mirror.step(actions[0])


@settings(max_examples=settings().max_examples // 3)
@given(small_round_rules(covered=True) | st.just(rs.Rules()), st.integers(2, 3), st.integers(0, 1000))
def test_observations_and_masks_are_those_of_gym_env(rules, players, seed):
    assert_as_gym_env(env.vector_env(3, ["greedy"] * (players - 1), rules), rules, players, seed, 60)


def test_what_is_too_hard_for_the_sweep_gets_its_mask_elsewhere(monkeypatch):
    def give_up(space, *arguments):
        arguments[-2][:], arguments[-1][:] = 1, 2
        return len(arguments[-1])

    monkeypatch.setattr("rummisolve.engines.sweep.questions.addition_rows", give_up)
    assert_as_gym_env(env.vector_env(1, rules=SHORT), SHORT, 2, 1, 30)


@pytest.mark.parametrize(
    ("opponents", "rules"),
    [
        (["greedy"], SHORT),
        (["simple", rs.bots.casual], SHORT),
        (["greedy"], rs.Rules(5, rack_size=6, opening=9, min_set=2)),
    ],
)
def test_rounds_end_begin_again_and_repeat_by_seed(opponents, rules):
    def play(seed):
        tables = gymnasium.wrappers.vector.RecordEpisodeStatistics(env.vector_env(3, opponents, rules))
        rng, scores, was_over = np.random.default_rng(1), [], np.zeros(3, bool)
        tables.reset(seed=seed)
        while len(scores) < 5:
            assert tables.unwrapped.action_masks().any(axis=1).all()
            _, rewards, over, _, info = tables.step(at_random(tables.unwrapped, rng))
            assert not (was_over & (over | (rewards != 0))).any()
            assert not over.any() or (info["episode"]["r"][over] == rewards[over]).all()
            scores, was_over = [*scores, *rewards[over]], over
        return scores

    assert play(1) == play(1) != play(2)


@pytest.mark.parametrize("opponent", ["greedy", "simple"])
def test_every_round_starts_from_a_given_game(opponent):
    game, tables = mid_game(), env.vector_env(2, [opponent])
    observation, _ = tables.reset(options={"game": game})
    assert_same({key: rows[1] for key, rows in observation.items()}, env.observe(game.view()))
    assert (tables.game(-1).pool, tables.game(-1).racks, tables.seats.tolist()) == (game.pool, game.racks, [1, 1])


@pytest.mark.parametrize("opponent", ["greedy", "simple"])
def test_each_round_can_have_its_own_game_and_the_learner_a_fixed_seat(opponent):
    games, tables = [mid_game(turns=turns) for turns in (20, 21)], env.vector_env(2, [opponent], seat=0)
    tables.reset(options={"game": games})
    assert [tables.game(row).racks[0] for row in (0, 1)] == [game.racks[0] for game in games]
    assert [tables.game(row).seat for row in (0, 1)] == tables.seats.tolist() == [0, 0]
    with pytest.warns(UserWarning, match="passes over .*games"):
        tables.reset(options={"games": games})
    assert tables.seats.tolist() == [0, 0]
    with pytest.raises(rs.RummiError, match="one game or 2, not 1"):
        tables.reset(options={"game": games[:1]})


def test_a_masked_action_changes_nothing_and_a_long_run_of_them_truncates():
    tables = env.vector_env(2)
    before, _ = tables.reset(seed=1)
    after, *_, info = tables.step([53, 54])
    assert (before["observation"] == after["observation"]).all(axis=1).tolist() == [True, False]
    assert info["illegal_action"].tolist() == [True, False]
    assert [tables.step([53, 53])[3].tolist() for _ in range(1000)][-3:] == [
        [False, False],
        [True, False],
        [False, True],
    ]


def test_a_copy_goes_on_by_itself():
    tables = env.vector_env(2)
    tables.reset(seed=1)
    other = copy.deepcopy(tables)
    assert_same(tables.step([54, 54])[0], other.step([54, 54])[0])


def test_bad_input_is_named():
    tables = env.vector_env(2)
    with pytest.raises(rs.RummiError, match="reset"):
        tables.step([54, 54])
    tables.reset()
    for actions, words in ([54], "2 whole numbers"), ([54.0, 1.5], "whole numbers"), ([54, 55], "row 1: .* 0 to 54"):
        with pytest.raises(rs.RummiError, match=words):
            tables.step(actions)
    for arguments, words in ((0,), "count"), ((2, 7), "sequence"), ((2, ["nobody"]), "no bot"):
        with pytest.raises(rs.RummiError, match=words):
            env.vector_env(*arguments)
