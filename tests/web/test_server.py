"""The JSON API, on this machine's loopback."""

import json
import mimetypes
import signal
import socket
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from importlib.util import find_spec
from unittest.mock import Mock
from urllib.parse import urlsplit

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rummisolve as rs
from benchmarks.limits import hard_positions
from rummisolve.web import limits, practice, routes
from rummisolve.web import server as web_server
from rummisolve.web.admission import Admission
from tests.helpers.cases import FORMATS, load
from tests.helpers.commands import COMMAND, posix_only, run
from tests.helpers.drawing import TABLE
from tests.helpers.serving import request, running_server
from tests.helpers.strategies import tile_like_text

POSITION = {"rack": "r7 r2 k1 j", "table": "r3-6 | kbo7"}
REQUESTS = {
    "solve": POSITION | {"keep": "j", "goals": ["points"]},
    "hint": {"rack": "kbo7"},
    "legal-moves": POSITION | {"count": 2},
    "check": POSITION | {"new_table": ["r3-7", None, "kbo7"]},
    "arrange": {"table": "r4-7 | k4", "tiles": "b4 o1"},
    "draws": {"rack": "r8", "table": "r3-6"},
    "why": POSITION | {"tiles": "k1"},
    "analyse": POSITION | {"opponents": [9, 1], "moves": [None], "hold": True},
    "advice": POSITION | {"bot": "expert", "opponents": [9, 1]},
    "score": {"racks": ["", "r5 j"]},
    "read": {"text": "rack: r1\ntable: r3 r4 | kbo7"},
    "inspect": {"rack": ["g1"], "table": [["r3", "r4"], ["r12", "r13", "j"]]},
    "sets": {"tile": "r11"},
    "puzzle": {"level": "easy", "seed": 1},
    "deal": {"bots": ["casual"], "seed": 1},
    "turn": {"game": rs.Game(seed=1).to_dict(), "at": 0},
    "review": {"game": json.loads((FORMATS / "game-v3.json").read_text()), "seat": 0},
}


def keys_of(name):
    route = next(route for route in routes.REPLIES | practice.REPLIES if route.__name__ == name.replace("-", "_"))
    return route.__annotations__["body"].model_json_schema()["properties"].keys()


@pytest.mark.parametrize("goals", [["out", {"j": -1}, "tiles"], "out, {j: -1}, tiles"])
def test_the_routes_take_weights(link, goals):
    def ask(route, **more):
        return request(link, f"/api/{route}", POSITION | {"goals": goals} | more)[1]

    assert ask("solve")["played"] == ask("hint")["played"] == ask("legal-moves")["moves"][0]["played"] == ["r2", "r7"]
    assert ask("check", new_table="r2-7 | kbo7")["is_best"]
    assert "whole number" in ask("solve", goals=[{"j": 0.5}])["error"]


def test_legal_moves_are_listed_by_the_engine_that_is_asked_for(link):
    body = POSITION | {"count": 2, "goals": "tiles, points", "engine": "sweep"}
    moves = request(link, "/api/legal-moves", body)[1]["moves"]
    assert [move["played"] for move in moves] == [["r2", "r7", "j"], ["r7", "j"]]
    status, refusal = request(link, "/api/legal-moves", body | {"max_moved": 1})
    assert (status, "sweep" in refusal["error"]) == (400, True)


def test_a_reply_that_is_cut_short_has_its_bound(link):
    status, move = request(link, "/api/hint", POSITION | {"time_limit": 1e-9})
    assert (status, move["info"]["bound"], "up to 3 on the goal" in move["summary"]) == (200, 3, True)


def test_the_routes_answer_as_the_library_does(link):
    found = {name: request(link, f"/api/{name}", body)[1] for name, body in REQUESTS.items()}
    assert found["solve"] == rs.solve(**REQUESTS["solve"]).to_dict()
    assert found["hint"]["shortfall"] == 9
    assert [move["played"] for move in found["legal-moves"]["moves"]] == [["r2", "r7", "j"], ["r7", "j"]]
    assert (found["check"]["legal"], found["check"]["is_best"]) == (True, False)
    assert found["arrange"] == {"table": [["r5", "r6", "r7"], ["k4", "b4", "r4"]], "leftover": ["o1"]}
    assert [draw["tile"] for draw in found["draws"]["draws"]] == ["r7", "j", "r2"]
    assert found["why"] == rs.why_not("k1", **POSITION).to_dict()
    assert found["advice"]["reason"].endswith(".")
    assert "yours" in next(choice for choice in found["analyse"]["choices"] if not choice["move"]["played"])["kinds"]
    assert found["score"] == {"scores": [35, -35], "winner": 0}
    assert found["read"]["table"] == [["r3", "r4"], ["k7", "b7", "o7"]]
    assert [violation["set_index"] for violation in found["inspect"]["violations"]] == [0, None]
    assert (found["inspect"]["sets"][1]["tiles"], found["inspect"]["left"]["j"]) == (["j", "r12", "r13"], 1)
    assert len(found["sets"]["sets"]) == 5
    assert rs.Position.from_dict(found["puzzle"]) == rs.puzzle("easy", seed=1)

    found["rules"], schema = request(link, "/api/rules")[1], request(link, "/openapi.json")[1]
    found["photo"] = request(link, "/api/photo", TABLE.read_bytes())[1]
    assert sorted(schema["paths"]) == sorted(f"/api/{name}" for name in found)

    def check(value, described):
        jsonschema.validate(
            value, described["content"]["application/json"]["schema"] | {"components": schema["components"]}
        )

    for name, reply in found.items():
        (operation,) = schema["paths"][f"/api/{name}"].values()
        check(reply, operation["responses"]["200"])
        if name in REQUESTS:
            check(REQUESTS[name], operation["requestBody"])
            assert REQUESTS[name].keys() <= keys_of(name)
    found["solve"]["steps"][0]["unheard_of"] = 1
    with pytest.raises(jsonschema.ValidationError):  # so the check reaches all the way down
        check(found["solve"], schema["paths"]["/api/solve"]["post"]["responses"]["200"])


@pytest.mark.parametrize(
    ("path", "body", "status", "words"),
    [
        ("/api/solve", b"{", 400, "not valid JSON"),
        ("/api/solve", b"[" * 100_000, 400, "nested"),
        ("/api/solve", [], 400, "JSON object"),
        ("/api/solve", {"rack": "x5"}, 400, "x5"),
        ("/api/solve", POSITION | {"time_limit": 60}, 400, "at most 10"),
        ("/api/solve", POSITION | {"time_limit": None}, 400, "at most 10"),
        ("/api/draws", POSITION | {"keep": "j"}, 400, "keep"),
        ("/api/draws", POSITION | {"time_limit": 1e-9}, 503, "time limit"),
        ("/api/check", POSITION, 400, "new_table"),
        ("/api/check", POSITION | {"new_table": None}, 400, "has no new_table"),
        ("/api/legal-moves", POSITION | {"count": 51}, 400, "from 1 to 50, not 51"),
        ("/api/advice", POSITION | {"Bot": "clever"}, 400, "no bot 'clever'"),
        ("/api/solve", None, 405, "POST"),
        ("/api/nothing", {}, 404, "no such route"),
        ("/../pyproject.toml", None, 404, "no such route"),
        ("/%00", None, 404, "no such route"),
        ("/" + "a" * 300, None, 404, "no such route"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_errors_are_json(link, path, body, status, words):
    code, answer = request(link, path, body)
    assert (code, words in answer["error"]) == (status, True)


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | tile_like_text | st.sampled_from(["r1", "j", "\ud800"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["rack", "jokers", "b"]), inner),
    max_leaves=5,
)


@pytest.mark.slow
@pytest.mark.parametrize("route", REQUESTS)
@given(data=st.data())
def test_no_value_gives_a_500(link, route, data):
    key = data.draw(st.sampled_from([*keys_of(route), "version", "palette"]))
    status, _ = request(link, f"/api/{route}", REQUESTS[route] | {key: data.draw(junk)})
    assert status in (200, 400) or (status, key) == (503, "time_limit")


def test_a_large_or_slow_body_is_refused(link, monkeypatch):
    monkeypatch.setattr(limits, "BODY_SECONDS", 0.1)
    for length, status in (10**9, 413), (10, 408):
        assert request(link, "/api/solve", b"{", **{"Content-Length": str(length)})[0] == status


def test_a_slow_position_holds_up_no_other_and_a_crowd_is_turned_away(link, monkeypatch):
    started, release, best_move = threading.Semaphore(0), threading.Event(), routes.best_move

    def slow(request, *rest):
        if not request.position.table:
            started.release()
            release.wait(60)
        return best_move(request, *rest)

    monkeypatch.setattr(routes, "best_move", slow)
    monkeypatch.setattr(limits, "MOST_IN_PROGRESS", 2)
    with ThreadPoolExecutor(2) as pool:
        for expected in 200, 429:
            pool.submit(request, link, "/api/solve", {"rack": "r1"})
            started.acquire()
            assert request(link, "/api/solve", POSITION)[0] == expected
        release.set()


@pytest.mark.slow
def test_fifty_clients_at_once(link):
    records = load("games")[:200]
    with ThreadPoolExecutor(50) as pool:
        moves = list(pool.map(lambda record: request(link, "/api/solve", record)[1], records))
    assert [len(move["played"]) for move in moves] == [record["expect"]["tiles"] for record in records]


def test_other_names_and_sites_are_refused(link):
    status, headers = request(link, "/", Host="localhost")
    assert (status, "default-src 'self'" in headers["content-security-policy"]) == (200, True)
    for host in "rebound.example", "127.0.0.1.example", "x@localhost", "[", "":
        assert request(link, "/", Host=host)[0] == 400
    assert request(link, "/api/solve", POSITION, Origin="https://elsewhere.example")[0] == 403


def test_with_a_host_nothing_is_answered_without_the_key():
    with running_server("127.0.0.1") as server:
        link, key = server.link, server.link.partition("?key=")[2]
        for path in "/", "/js/main.js", "/openapi.json", "/api/rules", "/?key=", "/?key=%C3%A9":
            assert request(link, path)[0] == 401
        cookie = request(link, f"/?key={key}")[1]["set-cookie"].partition(";")[0]
        assert request(link, "/api/rules", Cookie=cookie)[0] == 200
        assert request(link, "/api/solve", POSITION, Authorization=f"Bearer {key}")[0] == 200


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert "cannot listen" in run("serve", "--port", busy.getsockname()[1]).stderr


@pytest.mark.slow
@posix_only
def test_the_command_prints_a_link_and_a_qr_code_and_stops_cleanly():
    command = [*COMMAND, "serve", "--port", "0", "--host", "127.0.0.1", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        link = process.stdout.readline().split()[-1]
        status, _ = request(link, f"/?{urlsplit(link).query}")
        process.send_signal(signal.SIGINT)
        printed, complaints = process.stdout.read(), process.stderr.read()
    assert (status, printed.count("\n") > 15, complaints) == (200, True, "Interrupted.\n")


def test_answers_follow_the_http_standards():
    with running_server("127.0.0.1") as server, closing(HTTPConnection(urlsplit(server.link).netloc)) as connection:
        key = {"Authorization": f"bearer {server.link.partition('?key=')[2]}"}

        def header(method, path, name, headers):
            connection.request(method, path, headers=headers)
            (response := connection.getresponse()).read()
            return response.status, response.headers[name]

        assert header("GET", "/", "www-authenticate", {}) == (401, "Bearer")
        assert header("GET", "/api/solve", "allow", key) == (405, "POST")
        assert header("POST", "/api/rules", "allow", key) == (405, "GET")
        schema = request(server.link, "/openapi.json", **key)[1]
        assert schema["components"]["securitySchemes"]["HTTPBearer"]["scheme"] == "bearer"
        assert schema["paths"]["/api/solve"]["post"]["security"] == [{"HTTPBearer": []}]


def test_an_offer_of_http_2_keeps_the_body(link):
    assert find_spec("httptools")  # which uvicorn would prefer
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAMAAABkAAQCAAAAAAIAAAAA"}
    assert request(link, "/api/solve", POSITION, **offer)[1]["played"] == ["r2", "r7", "j"]


def test_the_pages_files_have_their_types_whatever_the_system_says():
    for ending in ".css", ".js", ".html", ".svg":
        mimetypes.add_type("text/plain", ending)
    with running_server() as server:
        for path, kind in ("/css/base.css", "css"), ("/js/main.js", "javascript"), ("/", "html"), ("/icon.svg", "svg"):
            assert kind in request(server.link, path)[1]["content-type"]


def test_every_ipv6_address_includes_the_ipv4_one_of_the_link(monkeypatch):
    monkeypatch.setattr(socket, "socket", listener := Mock())
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: [(socket.AF_INET6, 1, 6, "", ("::", 0, 0, 0))])
    web_server._listening("::", 0)
    listener.return_value.setsockopt.assert_any_call(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)


@pytest.fixture
def endless_work(monkeypatch):
    """A position with an empty table takes all of its time. Gives a semaphore that counts those that are slow."""
    slow, best_move = threading.Semaphore(0), routes.best_move

    def endless(request, deadline):
        if not request.position.table:
            time.sleep(1.1 * limits.QUICK_SECONDS)
            deadline.remaining()
            slow.release()
            while not deadline.passed:
                time.sleep(0.01)
        return best_move(request, deadline)

    monkeypatch.setattr(routes, "best_move", endless)
    return slow


@pytest.mark.slow
def test_only_the_slow_work_that_can_be_done_is_admitted(endless_work):
    with ThreadPoolExecutor(limits.SLOW_PLACES) as pool:
        with running_server() as server:
            admitted = [pool.submit(request, server.link, "/api/solve", {"rack": "r1"}) for _ in range(2)]
            assert all(endless_work.acquire(timeout=30) for _ in admitted)
            status, refusal = request(server.link, "/api/solve", {"rack": "r1", "time_limit": 1})
            assert (status, "too busy" in refusal["error"]) == (429, True)
            assert request(server.link, "/api/solve", POSITION)[0] == 200
        assert [future.result() for future in admitted] == [(503, {"error": "the server is stopping"})] * 2


def test_large_tile_sets_have_a_queue_of_their_own(monkeypatch):
    monkeypatch.setattr(limits, "MOST_WAITING_AND_LARGE", 0)
    monkeypatch.setattr(limits, "SLOW_PLACES", 0)  # as when it is full
    monkeypatch.setattr(limits, "QUICK_SECONDS", 60)
    with running_server() as server:
        assert request(server.link, "/api/solve", POSITION | {"numbers": 100})[0] == 429
        assert request(server.link, "/api/solve", POSITION)[0] == 200


@pytest.mark.slow
@posix_only
def test_ctrl_c_on_a_busy_server_gives_no_traceback():
    command = [*COMMAND, "serve", "--port", "0", "--no-browser"]
    heavy = json.dumps(hard_positions(1)["sets of six"].to_dict() | {"goals": "tiles,unmoved"}).encode()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        link = process.stdout.readline().split()[-1]
        connections = [HTTPConnection(urlsplit(link).netloc, timeout=60) for _ in range(3)]
        for connection, body in zip(connections, (heavy, heavy, heavy[:10]), strict=True):
            connection.request("POST", "/api/solve", body, {"Content-Length": str(len(heavy))})
        request(link, "/api/rules")
        process.send_signal(signal.SIGINT)
        statuses = [connection.getresponse().status for connection in connections]
        assert (statuses, process.stderr.read(), process.wait()) == ([503] * 3, "Interrupted.\n", 130)


def test_work_that_overstays_in_a_quick_lane_starts_again_in_the_slow_one():
    admission, tries, may_end = Admission(), [], threading.Event()

    def overstay(deadline):
        tries.append(deadline)
        while len(tries) == 1 and not deadline.passed:
            time.sleep(0.01)
        return "done"

    with ThreadPoolExecutor(limits.SLOW_PLACES) as pool:
        for _ in range(limits.SLOW_PLACES):
            began = threading.Event()
            pool.submit(admission.run, lambda _, began=began: began.set() or may_end.wait(), time.monotonic(), 60, 106)
            began.wait()
        assert admission.run(lambda deadline: "quick", time.monotonic(), 60, 106) == "quick"
        threading.Timer(3 * limits.QUICK_SECONDS, may_end.set).start()
        assert (admission.run(overstay, time.monotonic(), 60, 106), len(tries), may_end.is_set()) == ("done", 2, True)
