import copy
import pickle

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import assume, given
from pettingzoo.test import api_test, seed_test

import rummisolve as rs
from rummisolve import arrays, env
from rummisolve.arena.turn_building import TurnBuilder

from .strategies import all_tiles, cases, names
from .test_sweep import small_rules

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # PettingZoo's advice against any Dict observation


@pytest.mark.parametrize(("players", "rules"), [(2, rs.Rules()), (6, rs.Rules.preset("xp", draw_from_player=True))])
def test_pettingzoo_accepts_it(players, rules):
    api_test(env.env(players, rules), num_cycles=300)
    seed_test(lambda: env.env(players, rules), num_cycles=50)


def test_gymnasium_accepts_it():
    check_env(env.gym_env([rs.bots.greedy, "simple"], render_mode="ansi"))


@given(cases(small_rules, most_on_rack=5) | cases(most_on_rack=5))
def test_the_mask_reaches_exactly_the_legal_choices_and_no_dead_end(case):
    assume(case.rack and all_tiles(case.rules).total() > len(case.rack) + sum(map(len, case.table)))
    legal = {names(move.played) for move in case.ask(rs.legal_moves)}
    assume(legal)
    reached, seen, waiting = set(), set(), [((), TurnBuilder(rs.Game.from_position(rs.Position(*case), [1])))]
    while waiting:
        picked, builder = waiting.pop()
        mask = builder.mask()
        assert (mask[: builder.draw].any(), mask[builder.draw]) == (True, not picked)
        for action in np.flatnonzero(mask[: builder.draw]):
            after = copy.copy(builder)
            after.game, after._picked = builder.game.copy(), builder._picked.copy()
            after.act(action)
            if action == builder.lay:
                reached.add(names(after.game.history[-1].played))
            elif (more := names([*picked, builder.tiles[action]])) not in seen:
                seen.add(more)
                waiting.append((more, after))
    assert reached == legal


def test_rewards_are_the_scores_and_an_agent_sees_its_own_rack():
    table, dice, rewards = env.env(3), np.random.default_rng(1), {}
    table.reset(seed=4)
    assert (table.observe("player_1")["observation"][:53] == arrays.encode(rs.Game(3, seed=4).racks[1])).all()
    with pytest.raises(rs.IllegalMoveError, match="action_mask"):
        table.step(53)
    for agent in table.agent_iter():
        observation, rewards[agent], is_over, *_ = table.last()
        table.step(None if is_over else dice.choice(np.flatnonzero(observation["action_mask"])))
    assert tuple(rewards[agent] for agent in table.possible_agents) == table.game.scores


def test_the_learner_plays_against_bots():
    table = env.gym_env([rs.bots.greedy], seat=1)
    table.reset(seed=1)
    assert table.step(53)[1:] == (0, False, False, {"illegal_action": True})
    while not (result := table.step(54))[2]:
        assert result[1] == 0
    assert (table.game.winner, result[1]) == (0, table.game.scores[1])


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))])
def test_an_environment_can_be_copied_in_the_middle_of_a_round(duplicate):
    for table in env.env(), env.gym_env():
        table.reset(seed=1)
        table.step(54)
        other, turns = duplicate(table), len(table.game.history)
        other.step(54)
        assert len(table.game.history) == turns
        table.step(54)
        assert table.game == other.game


def test_a_policy_that_ignores_the_mask_is_truncated():
    table = env.gym_env()
    for _ in range(2):
        table.reset(seed=1)
        assert [table.step(53)[2:4] for _ in range(1000)] == [(False, False)] * 999 + [(False, True)]


@pytest.mark.parametrize("stopped", [["player_0", "player_1"], ["player_0"]])
def test_truncated_agents_step_out(stopped):
    table = env.env()
    table.reset(seed=1)
    table.truncations.update(dict.fromkeys(stopped, True))
    for _ in table.agent_iter(5):
        assert table.last()[3]
        table.step(None)
    assert (table.agents, table.game.history) == ([], ())
