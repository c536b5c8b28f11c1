"""The page knows whose turn it is, its words are true, and a step can be copied with real tiles."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.helpers.player import IS_IN_SIGHT, LATE, TANGLED

RACK, TABLE = "k4 b4 r9 o13", "r4-7 | kbo9"
IS_WITHIN_THE_TABLE = """set => {
  const [own, table] = [set, set.parentElement].map(element => element.getBoundingClientRect());
  return own.top >= table.top - 1 && own.bottom <= table.bottom + 1;
}"""


def ask_about(player, tile, action):
    player.wait().touch(player.tile("rack", tile))
    return player.tap(action)


def test_after_my_turn_it_waits_for_the_others(player):
    ask_about(player.at(*LATE), "k2", "Hold").wait().tap("I played this", "Lift limits")
    for action in lambda: None, lambda: player.tap("They laid").pick("r10").tap("Done"), player.reload:
        action()
        expect(player.wait().words).to_contain_text("The others’ turn")
        expect(player.button("I played this")).to_be_disabled()
    expect(player.words).to_contain_text("They laid")
    expect(player.tap("My turn").words).to_contain_text("Your turn.")
    expect(player.tap("I drew").pick("j").wait().words).to_contain_text("The others’ turn")
    expect(player.tap("My turn", "I drew", "Pass").wait().words).to_contain_text("The others’ turn")
    expect(player.tap("I drew", "Pass").notice).to_have_text("You passed, in the others’ turn.")


def test_a_limited_hint_says_what_it_costs_and_all_of_it_is_in_sight(player):
    ask_about(player.at(*LATE), "k4", "Hold")
    expect(player.words).to_contain_text("It gives up going out! Without holding")
    player.tap("Ask…", "An easier move").wait()
    expect(player.words).to_contain_text("the limit of")
    assert player.words.evaluate("words => words.scrollHeight <= words.clientHeight")


def test_wishes_and_questions(visit):
    player = visit().at(RACK, TABLE)
    expect(player.words).to_contain_text("3 tiles, 17 points). It moves 1 table tile")
    player.tap("Ask…", "An easier move")
    expect(player.words).to_contain_text(
        "(1 tile, 9 points). It moves no table tile.Without the limit of 0 moved you could play 2 more tiles."
    )
    expect(ask_about(player, "k4", "Why not?").sheet).to_contain_text(
        "cannot be played within your limits. Without the limit of 0 moved it can"
    )
    expect(ask_about(player.tap("Close"), "k4", "Must play").words).to_contain_text(
        "No move plays 4 within your limits."
    )
    expect(ask_about(player.tap("Lift limits"), "b4", "Hold").words).to_contain_text("1 tile, 9 points")
    expect(ask_about(player, "k4", "Why not?").sheet).to_contain_text("Without holding 4 it can be played")
    expect(ask_about(player.tap("Close"), "b4", "Why not?").sheet).to_contain_text("You are holding")
    expect(ask_about(player.tap("Close"), "o13", "Why not?").sheet).to_contain_text("fits in no set")
    player.tap("Close", "Lift limits").wait().tap("Ask…", "The next-best moves")
    player.touch(player.sheet.locator(".option").nth(1))
    expect(player.words).to_contain_text("2 tiles, 8 points")
    expect(player.words).to_contain_text("The best move would play 1 more tile.")


def test_a_held_joker_is_not_taken_for_a_poor_rack(visit):
    player = ask_about(visit().at("k10 k11 j r1 r2 r3"), "j", "Hold")
    expect(player.words).to_contain_text("Without what you hold, you are 24 points short of opening.")
    expect(player.words).to_contain_text("you could go out")


def test_jokers_are_kept_unless_they_go_out(visit):
    player = visit().at("r8 j o1", "r4-7").tap("Ask…", "Keep my jokers unless I go out")
    expect(player.words).to_contain_text("Without keeping jokers you could play 1 more tile.")
    expect(ask_about(player, "j", "Why not?").sheet).to_contain_text("Without keeping jokers it can be played")
    expect(player.at("r8 j", "r4-7").words).to_contain_text("and go out")


def weighed(player):
    expect(player.tap("Weigh my choices").sheet).to_contain_text("This supposes", timeout=120_000)
    return player.sheet.locator(".choice")


def test_the_choices_are_weighed_for_the_numbers_given_and_a_tap_shows_the_steps(visit):
    player = visit().at(RACK, TABLE).tap("Ask…", "Lay now, or hold?", "Weigh my choices")
    expect(player.sheet.get_by_role("alert")).to_contain_text("Say how many tiles")
    player.sheet.get_by_label("Tiles on the other racks").fill("20")
    rows = weighed(player)
    expect(player.sheet).to_contain_text("hold your tiles and draw")
    expect(player.sheet).to_contain_text("1 opponent with 20 tiles, and the pool has 75")
    expect(rows.first).to_contain_text(re.compile(r"^Draw\d+% ± \d"))
    assert rows.first.evaluate(IS_IN_SIGHT) and player.serious_violations() == []
    player.sheet.get_by_label("I may draw when I could lay").uncheck()
    expect(weighed(player).filter(has_text="Draw")).to_have_count(0)
    player.touch(rows.filter(has_text="small"))
    assert len(player.wait().texts("#rack .played")) == 1
    player.reload().tap("Ask…", "Lay now, or hold?")
    expect(player.sheet.get_by_label("Tiles on the other racks")).to_have_value("20")


def test_a_pool_alone_needs_the_number_of_players_which_the_score_sheet_may_know(visit):
    player = visit().at(RACK, TABLE).tap("Ask…", "Lay now, or hold?")
    player.sheet.get_by_label("Tiles in the pool").fill("63")
    expect(player.tap("Weigh my choices").sheet.get_by_role("alert")).to_contain_text("how many players")
    player.tap(
        "Close", "Menu", "Scores", "Players", "Add a player", "Add a player", "Close", "Ask…", "Lay now, or hold?"
    )
    weighed(player)
    expect(player.sheet).to_contain_text("3 opponents with 10, 11 and 11 tiles")
    player.sheet.get_by_label("Tiles on the other racks").fill("32")
    expect(player.tap("Weigh my choices").sheet.get_by_role("alert")).to_contain_text("With 4 players, give 3 racks")


def test_the_choices_obey_the_players_holds(visit):
    player = visit().at("r7 r2 k1 k9 j", "r3 r4 r5 r6").tap("Ask…", "Keep my jokers unless I go out")
    ask_about(player.wait(), "r7", "Hold").wait().tap("Ask…", "Lay now, or hold?")
    player.sheet.get_by_label("Tiles on the other racks").fill("9")
    laid = weighed(player).locator("> :first-child .name").evaluate_all("all => all.map(tile => tile.ariaLabel)")
    assert laid == ["red 2"]


def test_a_move_of_ones_own_with_the_hint_hidden(visit):
    player = visit().at(RACK, TABLE).tap("Ask…", "Hide hints")
    expect(player.words).to_contain_text("hidden")
    player.tap("Ask…", "Build my own move", "orange 13", "Move to set 2", "Check my move")
    expect(player.sheet).to_contain_text("not a valid set")
    player.tap("Close", "Undo", "red 9", "Move to set 2", "Check my move")
    expect(player.sheet).to_contain_text("The best move")
    assert player.tap("I played this").wait().rack == ["k4", "b4", "o13"]
    expect(player.tap("My turn").words).to_contain_text("hidden")
    expect(player.tap("Show hint").words).to_contain_text("2 tiles")


@pytest.mark.parametrize("position", [TANGLED, LATE], ids=["tangled", "late"])
def test_the_steps_can_be_copied_from_their_pictures_alone(player, position):
    sets = [Counter(tiles.split()) for tiles in player.at(*position).table]
    rack, made, step = Counter(player.rack), [], player.page.locator("#step")
    names = "tiles => tiles.map(tile => tile.dataset.tile)"
    while player.can_tap("Next step"):
        player.page.keyboard.press("ArrowRight")
        assert step.locator(".tile, p").evaluate_all(f"all => all.every({IS_IN_SIGHT})")
        assert step.locator("p").evaluate("text => text.scrollHeight <= text.clientHeight")
        assert player.page.locator("#table .result").evaluate(IS_WITHIN_THE_TABLE)
        in_hand = Counter()
        for source in step.locator(".source").all():
            number = source.get_attribute("aria-label").split()[-1]
            lying, taken = (
                Counter(source.locator(kind).evaluate_all(names)) for kind in (".tile", ".tile:not(.unused)")
            )
            stock = rack if number == "rack" else sets[int(number) - 1]
            assert taken <= stock if number == "rack" else lying == +stock
            stock.subtract(taken)
            in_hand += taken
        made.append(Counter(step.locator(".result .tile").evaluate_all(names)))
        assert made[-1] == in_hand
    laid = sorted(sorted(tiles.elements()) for tiles in (*sets, *made) if +tiles)
    assert laid == sorted(sorted(tiles.split()) for tiles in player.tap("I played this").wait().table if tiles)


def test_a_reload_or_a_stray_tap_keeps_the_chosen_move_and_its_step(player):
    player.at(*TANGLED).tap("Ask…", "The next-best moves")
    player.touch(player.sheet.locator(".option").nth(2))
    words = player.wait().words.text_content()
    step = player.tap("Next step", "Next step").page.locator("#step").text_content()
    expect(player.reload().page.locator("#step")).to_have_text(step)
    expect(player.tap("I drew", "Cancel").page.locator("#step")).to_have_text(step)
    expect(player.tap("I played this", "Undo").page.locator("#step")).to_have_text(step)
    expect(player.tap("Previous step", "Previous step").words).to_have_text(words)


@pytest.mark.parametrize(("rack", "words"), [("r8", "6% of the unseen.*4% let you go out"), ("r8 k1", "None lets you")])
def test_the_draws_come_with_the_chance_of_going_out(visit, rack, words):
    player = visit().at(rack, "r3-6").tap("Ask…", "Which draws help?")
    expect(player.sheet).to_contain_text(re.compile(words))
