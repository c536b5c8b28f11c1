"""A round against bots at the page."""

import re

import pytest
from playwright.sync_api import expect

import rummisolve as rs
from tests.helpers.learner import HURRY, carry_out, deal, go_to, move_tile, position_of, practise, set_puzzle, stored
from tests.helpers.player import TANGLED, Player, boxes
from tests.helpers.strategies import names

OPENS_AT_ONCE = 6  # a deal in which seats 0 and 1 can open at once


def game_of(player):
    saved = stored(player, "round")
    return rs.Game.from_dict(saved["saves"][saved["game"]["round"]["id"]]).at(saved["game"]["round"]["at"])


def take_the_hint(player):
    player.tap("Hint").wait()
    while player.can_tap("Next step"):
        player.tap("Next step")
    return player.tap("Lay it").wait()


@pytest.mark.slow
@pytest.mark.parametrize(("size", "seed"), [("phone", 3), ("laptop", 8)])
def test_a_whole_round_against_two_bots_through_to_the_review(visit, size, seed):
    player = visit(size)
    live, held_back = player.at(*TANGLED).stored, []
    player.page.add_init_script(HURRY)
    deal(go_to(player, "Menu", "Practice", "Play the bots"), ["casual", "greedy"], seed)
    assert game_of(player) == rs.Game(3, seed=seed)
    while not (game := game_of(player)).over:
        position = position_of(player, game.view().opened[0])
        assert (names(position.rack), sorted(map(names, position.table))) == (
            names(game.racks[0]),
            sorted(map(names, game.table)),
        )
        assert player.texts(".seat")[1].startswith(f"Greedy {len(game.racks[2])} tile")
        if (best := rs.solve(position, goals="tiles,unmoved")) and len(held_back) < 2:
            held_back.append(best)
        if not best or best in held_back:
            player.tap("Draw" if game.pool else "Pass").wait()
        else:
            (carry_out(player, best) if best.moved < 4 else take_the_hint(player)).tap("End turn").wait()
            assert len(game_of(player).history[len(game.history)].played) == len(best.played)
        if len(game.history) == 15:
            player.reload()
    assert {turn.seat for turn in game.history if turn.played} == {0, 1, 2}

    expect(player.words).to_contain_text(f"{['You', 'Casual', 'Greedy'][game.winner]} won")
    expect(player.tap("Review").sheet).to_contain_text("Missed openings")
    assert [int(score.replace("−", "-")) for score in player.texts("#sheet td:last-child")] == list(game.scores)
    assert len(player.texts("#sheet :not(.mistakes) > .option")) == len(held_back) == 2
    own_turns = sum(turn.seat == 0 for turn in game.history)
    expect(player.sheet.locator(".chart circle")).to_have_count(own_turns, timeout=120_000)
    assert player.sheet.locator(".chart .mistake").count() == player.sheet.locator(".mistakes > :not(h3)").count()
    assert player.serious_violations() == []
    player.touch(player.sheet.locator(".option", has_text="could have opened").first)
    assert names(player.reload().rack) == names(held_back[0].position.rack)
    assert len(player.texts("#rack .played")) == len(held_back[0].played)
    expect(player.tap("Next step").page.locator("#step")).to_contain_text("Step 1 of")
    assert player.stored == live


def test_a_refused_table_is_explained_and_a_turn_can_be_taken_back(player):
    deal(practise(player, "round"), ["beginner"], OPENS_AT_ONCE)
    rack, controls = player.rack, "#tools button, #hint-actions button"
    places = boxes(player, controls)
    move_tile(player, "rack", rack[0], 1).tap("End turn").wait()
    expect(player.words).to_contain_text("a set needs at least 3 tiles")
    assert (player.table, boxes(player, controls)) == ([rack[0]], places)
    assert player.tap("Sort by number").wait().rack == sorted(rack[1:], key=lambda name: int(name[1:] or 99))
    assert (player.tap("Take back", "Sort by colour").wait().rack, player.table) == (rack, [])

    take_the_hint(player).tap("End turn").wait()
    after = game_of(player)
    assert (len(after.history), after.view().opened[0], boxes(player, controls)) == (2, True, places)
    assert game_of(player.tap("Undo").reload().tap("Redo").wait()) == after
    player.tap("Undo").wait().tap("Take back").wait()
    player.double_tap(player.button("Draw"))
    assert [turn.action for turn in game_of(player.wait()).history if not turn.seat] == ["draw"]
    assert (len(player.rack), len(player.texts("#rack .laid"))) == (15, 1)


def test_each_bots_turn_is_shown_by_itself_and_goes_on_after_a_reload(visit):
    player, held = deal(practise(visit(), "round"), ["greedy", "greedy", "simple"], OPENS_AT_ONCE), []
    player.page.route("**/api/turn", lambda route: held.append(route))
    player.tap("Draw")
    for name in "Greedy 1", "Greedy 2", "Simple":
        while not held:
            player.page.wait_for_timeout(10)
        held.pop().continue_()
        expect(player.words).to_contain_text(f"{name} is on turn")
        game = game_of(player)
        assert len(player.texts("#table .laid")) == sum(len(turn.played) for turn in game.history)
        assert (player.texts("button.tile"), player.can_tap("Draw")) == ([], False)
    assert game.table
    player.page.unroute_all(behavior="ignoreErrors")
    expect(player.reload().words).to_contain_text("Your turn. Greedy 1 ")
    assert len(game_of(player).history) == 4


def test_nothing_is_lost_while_the_server_is_away(visit):
    player = take_the_hint(deal(practise(visit(), "round"), ["casual"], OPENS_AT_ONCE))
    table = player.table
    player.page.route("**/api/turn", lambda route: route.abort())
    expect(player.tap("End turn").words).to_contain_text("The server is away")
    player.page.unroute("**/api/turn")
    assert player.table == table
    assert len(game_of(player.tap("End turn").wait()).history) == 2


def test_another_tab_shows_the_same_round_and_says_what_was_done(visit):
    player = deal(practise(visit(), "round"), ["casual", "club"], 1)
    other = practise(Player(player.context, player.address), "round")
    assert player.tap("Draw").wait().tap("Draw").wait().rack == other.wait().rack
    expect(player.notice).to_have_text(re.compile("^You drew"))
    other.tap("Undo")
    expect(player.notice).to_have_text(f"In another tab: {other.notice.text_content()}")
    assert (len(player.wait().rack), other.faults) == (15, [])


def test_the_rules_of_the_live_game_can_be_played_and_a_new_deal_undone(visit):
    player = visit().at("k1", rules={"opening": 21, "draw_from_player": True})
    deal(practise(player, "round"), ["club"], 1)
    expect(player.words).to_contain_text("worth 21 points")
    first = game_of(player.tap("Draw", "Club").wait())
    assert first.history[0].from_seat == 1
    deal(player.tap("Menu", "New round"), ["casual"], 2, Rules="xp")
    expect(player.notice).to_contain_text("It replaces the round that you had begun")
    assert (game_of(player).rules, game_of(player.tap("Undo").reload())) == (rs.Rules.preset("xp"), first)
    assert len(stored(player.tap("Draw", "The pool").wait(), "round")["saves"]) == 1


@pytest.mark.slow
@pytest.mark.parametrize(("size", "scheme"), [("phone", "light"), ("laptop", "dark")])
def test_practice_passes_axe(visit, size, scheme):
    player = set_puzzle(practise(visit(size, color_scheme=scheme), "puzzle"), "expert", 1)
    for taps in ["Help"], ["First step"], ["Lay it"], ["Check"], ["Choose…"], ["Close", "Menu"]:
        expect(player.tap(*taps).wait().sheet).not_to_contain_text("Thinking")
        assert player.serious_violations() == [], taps
    expect(go_to(player, "Play the bots").sheet).to_contain_text("Opponent")
    assert player.serious_violations() == []
    deal(player, ["greedy", "expert", "master"], OPENS_AT_ONCE).tap("Draw").wait()
    assert player.serious_violations() == []
