"""A child has got hold of the phone."""

import random
from collections import Counter
from itertools import chain

import pytest

import rummisolve as rs
from tests.helpers.learner import deal, practise, stored
from tests.helpers.player import LATE, TANGLED

# A finger is no point, so the browser may give the tap to a control beside it. This notes which one had it.
NOTE_TARGETS = """addEventListener("click", ({ target, isTrusted }) => {
  const control = target.closest("button:not([aria-disabled])");
  const kind = control?.closest("#pad [data-pick]") ? "picker" : control?.closest(".choices") ? "a set" : null;
  if (isTrusted) (window.targets ??= []).push(kind ?? control?.textContent ?? "");
}, true)"""
CONTROLS_IN_SIGHT = """() => [...document.querySelectorAll("button:not(.tile, [aria-disabled])")].flatMap(control => {
  const { x, y, width, height } = control.getBoundingClientRect(), middle = [x + width / 2, y + height / 2];
  return control.contains(document.elementFromPoint(...middle)) ? [middle] : [];
})"""
REPLACING = {"Undo", "Redo", "New round", "Score, and begin the next round", "Use these rules"}


def tiles_of(board):
    return Counter(filter(None, [*board["rack"], *board.get("loose", []), *chain(*board["table"])]))


@pytest.mark.parametrize(
    ("size", "position", "seed", "taps"),
    [
        ("phone", LATE, 1, 80),
        pytest.param("phone", TANGLED, 2, 120, marks=pytest.mark.slow),
        pytest.param("landscape", LATE, 3, 120, marks=pytest.mark.slow),
        pytest.param("laptop", TANGLED, 4, 120, marks=pytest.mark.slow),
    ],
)
def test_random_taps_lose_no_tile_and_commit_no_move_unasked(visit, size, position, seed, taps):
    player, rng, seen = visit(size), random.Random(seed), Counter()
    player.context.add_init_script(NOTE_TARGETS)
    player.page.route(lambda url: "?practice=" in url, lambda route: route.fulfill(status=204))  # the walk stays here
    start = before = player.reload().at(*position).stored
    for count in range(4 * taps):
        if count >= taps and seen["picker"] and seen.total() > 10:  # a walk may spend long in sheets
            break
        anywhere = [rng.uniform(0, length) for length in player.page.viewport_size.values()]
        spot = rng.choice(player.page.evaluate(CONTROLS_IN_SIGHT)) if rng.random() < 0.6 else anywhere
        player.tap_at(*spot, rng.choice([[], [0.08], [0.3]]))
        asked = player.page.evaluate("(window.targets ?? []).splice(0)[0] ?? ''")
        player.page.wait_for_timeout(10)
        after = player.stored
        assert player.unreadable() == [], asked
        old, new = before["game"], after["game"]
        if new["draft"]:
            assert tiles_of(new["draft"]) + Counter(new["loose"]) == tiles_of(new)
        if asked not in REPLACING and not asked.startswith("Show an example"):
            assert len(after["past"]) - len(before["past"]) in (0, 1), asked
            gone, come = tiles_of(old) - tiles_of(new), tiles_of(new) - tiles_of(old)
            assert gone.total() <= (asked in ("Remove", "picker")), asked
            assert come.total() <= {"picker": 1, "a set": 13}.get(asked, 0), asked
            assert asked == "I played this" or not Counter(old["rack"]) - Counter(new["rack"]) - gone, asked
        seen[asked] += len(after["past"]) > len(before["past"])
        before = after
        if tiles_of(new).total() < 20:  # so that the taps meet a full board
            player.page.keyboard.press("Escape")
            player.page.keyboard.press("Control+z" if after["past"] else "Control+y")
            before = player.stored
    assert (seen["picker"] > 0, seen.total() > 10) == (True, True), seen
    player.page.keyboard.press("Escape")
    while len(player.stored["past"]) > len(start["past"]):
        player.tap("Undo")
    assert player.wait().stored["game"] == start["game"]


@pytest.mark.parametrize(("size", "seed"), [("phone", 1), pytest.param("laptop", 2, marks=pytest.mark.slow)])
def test_random_taps_keep_the_board_true_to_the_round_against_bots(visit, size, seed):
    player, rng, turns = deal(practise(visit(size), "round"), ["greedy", "club"], 6), random.Random(seed), set()
    anything = CONTROLS_IN_SIGHT.replace(".tile, ", "").replace('"button:', '"#game button:')
    for count in range(500):
        if count >= 50 and max(turns) > 6:  # how far a walk gets depends on how soon the bots answer
            break
        if rng.random() < 0.3:
            player.page.keyboard.press(rng.choice(["Control+z", "Control+y", "Control+y", "ArrowRight"]))
        spots = player.page.evaluate(rng.choice([anything, anything.replace("#game", "#hint-actions")]))
        player.tap_at(*rng.choice(spots or [(0, 0)]), rng.choice([[], [], [0.08]]))
        assert player.unreadable() == []
        if player.sheet.is_visible():
            player.page.keyboard.press("Escape")
        saved = stored(player, "round")
        for board in [*saved["past"][-1:], saved["game"], *saved["future"][-1:]]:
            if "round" in board:
                view = rs.Game.from_dict(saved["saves"][board["round"]["id"]]).at(board["round"]["at"]).view(0)
                assert tiles_of(board) == tiles_of(board["draft"] or board) == tiles_of(view.to_dict())
                assert (sorted(board["rack"]), board["isMyTurn"]) == (sorted(map(str, view.rack)), view.on_turn == 0)
                turns.add(len(view.history))
    assert max(turns) > 6
    assert player.page.evaluate("localStorage.getItem('rummisolve')") is None
