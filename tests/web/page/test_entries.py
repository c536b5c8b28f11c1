"""What was abandoned stays abandoned, and what was given is used."""

from playwright.sync_api import expect

from tests.helpers.cases import FORMATS
from tests.web.page.test_hints import ask_about
from tests.web.page.test_keeping import import_file, score, type_in


def with_three_players(player):
    return player.at("k1").tap("Menu", "Scores", "Players", "Add a player", "Back to the scores", "Score this round")


def fields(player):
    return [field.input_value() for field in player.sheet.locator("input").all()]


def test_a_correction_that_was_closed_is_not_saved_with_the_next(visit):
    score(player := with_three_players(visit()), "", "5", "7")
    player.tap("Correct round 1").sheet.locator("input").nth(1).fill("99")
    assert fields(player.tap("Close", "Menu", "Scores", "Correct round 1")) == ["", "5", "7"]


def test_entries_outlast_a_new_name_but_not_a_new_round(visit):
    (player := with_three_players(visit())).sheet.locator("input").nth(2).fill("r5 j")
    player.tap("Players").sheet.get_by_label("Name of player 3").fill("Zoë")
    assert fields(player.tap("Player 2 leaves", "Back to the scores", "Score this round")) == ["k1", "r5 j"]
    assert fields(player.tap("Close", "Menu", "New round", "Menu", "Scores", "Score this round")) == ["", ""]


def test_a_forgotten_player_is_added_to_a_round_and_a_round_is_deleted(visit):
    score(player := visit().at("k1").tap("Menu", "Scores", "Score this round"), "", "5")
    player.tap("Correct round 1", "Players", "Add a player", "Back to the scores", "Correct round 1")
    expect(score(player.tap("Add “Player 3” to this round"), "", "5", "7")).to_have_text(["12", "-5", "-7"])
    expect(player.tap("Correct round 1", "Delete this round").sheet).to_contain_text("No round has been scored")
    expect(player.tap("Undo").sheet.locator("tfoot td")).to_have_text(["12", "-5", "-7"])


def test_the_settings_in_a_pasted_text_are_used(visit):
    player = type_in(visit().at("r7 k7 b7", opened=True), "table: r4-6\nopened: no\nopening: 21", "Add to the table")
    expect(player.notice).to_contain_text("You have not opened yet. The rules are now: opening 21.")
    expect(player.wait().words).to_contain_text("Your turn. Open with")
    expect(type_in(player, "table: o1-3", "Add to the table").notice).to_contain_text("as set 2")
    assert (player.stored["game"]["opened"], player.stored["game"]["rules"]) == (False, {"opening": 21})


def test_an_import_says_that_it_replaces_the_players(visit):
    import_file(player := with_three_players(visit()).tap("Close"), FORMATS / "page-file-v1.json")
    expect(player.notice).to_contain_text("replaced your rack, table, rules and players")


def test_someone_who_joins_late_is_asked_whether_they_have_opened(player):
    type_in(player.tap("Enter my rack").pick("r7", "k1").tap("Done"), "r4-6", "Add to the table")
    expect(player.words).to_contain_text("Have you opened already?")
    assert player.unreadable() == []
    expect(player.tap("Yes, I have").words).to_contain_text("Play 7")
    expect(player.tap("Undo", "I drew", "Pass", "My turn").wait().words).to_contain_text("Your turn. Nothing to play")


def test_why_not_knows_which_copy_is_meant(visit):
    player = visit().at("r7 r7", "r4-6")
    expect(ask_about(player, "r7", "Why not?").sheet).to_contain_text("The move on offer plays 7.")
    player.tap("Close").touch(player.page.locator("#rack .tile").last)
    expect(player.tap("Why not?").sheet).to_contain_text("plays one 7.7 7 ")


def test_the_next_best_moves_keep_the_jokers_unless_they_go_out(visit):
    player = visit().at("r8 r3 j o1", "r4-7").tap("Ask…", "Keep my jokers unless I go out").wait()
    expect(player.tap("Ask…", "The next-best moves").sheet.locator(".option")).to_have_count(3)
    expect(player.sheet.locator(".ink-j")).to_have_count(0)
    player.at("r8 j", "r4-7").tap("Ask…", "The next-best moves")
    expect(player.sheet.locator(".option")).to_contain_text(["and go out", "1 tile, 8 points"])


def test_an_opening_counts_a_joker_as_the_tile_that_it_stands_for(visit):
    player = visit().at("k10 j k12 r1")
    expect(player.words).to_contain_text("(3 tiles, 33 points)")
    expect(player.tap("Ask…", "The next-best moves").sheet).to_contain_text("(3 tiles, 33 points)")


def test_back_closes_a_sheet_and_then_leaves(visit):
    player = visit().tap("Close")
    for taps in ["Menu"], ["Menu", "Close", "Menu", "Scores", "Players"]:
        player.tap(*taps).page.evaluate("history.back()")
        expect(player.sheet).to_be_hidden()
        assert player.page.url == player.address
    player.tap("Menu", "Close").page.evaluate("history.back()")
    player.page.wait_for_url("about:blank")
