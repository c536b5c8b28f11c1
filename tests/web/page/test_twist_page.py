"""The jokers of Twist on the page."""

import pytest
from playwright.sync_api import expect

import rummisolve as rs
from tests.helpers.learner import fill_in, practise
from tests.helpers.player import IS_IN_SIGHT
from tests.web.page.test_against_bots import game_of, take_the_hint


def test_a_twist_hint_is_entered_and_followed(player):
    player.tap("Close", "Menu", "Rules").sheet.get_by_label("Edition").select_option("twist")
    expect(player.tap("Use these rules").sheet).to_be_hidden()
    player.wait().tap("Rack").pick("jm", "jd", "k9", "r2", "k9", "r5", "o4").tap("Done", "I have opened")
    player.tap("They laid").pick("b7", "jc", "r5").tap("Done").wait()
    assert player.table == ["r5 jc b7"]
    expect(player.tile(1, "jc")).to_have_accessible_name("colour change, as 6, new")
    player.tap("They laid").pick("o1", "o2", "o3").tap("Done").wait()

    expect(player.words).to_contain_text("and go out")
    told, step = "", player.page.locator("#step")
    while player.can_tap("Next step"):
        told += player.tap("Next step").page.locator("#step > p").text_content()
        assert step.locator(".tile").evaluate_all(f"all => all.every({IS_IN_SIGHT})") and player.unreadable() == []
    assert "The double joker stands for" in told and "The mirror joker stands for no tile" in told
    assert player.serious_violations() == []
    table = player.tap("I played this").reload().table
    assert (player.rack, player.texts(".invalid"), len(" ".join(table).split())) == ([], [], 13)


def test_the_other_questions_and_a_refusal(visit):
    player = visit().at("jd r7 k1", "r4-6 | b9 jm b9", rules="twist").tap("Ask…")
    assert not player.can_tap("An easier move")
    expect(player.tap("The next-best moves").sheet.locator(".option")).to_have_count(3)
    assert not player.tap("Close", "Ask…").can_tap("Lay now, or hold?")
    expect(player.sheet.get_by_role("alert")).to_contain_text("Twist")
    expect(player.tap("Close", "Photo of the table").sheet).to_contain_text("Twist")


@pytest.mark.slow
def test_a_round_of_twist_against_a_bot(visit):
    player = fill_in(practise(visit(), "round"), "Deal", Rules="twist", Number="2")
    expect(player.sheet).to_be_hidden()
    while not (game := game_of(player.wait())).over:
        (take_the_hint(player).tap("End turn") if rs.solve(game.view().position) else player.tap("Draw")).wait()
        assert player.texts(".invalid") == []
    assert {"jd", "jc", "jm"} & set(" ".join(player.table).split())
    expect(player.tap("Review").sheet).to_contain_text("You missed nothing")
