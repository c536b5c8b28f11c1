"""Photos at the command line and on the route."""

import json
import shutil
import socket
import sys
import time
from contextlib import ExitStack
from urllib.parse import quote, urlsplit

import pytest
from PIL import Image

import rummisolve as rs
from rummisolve import photo
from rummisolve.web import limits
from tests.helpers.commands import answer, run
from tests.helpers.drawing import BOTH, MIDGAME, NO_TILES, RACK, TABLE, cut_off, drawn, saved
from tests.helpers.serving import request

PHOTOS = "--table-photo", TABLE, "--rack-photo", RACK
TEXT = "--table", " | ".join(" ".join(map(str, meld)) for meld in MIDGAME.table), "--rack", "k4 k12 b5 r1 r3 r5 r12 r13"


@pytest.fixture
def doubtful(tmp_path):
    cut_off("r3 r4 r5 r6 r7", "k7 b7 o7").save(path := tmp_path / "cut.jpg")
    return path


def test_the_command_prints_the_reading(doubtful):
    assert answer("photo", TABLE) == answer("photo", "-", stdin=TABLE.read_bytes()) == photo.read(TABLE).to_dict()
    assert "  2. k7 b7 o7\n\n1 doubt:\n  r7 in row 1 is cut off" in run("photo", doubtful).stdout
    assert "(no set)" in run("photo", RACK).stdout and "(no set)" not in run("photo", RACK, "--rack").stdout
    assert "r12  (on a rack)" in run("photo", BOTH).stdout


@pytest.mark.slow
def test_it_draws_what_it_saw_and_never_over_the_photo(tmp_path, doubtful):
    assert run("photo", doubtful, "--draw", tmp_path / "seen.png").exit_code == 0
    colors = {color for _, color in Image.open(tmp_path / "seen.png").getcolors(1 << 24)}
    assert {(0, 230, 118), (255, 214, 0)} <= colors
    before = doubtful.read_bytes()
    for arguments in ("photo", doubtful, "--draw"), ("solve", "--table-photo", doubtful, "--rack", "r8", "--svg"):
        assert "would overwrite the photo" in run(*arguments, doubtful).stderr
    assert doubtful.read_bytes() == before


@pytest.mark.slow
@pytest.mark.parametrize("command", ["solve", "why k4", "draws", "model", "check --after r1-3"])
def test_photos_stand_for_a_position_in_every_command(command):
    assert answer(*command.split(), *PHOTOS) == answer(*command.split(), *TEXT) | {"doubts": []}


def test_photos_override_a_file_whose_rules_and_letters_stay(tmp_path):
    drawn("g4 g5 g6", "g9 b9 r9").save(table := tmp_path / "table.png")
    position = json.dumps({"rack": "u9 g7", "table": "r1-3", "letters": "u=orange", "rules": {"palette": "bgor"}})
    assert sorted(answer("solve", "-", "--table-photo", table, stdin=position)["played"]) == ["g7", "o9"]
    assert answer("solve", *PHOTOS, "--letters", "b=black k=blue") == answer("solve", *PHOTOS)


def test_several_photos_add_up(tmp_path):
    drawn("o13 b1").save(more := tmp_path / "more.jpg")
    assert len(answer("solve", *PHOTOS, "--rack-photo", more)["position"]["rack"]) == 10


def test_one_photo_gives_a_whole_position_and_says_what_it_took_for_the_rack():
    move = answer("solve", "--photo", BOTH)
    assert (move["played"], [doubt["code"] for doubt in move["doubts"]]) == (
        answer("solve", *TEXT)["played"],
        ["apart"],
    )
    other = answer("solve", "--table-photo", BOTH, "--rack", "o7")
    assert (other["position"]["rack"], len(other["position"]["table"])) == (["o7"], 6)
    assert "left out of the table" in other["doubts"][0]["message"]


def test_a_set_that_is_in_two_photos_is_a_doubt(tmp_path):
    drawn("r3 r4 r5", "k7 b7 o7").save(left := tmp_path / "left.jpg")
    drawn("k7 b7 o7", "b1 b2 b3", turn=180).save(right := tmp_path / "right.jpg")
    (doubt,) = answer("solve", "--photo", left, "--photo", right, "--rack", "r7")["doubts"]
    assert (doubt["code"], doubt["photo"], doubt["tile"]) == ("repeated", str(right), "k7")


@pytest.mark.parametrize("way", [1, -1])
def test_a_row_that_one_photo_cuts_off_may_be_whole_in_another(tmp_path, way):
    cut_off("r3 r4 r5 r6 r7").save(part := tmp_path / "part.jpg")
    drawn("r2 r3 r4 r5 r6 r7 r8").save(whole := tmp_path / "whole.jpg")
    drawn("r3 r4 r5").save(short := tmp_path / "short.jpg")
    for other, count in (part, 1), (short, 0):
        first, second = (other, whole)[::way]
        doubts = answer("solve", "--photo", first, "--photo", second, "--rack", "k1")["doubts"]
        assert [doubt["code"] for doubt in doubts].count("repeated") == count


def test_with_doubts_left_the_answer_says_so(doubtful):
    arguments = "solve", "--table-photo", doubtful, "--rack", "r8 r2"
    assert f"a reading with 1 doubt. Look again:\n  In {doubtful}, r7 in row 1 is cut off" in run(*arguments).stdout
    move = answer(*arguments)
    assert [(doubt["photo"], doubt["code"]) for doubt in move["doubts"]] == [(str(doubtful), "cut_off")]
    assert [choice["doubts"] for choice in answer(*arguments, "--top", 2)] == [move["doubts"]] * 2
    assert rs.Move.from_dict(move).to_dict()["played"] == answer("solve", "-", stdin=json.dumps(move))["played"]


def test_a_reading_that_is_no_position_can_be_mended_as_text(tmp_path):
    drawn("r3 r4 r8", "k7 b7 o7").save(table := tmp_path / "table.jpg")
    result = run("solve", "--table-photo", table, "--rack", "r7")
    assert (result.exit_code, result.stdout) == (2, "")
    assert '--table "r3 r4 r8 | k7 b7 o7"' in result.stderr and "Error: set 1: r3 r4 r8" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("photo nothing.jpg", "nothing.jpg: No such file"),
        ("photo empty.jpg", "no tiles are in view in empty.jpg"),
        ("photo table.jpg --draw seen.svg", "must end in .jpg"),
        ("photo table.jpg --time-limit 0", "time_limit"),
        ("solve --rack r1 --rack-photo table.jpg", "not both"),
        ("solve table.jpg", "--table-photo"),
        ("solve --table-photo table.jpg --table-photo ./table.jpg", "given twice"),
        ("solve --table-photo table.jpg --rack-photo ./table.jpg", "no rack is in view"),
        ("solve --table-photo table.jpg", "give your tiles"),
        ("solve --rack-photo .", "directory"),
    ],
)
def test_bad_input_gets_one_message(arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    NO_TILES.save("empty.jpg")
    shutil.copy(TABLE, ".")
    result = run(*arguments.split())
    assert (result.exit_code, cause in result.stderr, result.stderr.count("\n")) == (2, True, 1)


@pytest.mark.slow
def test_the_route_gives_the_reading(link, doubtful):
    for path in TABLE, doubtful:
        assert request(link, "/api/photo", path.read_bytes()) == (200, photo.read(path).to_dict())
    green, rules = saved(drawn("g4 g5 g6 r9 b9 o9")), quote('{"palette": "bgor"}')
    assert len(request(link, f"/api/photo?rules={rules}", green)[1]["rows"]) == 2
    assert request(link, f"/api/photo?rules={rules}&rack=true", green)[1]["rows"] == [
        ["g4", "g5", "g6", "r9", "b9", "o9"]
    ]


@pytest.mark.parametrize(
    ("query", "body", "headers", "status", "cause"),
    [
        ("", b"", {}, 400, "is empty"),
        ("", b"{}", {}, 400, "cannot be opened as a picture"),
        ("", saved(NO_TILES), {}, 400, "no tiles"),
        ("", b"--x", {"content-type": "multipart/form-data; boundary=x"}, 400, "not in a form"),
        ("?rules=chess", b"x", {}, 400, "chess"),
        ("?rules=%7B", b"x", {}, 400, "rules"),
        ("?rack=perhaps", b"x", {}, 400, "true or false"),
        ("?palette=bgor", b"x", {}, 400, "'palette'"),
        ("", b"x", {"content-length": str(limits.LARGEST_PHOTO + 1)}, 413, "32 MB"),
        ("", None, {}, 405, "POST"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_route_refuses_by_name(link, query, body, headers, status, cause):
    found, reply = request(link, f"/api/photo{query}", body, **headers)
    assert (found, cause in reply["error"]) == (status, True)


def test_photos_have_places_of_their_own_and_give_them_back(link):
    def eventually(status):
        return any(time.sleep(0.05) or request(link, "/api/photo", b"x")[0] == status for _ in range(200))

    address = urlsplit(link)
    with ExitStack() as uploads:
        for _ in range(limits.MOST_PHOTOS_IN_PROGRESS):
            upload = uploads.enter_context(socket.create_connection((address.hostname, address.port)))
            upload.sendall(b"POST /api/photo HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\nx")
        assert request(link, "/api/solve", {"rack": "r1-3"})[0] == 200
        assert eventually(429)
    assert eventually(400)


def test_without_the_extra_the_server_says_how_to_install_it(link, monkeypatch):
    assert request(link, "/api/rules")[1]["reads_photos"]
    for name in [name for name in sys.modules if name.startswith("rummisolve.photo")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    status, reply = request(link, "/api/photo", TABLE.read_bytes())
    assert (status, 'pip install "rummisolve[photo]"' in reply["error"]) == (501, True)
    assert not request(link, "/api/rules")[1]["reads_photos"]
