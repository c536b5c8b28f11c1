"""Time and size limits, files that are written, and how the command ends. Slow reading would meet the test timeout."""

import os
import signal
import stat
import subprocess
import sys
import threading
from itertools import count
from types import SimpleNamespace

import click
import numpy as np
import pytest

import rummisolve as rs
from benchmarks.limits import hard_positions
from rummisolve.cli.main import main
from rummisolve.core import deadline
from rummisolve.engines.ilp import turn_program, variables
from rummisolve.engines.solver import backend, branch_and_bound
from rummisolve.engines.solver.program import Program
from rummisolve.matching import tidying
from rummisolve.parallel import ordered_map
from rummisolve.questions import rows as array_questions
from tests.helpers.commands import COMMAND, POSITION, answer, posix_only, run


@pytest.fixture
def hours_pass(monkeypatch):
    """An hour passes each time the clock is read."""
    clock = count(step=3600)
    monkeypatch.setattr(deadline, "monotonic", lambda: next(clock))


def test_loading_the_solver_does_not_count(monkeypatch):
    now, load = [0.0], branch_and_bound._relaxation_class
    monkeypatch.setattr(deadline, "monotonic", lambda: now[0])
    monkeypatch.setattr(branch_and_bound, "_relaxation_class", lambda: now.append(now.pop() + 60) or load())
    assert (rs.solve("r7", "r3-6", time_limit=5).optimal, now) == (True, [60])


@pytest.mark.usefixtures("hours_pass")
@pytest.mark.parametrize(
    "command",
    [
        ["solve", "--rack", "r1", "--table", "r3 k7 r4 b7 r5 o7"],
        ["solve", *POSITION, "--top", 2],
        ["draws", *POSITION],
        ["odds", *POSITION],
        ["check", *POSITION, "--changed", "r3-7"],
        ["why", "k1", *POSITION],
        ["check", *POSITION, "--after", "r3 r4 r5 r6 r7 k7 b7 o7"],
        ["check", "--rack", "r8", "--table", "r5 j r7", "--after", "r5 j r7 r8", "--joker-rule", "locked"],
    ],
)
def test_the_limit_covers_the_whole_command(command):
    result = run(*command, "--time-limit", 1)
    assert (result.exit_code, "time limit of 1 s" in result.stderr) == (1, True)
    assert run(*command, "--time-limit", 1e9).exit_code == 0


@pytest.mark.usefixtures("hours_pass")
def test_a_search_cut_short_never_reads_like_a_draw():
    for more in [], ["--play", "r7"], ["--bot", "expert"]:
        printed = run("solve", *POSITION, *more).stdout
        assert ("time limit" in printed, "draw" in printed, "No legal move" in printed) == (True, False, False)


@pytest.mark.slow
@pytest.mark.timeout(30)
@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("a" + " " * 900_000 + "b", "has no rack"),
        ("rack: r1" + " " * 60_000 + "x", "'x~' is not a tile"),
        ("rack:\n" + "r\n" * 500_000, "20000 lines"),
        ("rack: r1\n" + "# Title\n r1\n" * 9000, "'~' is not a tile"),
        ("rack: " + "red, " * 12_000, "too many tiles"),
        ("rack: red " + "1 " * 30_000, "'~' is not a tile"),
        *(
            ("rack: " + part * (60_000 // len(part)), "is not a tile")
            for part in ("1-", "r", "1", "(", ".", "**a", "a_", "r1 ")
        ),
        ("rack: " + "1 (" * 20_000, "has no colour"),
        ("rack: " + "1," * 30_000, "too many tiles"),
        ('{"rack": ' + '"/*' * 300_000, "not valid JSON"),
        ('{"rack": ' + ", " * 400_000, "not valid JSON"),
    ],
    ids=range(18),
)
def test_hostile_text_is_refused_quickly(text, reason):
    result = run("solve", "-", stdin=text + "~")
    assert (result.exit_code, reason in result.stderr) == (2, True), result.stderr


@pytest.mark.slow
@posix_only
@pytest.mark.timeout(60)
def test_endless_files_are_refused():
    for command in ["solve"], ["review"], ["batch", "--workers", 2]:
        result = run(*command, "/dev/zero")
        assert (result.exit_code, " MB" in result.stderr) == (2, True)
    for kind in rs.Game, rs.Match:
        with pytest.raises(rs.RummiError, match="256 MB"):
            kind.load("/dev/zero")


def failure_of(save, path):
    with pytest.raises(OSError, match="No space") as caught:
        save(path)
    return str(caught.value)


@pytest.mark.parametrize(
    "write",
    [
        lambda path: run("solve", *POSITION, "--svg", path).stderr,
        lambda path: run("simulate", "--rounds", 1, "--workers", 1, "--positions", path).stderr,
        lambda path: failure_of(rs.Game().save, path),
        lambda path: failure_of(rs.Match(rounds=1).save, path),
    ],
)
def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch, write):
    def disk_full(handle):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "old").write_text("precious")
    monkeypatch.setattr(os, "fsync", disk_full)
    assert str(path) in write(path)
    assert [(found.name, found.read_text()) for found in tmp_path.iterdir()] == [("old", "precious")]


@posix_only
def test_pipes_links_and_permissions_are_kept(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    received = []
    reader = threading.Thread(target=lambda: received.append(pipe.read_text()))
    reader.start()
    rs.Game().save(pipe)
    reader.join()
    assert (pipe.is_fifo(), "rummisolve-game" in received[0]) == (True, True)
    (target := tmp_path / "target").touch(0o600)
    (link := tmp_path / "link").symlink_to(target)
    rs.Game(seed=1).save(link)
    assert (link.is_symlink(), stat.S_IMODE(target.stat().st_mode), rs.Game.load(target)) == (
        True,
        0o600,
        rs.Game(seed=1),
    )


def test_a_picture_never_overwrites_redirected_input(tmp_path):
    (path := tmp_path / "p.txt").write_text("rack: kbo10")
    with path.open() as stream:
        assert subprocess.run([*COMMAND, "solve", "-", "--svg", path], stdin=stream, check=False).returncode == 2
    assert path.read_text() == "rack: kbo10"


@pytest.mark.parametrize("arguments", [["solve"], ["review"], ["solve", "a"], ["solve", *POSITION, "--svg"]])
def test_escape_codes_do_not_reach_the_terminal(arguments):
    result = run(*arguments, "no/\x1b]0;title\x07")
    assert ("\x1b" in result.output, "\\x1b" in result.stderr) == (False, True)


@posix_only
def test_a_closed_output_and_an_early_ctrl_c_give_no_traceback():
    closed = subprocess.run([*COMMAND, "solve", *POSITION], preexec_fn=lambda: os.close(1), stderr=subprocess.PIPE)
    assert (closed.returncode, closed.stderr) == (2, b"Error: standard output is closed\n")
    program = (
        "import os, sys, runpy;"
        "is_loading = lambda event, about: event == 'import' and 'rummisolve.core' in about[0];"
        f"sys.addaudithook(lambda *event: is_loading(*event) and os.kill(os.getpid(), {signal.SIGINT:d}));"
        "runpy.run_module('rummisolve', run_name='__main__')"
    )
    early = subprocess.run([sys.executable, "-c", program], capture_output=True)
    assert (early.returncode, early.stderr) == (130, b"Interrupted.\n")


def test_windows_does_not_expand_the_joker(monkeypatch):
    monkeypatch.setattr(click.Command, "main", lambda self, **settings: settings)
    assert main.main()["windows_expand_args"] is False


def test_numpy_numbers_and_flags_are_accepted():
    rules = rs.Rules(copies=np.uint8(3), play_on=np.True_, draw_from_player=np.True_)
    game = rs.Game(np.int64(2), seed=np.int64(1), rules=rules)
    game.take_turn(lambda view: np.int64(1))
    assert (type(rules.play_on), game.history[0].from_seat) == (bool, 1)
    with pytest.raises(rs.RulesError, match="copies"):
        rs.Rules(copies=np.True_)


@pytest.fixture
def time_ends_after_the_search(monkeypatch):
    now, decode = [0.0], turn_program.decode
    monkeypatch.setattr(deadline, "monotonic", lambda: now[0])
    monkeypatch.setattr(turn_program, "decode", lambda *found: now.append(now.pop() + 3600) or decode(*found))


@pytest.mark.slow
@pytest.mark.usefixtures("time_ends_after_the_search")
@pytest.mark.parametrize("name", ["runs of 200", "100 sets, replace", "100 sets, locked", "jokers in like groups"])
def test_a_move_that_is_found_at_the_last_instant_is_not_tidied_and_not_lost(name, monkeypatch):
    monkeypatch.setattr(tidying, "regroupings", pytest.fail)
    position = hard_positions(1)[name]
    found = answer("solve", "-", "--goals", "tiles", "--time-limit", 100, stdin=str(position))
    assert (len(found["played"]), found["optimal"], bool(found["steps"])) == (len(position.rack), True, True)
    assert rs.Move.from_dict(found).moved == found["moved"]


@pytest.mark.parametrize("command", [["why", "k5"], ["solve", "--bot", "greedy"], ["solve", "--top", 2], ["solve"]])
def test_the_search_for_the_fewest_moved_tiles_gets_only_a_share_of_the_time(command, monkeypatch):
    limits, add_successors = [], variables.add_successors
    monkeypatch.setattr(
        variables, "add_successors", lambda *given: limits.append(given[-1].seconds) or add_successors(*given)
    )
    assert run(*command, "--rack", "k5 b5", "--table", "r2-8", "--time-limit", 100).exit_code == 0
    assert set(limits) == {20}  # a quarter of the limit, of which building gets four fifths


def test_ctrl_c_ends_the_rows_that_best_plays_has_in_hand(monkeypatch):
    started, endings = threading.Event(), []

    def endless(player, table, goals, checks, deadline):
        started.set()
        try:
            while True:
                deadline.remaining()
        except Exception as error:
            endings.append(error)
            raise

    def interrupt(future, executor):
        started.wait()
        raise KeyboardInterrupt

    monkeypatch.setattr(array_questions, "best_tiles", endless)
    monkeypatch.setattr(ordered_map, "result_of", interrupt)
    with pytest.raises(KeyboardInterrupt):
        rs.arrays.best_plays(rs.arrays.deal(1), rules=rs.Rules(min_set=4), threads=2)
    assert len(endings) == 1


def test_a_large_program_is_not_loaded_unless_there_is_time_for_that(monkeypatch):
    now, write = [0.0], backend.model_bytes
    monkeypatch.setattr(deadline, "monotonic", lambda: now[0])
    monkeypatch.setattr(backend, "_LARGE", 0)
    monkeypatch.setattr(backend, "model_bytes", lambda *given: now.append(now.pop() + 1) or write(*given))
    assert [rs.solve("r7", "r3-6", time_limit=limit).optimal for limit in (2, 3)] == [False, True]


def test_setting_many_bounds_keeps_the_deadline_and_leaves_none_behind(monkeypatch):
    now, set_bounds, program = [0], backend.pywraplp.Variable.SetBounds, Program(1)
    monkeypatch.setattr(deadline, "monotonic", lambda: now[0])
    monkeypatch.setattr(
        backend.pywraplp.Variable, "SetBounds", lambda *given: now.append(now.pop() + 1) or set_bounds(*given)
    )
    columns = program.add_columns(3000, 1)
    relaxation = backend.Relaxation(program, dict.fromkeys(columns, 1), deadline.NEVER)
    with pytest.raises(deadline.OutOfTimeError):
        relaxation.solve(dict.fromkeys(columns, (0, 0)), deadline.Deadline(100))
    assert 100 <= now[0] < 400
    assert relaxation.solve({2999: (0, 0)}, deadline.NEVER)[0] == 2999


def test_a_solver_that_is_deaf_at_the_deadline_is_not_waited_for():
    released, requests = threading.Event(), []
    deaf = SimpleNamespace(Solve=released.wait, InterruptSolve=lambda: requests.append("stop"))
    try:
        with pytest.raises(deadline.OutOfTimeError):
            backend.solve_interruptibly(deaf, deadline.Deadline(0.001))
    finally:
        released.set()
    assert requests
