"""Every line and key of a position file is understood, passed over and reported, or refused by name."""

import json
import re

import pytest

import rummisolve as rs
from tests.helpers.cases import load
from tests.helpers.commands import POSITION, answer, run
from tests.helpers.reading import read
from tests.helpers.serving import request

USUAL = rs.Position("r7 k1", "r3-6")
FILE = "rack: r7 k1\ntable: r3-6\n"


@pytest.mark.parametrize("record", load("misreads"))
def test_recorded_misreads(record):
    result = run("solve", "-", "--json", stdin=record["file"])
    if result.exit_code:
        assert (result.exit_code, all(words in result.stderr for words in record["or_error"])) == (2, True)
    else:
        assert sorted(json.loads(result.stdout)["played"]) == record["expect"]["played"]


@pytest.mark.parametrize(
    "text",
    [
        "**Rack:** r7 k1\n**Table:** r3-6",
        "*Rack:* r7 k1\n_Table:_ r3-6",
        "**Rack: r7 k1**\n`table:` r3-6",
        "***Rack***: r7 k1\n* __Table:__ r3-6",
        "1. My tiles: r7 k1\n2. Sets on the table (1): r3-6",
        "\U0001f3b2 Hand (2 tiles) - r7 k1\nBoard = r3-6",
        "rack r7 k1\ntable r3-6",
        "[Rack]\nr7 k1\n[Table]\nr3-6",
        "Rack\n====\nr7 k1\n\nTable\n-----\nr3 r4 r5 r6",
        "# Rack\nr7 k1\n# Table\nr3-6",
        "rack:\n# Reds\nr7\n# Blacks\nk1\ntable:\n# laid on the table by my opponent\nr3-6",
        "# the table is small\nrack: r7 k1\n# table: r1-3\ntable:\n  r3-6\n# r7 fits on the table",
        "rack:,r7,k1,\ntable:,r3,r4,r5,r6\nOpened:,TRUE,,",
        "## Rack: r7 k1\n## Current table\n### Runs\n- r3-6",
        "## Table\ntable: r3-6\n## Rack\nrack: r7 k1",
        "// Friday:\nrack: r7 k1 // play r7 next\n- - -\ntable:\n// by my opponent\nr3-6",
        "| rack | r7 k1 |\n|---|---|\n| table | r3-6 |",
        "rack: r7\n# drawn last turn\nk1\ntable:\n# First row\nr3-6 # a run",
        "rack:\n  r7\n# Drawn\n  k1\ntable:\nSet #1: r3-6",
        "rack:\n- **Red:** 7\n- **Black:** 1\ntable:\n#1 r3 r4 r5 r6",
        FILE + "Have I opened? YES\nJoker rule: Free\nWrap: NONE\nRules: Classic",
        FILE + 'Opened:\n  yes\nrules: {\n  "Opening": 30\n}',
        '{"Rack": "r7 k1", "table": "r3-6", "rules": {"Joker_Rule": "FREE"}}',
    ],
)
def test_python_the_command_line_and_the_page_understand_the_same(text, link):
    assert read(text) == (USUAL, "")
    result = run("solve", "-", "--json", stdin=text)
    assert (json.loads(result.stdout)["position"], result.stderr) == (USUAL.to_dict(), "")
    for kind in "position", "rack":
        found = request(link, "/api/read", {"text": text, "as": kind})[1]
        assert (found.pop("as"), found.pop("ignored"), rs.Position.from_dict(found)) == ("position", [], USUAL)


@pytest.mark.parametrize(
    ("text", "reported"),
    [
        ("My game, turn 12\n" + FILE, "line 1 ('My game, turn 12')"),
        ("Opening position\n" + FILE, "Opening position"),
        ("Club night\nGame 2\n" + FILE, "line 1 ('Club night'), line 2"),
        (FILE + "note: play r7 next", "note: play r7 next"),
        (FILE + "Game ID: 7\nDate: 2026-01-02\nScore: 12", "line 5 ('Score: 12')"),
        (FILE + "keep: r7", "keep"),
        ("## Notes\nHold k1.\n- and r7?\n" + FILE, "line 1 ('Notes')"),
        ('A title\n{"rack": "r7 k1", "table": "r3-6", "id": "b2"}\nnote: hm', "line 3 ('note: hm'), the key 'id'"),
        ('{"rack": "r7 k1", "table": "r3-6", "opened": true, "camera": "left"}', "the key 'camera'"),
    ],
)
def test_what_cannot_bear_on_the_position_is_passed_over_and_reported(text, reported, link):
    position, report = read(text)
    assert (position, reported in report) == (USUAL, True)
    assert reported in ", ".join(request(link, "/api/read", {"text": text})[1]["ignored"])
    assert reported in run("solve", "-", stdin=text).stderr or reported == "keep"  # which the command honours


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (FILE + "Opponent:\nr8 r9 r10", "Opponent"),
        (FILE + "Discards\nr8 r9 r10", "Discards"),
        (FILE + "# Seat two\nr8 r9 r10", "Seat two"),
        (FILE + "### Pool\n\n- r8 r9 r10", "Pool"),
        ("rack: r7\ntable:\n  Score:\n  set 1  r3 r4 r5  red 3 4 5", "Score"),
        ("rack: r7\ntable:\nr3-6\nnotes:\nk1-3", "notes"),
        (FILE + "note: mine\nr8 r9 r10", "note"),
        (FILE + "Their rack: 8 9 10 (red)", "Their rack"),
        (FILE + "u3 u4 u5", "u3 u4 u5"),
        (FILE + "teal 3", "teal 3"),
        (FILE + "# anna's rack\nb7 b8 b9", "anna's rack"),
        ("# Rack\nr6 k1\n# what was left at the end of it\nb7 b8 b9", "what was left"),
        ("# Rack\nr6 k1\n# Not opened yet", "Not opened"),
        (FILE + "opponent:\n  name: A\n  opened: false", "opponent"),
        ("rack: [r6, k1]\nseat two:\n  opened: false", "seat two"),
        (FILE + "# Opponent\nopened: no", "Opponent"),
        (FILE + "Discarded sets: b1-3", "Discarded"),
        (FILE + "Good luck!", "Good luck"),
        (FILE + "Pool: 40", "Pool"),
        *((f"table: r3-5\nrack: r6\n// {label}\nr7 r8", "r7 r8") for label in ("## Seat 2", "Pool:", "Opponent")),
        ("table: r3-5 // k1-3\nrack: r6", "comment or another set"),
        ("## Rack\nr6 k9\n\n* * *\n\n## Table\nr3-5", "across the page"),
        *((f"{title}\n{FILE}", title) for title in ("opend no", "opening 50", "min set 4", "wrap high")),
        ("rack:\nred 7 8\njokers 1", "jokers 1"),
        (FILE + "player: 2, opened: no", "player"),
        (FILE + "notes:\nwrpa: high", "wrpa"),
        ("aces high: yes\n" + FILE, "aces high"),
        ("What lies before us:\n" + FILE, "What lies"),
        ("The reds are mine\n" + FILE, "reds"),
        ("\U0001f534\U0001f534\U0001f534\n" + FILE, "line 1"),
        ("u3 u4 u5\nrack: r7", "u3"),
        ("sets [3, 4, 5]\nrack: r7", "line 1"),
        ('{"rack": "r7"}\nThanks', "Thanks"),
        ('{"rack": "r7", "table": [], "phase": "INITIAL_MELD"}', "'phase'.*give 'opened'"),
        ('{"rack": "r7", "opened": true, "camera": "left"}', "'camera'.*give 'table'"),
        ('{"rack": "r7", "table": [], "opened": null, "camera": "left"}', "camera"),
        ('{"rack": "r7", "table": [], "game": {"opened": false}}', "game"),
        *(
            (json.dumps({"rack": "r7", "table": [], "opened": True, name: value}), f"{name}.*did you mean '{key}'")
            for name, value, key in [
                ("wrpa", "high", "wrap"),
                ("Opend", False, "opened"),
                ("tabel", "r3-6", "table"),
                ("wrapAround", True, "wrap"),
                ("minSetSize", 4, "min_set"),
                ("variant", "XP", "rules"),
                ("settings", {"opening": 50}, "opening"),
            ]
        ),
        ("table:\n* r3 r4 r5\n* k7 b7 o7\nrack: b1", "bullet or a joker"),
        ("table: r3-5\n* k7 b7 o7\nrack: b1", "bullet or a joker"),
        ("rack:\n* r7\n* k1", "bullet or a joker"),
        ("rack:\n  - color: red\n    number: 6", "color"),
        ("rack:\nr6\nkl", "kl"),
        ("rack: r6\ntable: ?", "question mark"),
        (FILE + "I haven't come out yet", "come out"),
        (FILE + "jokers can't be moved", "jokers can"),
        (FILE + "variant: Pressman", "Pressman"),
        ('{"rack": "r7", "grid": [[3, 4, 5]]}', "grid"),
        ('{"rack": "r7", "settings": {"initialMeldPoints": 50}}', "settings"),
        ('{"rack": "r7", "players": [{"name": "me", "opened": false}]}', "players"),
        ("rack: r7 k1\nSets:\nr3 r4 r5", "Sets"),
        ("rack: r7 k1\nSet 1: r3 r4 r5", "Set 1"),
        ("rack: r7 k1\nset 1 r3 r4 r5", "set 1"),
        ("rack: r7 k1\n---\nr3 r4 r5", "r3 r4 r5"),
        ("rack:\nred: 7\nteal: 3, 4", "teal"),
        ("rack:\nred: 7\njokers: 1", "jokers"),
        (FILE + "opponent:\n  opened: no", "opponent"),
        (FILE + "I have not opened yet", "not opened"),
        (FILE + "Opened", "Opened"),
        ("We play Sabra\n" + FILE, "Sabra"),
        (FILE + "Initial meld done:\nno", "Initial meld done"),
        (FILE + "Minimum points: 50", "Minimum points"),
        (FILE + "Joker handling: replace", "Joker handling"),
        ('opened: no\n{"rack": "r7"}', "opened"),
        ('{"rack": "r7"}\ntable: r3-6', "table: r3-6"),
        ('Sabra rules\n{"rack": "r7"}', "Sabra"),
        ('{"rack": "r7", "laid": ["r3 r4 r5"]}', "laid"),
        ('{"rack": "r7", "state": {"table": [["r3", "r4", "r5"]]}}', "state"),
        ('{"rack": "r7", "tableState": [[3, 4, 5]]}', "tableState"),
        ('{"rack": "r7", "hasInitialMeld": false}', "hasInitialMeld"),
        ('{"rack": "r7", "wrapAround": true}', "wrapAround"),
        ('{"rack": "r7", "opened": false, "opening_points": 50}', "opening_points"),
        ('{"rack": "r7", "settings": {"opening": 50}}', "settings"),
        ('{"rack": "r7", "variant": "XP"}', "variant"),
        *(
            (f"rack: {tiles}", "could be a count")
            for tiles in ("r5, 1 joker", "r5 joker 2", "2 j, 5 red", "r5, 2 b7", "r7 * 2")
        ),
        *((f"rack: r5, {kind} joker", "Twist") for kind in ("double", "Mirror", "colour-change")),
    ],
)
def test_what_could_bear_on_the_answer_is_refused_by_name(text, named):
    with pytest.raises(rs.NotationError, match=named):
        rs.Position(text)
    result = run("solve", "-", stdin=text)
    assert (result.exit_code, bool(re.search(named, result.stderr))) == (2, True)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [("red 1 joker", "r1 j"), ("red 1 2 joker", "r1 r2 j"), ("1 joker 3 red", "r1 j r3"), ("red 7 1 j", "r7 r1 j")],
)
def test_a_number_beside_a_joker_can_still_be_a_tile(text, meaning):
    assert rs.Position(text) == rs.Position(meaning)


@pytest.mark.parametrize(
    ("text", "rack", "table"),
    [
        ("table:\n* r3 r4 r5\n* k7 b7 o7\nrack: j", "j", "r3-5 | kbo7"),  # as jokers, they would be three
        ("table:\n* r4 r5\nrack: k1", "k1", "j r4 r5"),
        ("table:\n* kbor7\nrack: k1", "k1", "kbor7"),
        ("table:\n* r4 r5\n* k1 k2\nrack:\n* b1", "b1", "j r4 r5 | j k1 k2"),
    ],
)
def test_a_star_is_whichever_makes_the_position_valid(text, rack, table, link):
    found = request(link, "/api/read", {"text": text})[1]
    assert read(text) == (rs.Position(rack, table), "")
    assert rs.Position(found["rack"], found["table"]) == rs.Position(rack, table)


def test_mappings_and_requests_say_what_they_pass_over(link):
    given = USUAL.to_dict() | {"camera": "left", "id": 1}
    with pytest.warns(UserWarning, match="passed over the key 'camera'$"):
        assert rs.Position.from_dict(given) == USUAL
    with pytest.warns(UserWarning, match="passed over the key 'camera'$"):
        assert list(rs.solve_many([given], workers=1)) == [rs.solve(USUAL)]
    for route in "solve", "hint", "legal-moves", "draws", "inspect":
        assert request(link, f"/api/{route}", given)[1]["ignored"] == ["the key 'camera'"]
    assert "did you mean 'count'" in request(link, "/api/legal-moves", given | {"cuont": 1})[1]["error"]
    assert "inside 'note'" in request(link, "/api/score", {"racks": ["", "r5"], "mine": 1})[1]["error"]
    assert request(link, "/api/check", given | {"newTable": "r3-7"})[1]["legal"]
    given = {"rack": "k10", "table": "k11-13", "phase": "INITIAL_MELD"}
    for ask in rs.Position.from_dict, lambda given: list(rs.solve_many([given], workers=1)):
        with pytest.raises(rs.NotationError, match="phase"):
            ask(given)
    status, reply = request(link, "/api/solve", given)[:2]
    assert (status, "phase" in reply["error"]) == (400, True)


def test_any_key_that_a_batch_has_handed_back_opens():
    with pytest.warns(UserWarning, match="'rank'"):
        assert rs.Position.from_dict({"rank": 1, "color": "red"} | rs.solve(USUAL).to_dict()) == USUAL


@pytest.mark.parametrize("rows", [1, 500])
@pytest.mark.parametrize("header", ["", "id,rack,table\n"])
def test_a_csv_file_gets_one_message(header, rows):
    result = run("batch", "-", stdin=header + '1,"r7 k1","[""r3-6""]"\n' * rows)
    assert (result.exit_code, result.stdout, result.stderr.count("CSV")) == (2, "", 1)


def test_users_own_keys_keep_working():
    own = {"id": "kb12", "note": {"opening": "r1 r2"}, "player": 2, "turn": 7, "score": 30, "seed": 1, "game_id": "g1"}
    assert answer("batch", "-", stdin=json.dumps(own | {"rack": "kbo10"})).items() >= own.items()
    own |= {
        "table_id": 3,
        "first_player": 0,
        "priority": "high",
        "opponent_opened": True,
        "pool_size": 9,
        "players": 4,
    }
    own |= {"level": 2, "opponent_rack": ["r8", "r9"], "order": 1, "option": 3, "minutes": 5, "result": 1}
    assert answer("batch", "-", stdin=json.dumps(own | USUAL.to_dict())).items() >= own.items()


def test_a_question_never_ignores_an_option_in_the_text():
    with pytest.raises(rs.NotationError, match="keep"):
        rs.solve(FILE + "keep: r7")
    assert not answer("solve", "-", stdin=FILE + "KEEP: r7\nGoals: Points\nEngine: ILP")["played"]


@pytest.mark.parametrize(
    "command", ["solve", "solve --top 3", "why r7", "check --after r3-7|kbo7", "solve --bot simple"]
)
def test_a_move_as_json_reads_back_as_its_position(command):
    printed = run(*command.split(), *POSITION, "--json").stdout
    assert read(printed) == (rs.Position(POSITION[3], POSITION[1]), "")
    assert answer("draws", "-", stdin=printed) == answer("draws", *POSITION)


def test_the_output_of_a_batch_is_a_batch():
    printed = run("batch", "-", stdin='{"id": 1, "rack": "r7 k1", "table": "r3-6"}').stdout
    assert run("batch", "-", stdin=printed).stdout == printed


def test_weights_are_not_taken_for_a_ranking():
    with pytest.raises(rs.RummiError, match="ranked"):
        rs.solve("k4 b4", "r4-7", goals={"intact": 1, "tiles": 100})


@pytest.mark.parametrize("ending", ["", ",", ",\n"])
def test_a_batch_that_is_cut_off_between_entries_fails(ending):
    result = run("batch", "-", stdin='[{"rack": "kbo10"},\n{"rack": "r1"}' + ending)
    assert (result.exit_code, len(result.stdout.splitlines()), "cut off" in result.stderr) == (2, 2, True)


def test_a_batch_prints_valid_json_and_accounts_for_its_titles():
    line = '{"rack": "r1", "x": NaN, "y": [1e999, -Infinity, 1.5]}'
    result = run("batch", "-", stdin=f"My games\n{line}")
    printed = json.loads(result.stdout, parse_constant=pytest.fail)
    assert (printed["x"], printed["y"], "'My games'" in result.stderr) == (None, [None, None, 1.5], True)
    assert "a title cannot end in a colon" in run("batch", "-", stdin=f"Week 3:\n{line}").stderr
    for title in "opened: no", "Sabra rules":
        refused = run("batch", "-", stdin=f"{title}\n{line}")
        assert (refused.exit_code, title in refused.stderr) == (2, True)
