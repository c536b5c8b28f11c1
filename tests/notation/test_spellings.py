"""Tiles and files as people type, paste and save them."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rummisolve as rs
from rummisolve.explain.printing import position_lines, set_lines
from tests.helpers.cases import case_of, load
from tests.helpers.commands import POSITION, answer, run
from tests.helpers.reading import rack, table
from tests.helpers.strategies import cases, full_size_cases, names

pytestmark = pytest.mark.filterwarnings("ignore:rummisolve passed over the (answer|key 'puzzle')")


@pytest.mark.parametrize("record", load("spellings"))
def test_recorded_spellings(record):
    if "or_error" in record and (result := run("solve", "-", stdin=record["file"])).exit_code:
        assert (result.exit_code, all(words in result.stderr for words in record["or_error"])) == (2, True)
    elif "file" in record:
        assert sorted(answer("solve", "-", stdin=record["file"])["played"]) == record["expect"]["played"]
    elif "means" in record:
        position = rs.Position(*case_of(record))
        assert names(position.rack) == names(record["means"]["rack"])
        assert list(map(names, position.table)) == list(map(names, record["means"]["table"]))
    else:
        with pytest.raises(rs.NotationError, match=r"green.*palette"):
            rs.Position(*case_of(record))


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("r1, r2 and r3!", "r1 r2 r3"),
        ("r1 r2...", "r1 r2"),
        ("red 7. blue 8.", "r7 b8"),
        ("6-7-8 blue", "b6 b7 b8"),
        ("r3-j-r5", "r3 j r5"),
        ("r9-b9-k9", "r9 b9 k9"),
        ("r1-3 - b7-8", "r1 r2 r3 b7 b8"),
        ("3 red - 4 blue - 5 red", "r3 b4 r5"),
        ("red 3 - red 4 - red 5", "r3 r4 r5"),
        ("r3 - r5", "r3 r4 r5"),
        ("red-3 4-blue 5_black", "r3 b4 k5"),
        ("red 3 to 5", "r3 r4 r5"),
        ("r3r4r5 3b4b", "r3 r4 r5 b3 b4"),
        ("7 (red, blue) 3 4 (black)", "r7 b7 k3 k4"),
        ("7, 7, 7 (red, joker, blue)", "r7 j b7"),
        ("red (3, 4), blue: 5", "r3 r4 b5"),
        ("(r1) (j) (2 blue)", "r1 j b2"),
        ("jj", "j j"),
        ("Red 7, blue 2 and a joker", "r7 b2 j"),
        ("1. red 1 2.", "r1 r2"),
        ("12kbj", "k12 b12 j"),
        ("Wildcard, COMODÍN", "j j"),
        ("• r1\n• r2", "r1 r2"),
        ("1. red 7\n2. red 8", "r7 r8"),
        ("* r1\n* *", "r1 j"),
        ("* r1", "j r1"),
        ("\u200fr1\u200e \u2066r\u00ad2\u2069 ｒ３", "r1 r2 r3"),
        ("\U0001f534 7 \U0001f0cf", "r7 j"),
        ("zwarte 1, noires 2, schwarzen 3, negras 4", "k1 k2 k3 k4"),
        ("gele 1, jaunes 2, gelbes 3, amarilla 4", "o1 o2 o3 o4"),
        ("empty", ""),
    ],
)
def test_ways_to_write_tiles(text, meaning):
    assert rack(text) == meaning


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("red 3 - red 6", "range or two tiles"),
        ("r1-3-r7-9", "ranges or single tiles"),
        ("r3 r4 r5 - r7 r8 r9", "range or a break"),
        ("j1", "a joker has no number"),
        ("bl7", "one colour or several"),
        ("7, 7 (red, blue, black)", "2 numbers for 3 colours"),
        ("\n* r3 r4 r5", "bullet or a joker"),
        ("r6 r7 r8 j\nred 6 7, joker", "spell out"),
        ("r1²", "not a tile"),
        ("r3 -", "not a tile"),
        *((f"1{mark} r3 r4 r5{gap}2{mark} k9 b9 o9", "its own line") for mark in ".)" for gap in (" ", ", ", ",")),
    ],
)
def test_what_is_ambiguous_is_named(text, named):
    with pytest.raises(rs.NotationError, match=named):
        rack(text)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("* r3 r4 r5\n* kbo7\n* b1-3", "r3 r4 r5 | k7 b7 o7 | b1 b2 b3"),
        ("* r3 r4 r5\n* kbor7", "r3 r4 r5 | k7 b7 o7 r7"),
        ("* r3 r4 r5\nkbo7", "j r3 r4 r5 | k7 b7 o7"),
        ("r1 r2 r3, b5 b6 b7,\n  k9 b9 o9, o1-3", "r1 r2 r3 | b5 b6 b7 | k9 b9 o9 | o1 o2 o3"),
        ("r1 r2 r3, b5 b6 b7\nk9 b9 o9", "r1 r2 r3 | b5 b6 b7 | k9 b9 o9"),
        ("r1 r2 r3, b5 b6\nb7, k9 b9 o9", "r1 r2 r3 | b5 b6 b7 | k9 b9 o9"),
        ("red 1 2, joker, red 4 5\nk9, b9, o9", "r1 r2 j r4 r5 | k9 b9 o9"),
        ("* r4 r5\n* k7 b7 o7", "j r4 r5 | j k7 b7 o7"),
        ("[r3] [r4] [r5]\n[r6] [r7] [r8]", "r3 r4 r5 | r6 r7 r8"),
        ("r3 r4 r5. k7 b7 o7.", "r3 r4 r5 | k7 b7 o7"),
        ("1) r3-5\n2) kbo7", "r3 r4 r5 | k7 b7 o7"),
        ("Set 1: r3-5\nSet 2: kbo7", "r3 r4 r5 | k7 b7 o7"),
    ],
)
def test_ways_to_write_a_table(text, meaning):
    assert table(text) == meaning


def test_a_palette_names_the_colours_of_the_box():
    rules = rs.Rules(palette="BgYp")
    move = rs.solve("grüne 7, lila 7", "b4-7", rules=rules)
    assert (rules.to_dict(), names(move.played)) == ({"palette": "bgom"}, ("g7", "m7"))
    assert ">green<" in move.to_svg()
    assert {str(draw.tile)[0] for draw in rs.useful_draws("g7 m7", opened=True, rules=rules)} == set("boj")
    assert {tile.color for tile in rs.Game(seed=1, rules=rules).pool} == {"blue", "green", "orange", "magenta", ""}


def test_the_default_palette_follows_the_number_of_colours():
    assert (rs.Rules(palette="kbor"), replace(rs.Rules(), colors=5).palette) == (rs.Rules(), "kborg")
    for palette in "kbo", "kkor", "kboz", 4:
        with pytest.raises(rs.RulesError, match="palette"):
            rs.Rules(palette=palette)


def test_other_letters_are_for_input_only():
    asked = "--letters", "b=black u=blue", "--rack", "b4 u4 r9", "--table", "r4-7"
    assert answer("solve", *asked, "--play", "u4")["played"] == ["k4", "b4"]
    assert answer("check", *asked, "--after", "r5-7 | bur4")["legal"]
    assert answer("arrange", "alr4", "--letters", "a=black, l=blue")["table"] == [["k4", "b4", "r4"]]
    assert rs.Position.from_dict({"rack": ["b4"], "letters": {"b": "black"}}).rack == (rs.Tile("k4"),)
    assert "letters" in run("solve", *POSITION, "--letters", "b=teal").stderr


@pytest.mark.parametrize(
    "content",
    [
        "Game: Tuesday\n// mine\n```\ntable: r3-5\nrack: r6\n```\nnote: think hard",
        "# Turn 3\n\n## Table\n- r3 r4 r5\n\n## Rack\n- r6\n",
        "**Table:** r3 r4 r5\n**Hand**: r6,",
        "table = r3-5\rrack = r6\r",
        'A title\n{"Table": "r3-5", // a run\n "rack": ["r6",], /* end */}',
        '[{"board": "r3-5", "hand": "r6", "id": 1}]',
        "\x1b[1mtable: \x1b[1;38;2;9;9;9mr3-5\x1b[0m\nrack: r6",
        "Table after: r3 r4 r5\nRack after: r6",
        "tafel: rode 3 4 5\nrack: r6, comodín\nkeep: j".encode("cp1252"),
        "table: r3-5\nrack: r6".encode("utf-16-le"),
    ],
)
def test_files_as_people_save_them(content):
    assert answer("solve", "-", stdin=content)["played"] == ["r6"]


@pytest.mark.parametrize("command", ["solve", "draws", "batch", "check --after r3-6", "why r6"])
@pytest.mark.parametrize(
    ("extra", "named"),
    [({"melds": "r3-5"}, "melds"), ({"Opend": True}, "Opend"), ({"rules": {"wrap": "high"}, "wrap": "none"}, "twice")],
)
def test_keys_that_might_change_the_question_are_refused_everywhere(command, extra, named):
    result = run(*command.split(), "-", stdin=json.dumps({"rack": "r6"} | extra))
    assert (bool(result.exit_code), named in result.output) == (True, True)


def test_an_option_in_a_file_is_honoured_or_refused():
    file = '{"rack": "r6 r2", "table": "r3-5", "keep": "r2"}'
    assert answer("solve", "-", stdin=file)["played"] == answer("batch", "-", stdin=file)["played"] == ["r6"]
    assert "'keep'" in run("draws", "-", stdin=file).stderr


LINES = [
    json.dumps({"id": number, "rack": tile, "Table": "r3-5", "opened": True, "points": "}"})
    for number, tile in enumerate(["r6", "r2"])
]


@pytest.mark.parametrize(
    "content",
    [
        "\r".join(LINES).encode(),
        "\r\n".join(LINES).encode("utf-16"),
        "\r\n".join(LINES).encode("utf-8-sig"),
        "\n# déjà vu\n".join(LINES).encode("cp1252"),
        f"[{','.join(LINES)}]".encode("utf-8-sig"),
        json.dumps(list(map(json.loads, LINES)), indent=2).encode("utf-16"),
        "\n".join(json.dumps(json.loads(line), indent=1) for line in LINES).encode(),
        f"My games\n```json\n# first\n{LINES[0]},\n{LINES[1]},\n```\n".encode(),
        f"[{(' ' * 700_000 + ',').join(['', *LINES])}]".replace("[ ", "[\n ").encode(),
    ],
    ids=range(9),
)
def test_batches_as_people_save_them(content):
    result = run("batch", "-", "--workers", 1, stdin=content)
    found = [(line["id"], line["played"], line["input"]) for line in map(json.loads, result.stdout.splitlines())]
    assert found == [(0, ["r6"], {"points": "}"}), (1, ["r2"], {"points": "}"})]


@given(full_size_cases | cases(), st.booleans())
def test_a_position_survives_every_form_that_is_printed(case, said_opened):
    position = rs.Position(tuple(sorted(map(rs.Tile, case.rack))), *case[1:])
    file = json.dumps(position.to_dict())
    reports = [run(command, "-", *more, stdin=file).stdout for command, *more in (["solve"], ["solve", "--top", 2])]
    reports += [run("check", "-", "--after", "k1 | k2", stdin=file).stdout]
    for text in str(position), file, "\n".join(position_lines(position, said_opened)), *filter(None, reports):
        assert rs.Position(text) == position, text
    assert rs.Position("", "\n".join(set_lines(position.table)), rules=case.rules).table == position.table
    assert rs.Move.from_dict(json.loads(json.dumps((move := rs.solve(position)).to_dict()))) == move


@pytest.mark.parametrize(
    ("held", "lying", "rules"),
    [
        ("r5 r6 j k4", "k1-3 | r5 j r6", rs.Rules()),
        ("k4", "r5 j r6 | k1-3 | r5 r6 j", rs.Rules()),
        ("k4", "r5 r6 j | k1-3 | r5 j r6", rs.Rules()),
        (
            "k1 k2 k2 b1 o1 o2",
            "b2-6 | k3 k4 k5 k6 k1 | o3-6 | o4 o5 o2 o6 o1 o3 | k3-6 | b2 b3 b4 b5 b6 b1",
            rs.Rules(numbers=6, colors=3, jokers=0, min_set=4, wrap="high"),
        ),
    ],
)
def test_a_stored_move_tells_a_set_that_lies_out_of_order_from_its_twin(held, lying, rules):
    move = rs.solve(held, lying, rules=rules)
    assert len({meld.tiles for meld in move.table}) < len(set(move.table))
    assert rs.Move.from_dict(json.loads(json.dumps(move.to_dict()))) == move


@pytest.mark.parametrize(
    "command",
    [
        *("draws", "odds --within 3", "why k1", "why r7", "check --after r3-7|kbo7", "check --changed r2-7"),
        *("check --after k1-3", "solve --bot simple", "solve --top 50 --goals intact", "solve --play k1"),
        *("solve --keep j --max-moved 1", "check --after j,r2-7|kbo7"),
    ],
)
def test_every_report_reads_back(command):
    report, position = run(*command.split(), *POSITION).stdout, rs.Position("k1 r2 r7 j", "r3-6 | kbo7")
    assert rs.Position(report) == rs.Position(report.replace(" ", "\N{NO-BREAK SPACE}")) == position
    with pytest.raises(rs.NotationError, match="still need"):
        rs.Position(report + "I still need my 30.")
    for addition in "wrpa: high", "r8 r9 r10", "Red 8 and red 9.", "The game is played as Sabra is.", "Pool:":
        with pytest.raises(rs.NotationError, match=addition):
            rs.Position(report + addition)
    assert rs.Position(report + "wrap: high").rules.wrap == "high"


@pytest.mark.parametrize("retyped", ["b9", "9b", "blue 9", "b9-11"])
def test_a_rack_that_is_retyped_above_its_old_words_is_refused(retyped):
    report = run("solve", *POSITION).stdout.replace("Rack: k1 r2 r7 j", f"Rack: {retyped}")
    with pytest.raises(rs.NotationError, match="seems to spell out"):
        rs.Position(report)
    with pytest.raises(rs.NotationError, match="seems to spell out"):
        rs.Position("b9\nblack 1, red 2 7")
    assert rs.Position(report.replace("  black 1, red 2 7, joker\n", "")).rack == rs.Position(retyped).rack
    assert len(rs.Position("", "r3 r4 r5\nblue 1 2 3").table) == 2


@pytest.mark.parametrize("more", ["", "--hint 2", "--hint 3", "--after k1-3"])
def test_a_printed_puzzle_reads_back(more):
    asked = "puzzle", "--level", "easy", "--seed", 1, *more.split()
    position = rs.Position(run(*asked, "--json").stdout) if not more else rs.puzzle("easy", seed=1)
    assert rs.Position(run(*asked).stdout) == position
