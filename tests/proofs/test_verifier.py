"""`verify`, against a forger who knows how it works."""

import inspect
import json
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rummisolve as rs
from rummisolve.core.deadline import NEVER
from rummisolve.core.rules import RULE_FIELDS, TWIST_RULES
from rummisolve.proofs import proving, search, verifier
from rummisolve.testing import oracle
from tests.helpers.strategies import all_tiles, cases, full_size_cases, names, small_cases, small_rules

GOALS = ["tiles", "points"]


def proof_for(rack="k4 b4 r9", table="r4-7", **rules):
    return rs.prove(rs.solve(rack, table, rules=rs.Rules(**rules))).to_dict()


def refusal(proof):
    with pytest.raises(ValueError, match="the proof") as caught:
        rs.verify(proof)
    return str(caught.value)


def score(move):
    return len(move.played), move.points


@given(small_cases | full_size_cases)
def test_no_proof_holds_for_a_worse_move(case):
    best = case.ask(rs.solve)
    drawing = case.ask(rs.check_move, case.table)
    for move in drawing, *islice(case.ask(rs.legal_moves, goals=GOALS), 4):
        if score(move) < score(best):
            forged = proving._statement(move, GOALS, NEVER)
            with suppress(rs.RummiError):
                proof = rs.prove(best).to_dict()
                # Under play_on, a draw's cases also demand the initial meld, so they take one more weight.
                has_more_demands = not move and not case.opened and case.rules.play_on
                cause = "one weight for each demand" if has_more_demands else "does not rule out"
                assert cause in refusal(forged | {"steps": proof["steps"]})
            with pytest.raises(search.BetterTurnError):  # the search tries the best prices that there are
                list(search.steps_of(verifier.Claim(forged), NEVER))


@given(small_cases | full_size_cases, st.randoms(use_true_random=True))
def test_no_proof_outlives_a_change_that_allows_a_better_move(case, random):
    try:
        proof = rs.prove(move := case.ask(rs.solve)).to_dict()
    except rs.RummiError:
        return
    left = all_tiles(case.rules) - Counter([*case.rack, *sum(case.table, ())])
    changes = [case._replace(rack=(*case.rack, name)) for name in random.sample(sorted(left), min(len(left), 5))]
    changes += [case._replace(opened=True)]
    for change in {"wrap": "around"}, {"opening": 0}, {"min_set": 2}, {"play_on": True}, {"joker_penalty": 99}:
        changes.append(case._replace(rules=replace(case.rules, **change)))
    for changed in changes:
        best = changed.ask(rs.solve)
        if score(best) > (len(move.played), changed.rules.penalty(move.played)):
            refusal(proof | {"position": best.position.to_dict()})


@given(cases(most_on_table=7, most_on_rack=3), st.randoms(use_true_random=True))
def test_it_accepts_just_the_legal_moves(case, random):
    finals = oracle.final_tables(case.rack, case.table, case.rules)
    position = case.ask(rs.Position)
    for final in random.sample(finals, min(len(finals), 6)):
        box = verifier.Box(case.rules.to_dict())
        if oracle.verdict(case.rack, case.table, final, case.opened, case.rules) is not None:
            move = case.ask(rs.check_move, final)
            assert names(verifier.legal_play(box, proving._statement(move, GOALS, NEVER)).elements()) == names(
                move.played
            )
            continue
        for _ in range(20):
            old, new = position.to_dict()["table"], [*map(list, final)]
            story = {
                "faces_before": [random.choice([*box.readings(tiles)]) for tiles in old],
                "faces_after": [random.choice([*box.readings(tiles)]) for tiles in new],
                "homes": [random.choice([None, *range(len(new))]) for _ in old],
                "opening": random.sample(new, random.randint(1, len(new))),
            }
            with pytest.raises(ValueError):
                verifier.legal_play(box, {"position": position.to_dict(), "table": new, **story})


@given(small_rules)
def test_it_lists_the_sets_that_the_oracle_does(rules):
    box = verifier.Box(rules.to_dict())
    assert {faces for size in range(9) for faces in box.sets(size)} == {faces for _, faces in oracle.face_lists(rules)}


def test_it_knows_each_rule_as_the_library_does():
    assert {*verifier.RULES, "palette", *TWIST_RULES} == RULE_FIELDS.keys()
    for name, (default, allowed) in verifier.RULES.items():
        rule = RULE_FIELDS[name]
        assert default == rule.default
        assert (
            (allowed[0], allowed[-1] if rule.span[1] else None) == rule.span
            if rule.span
            else {*rule.choices} <= {*allowed}
        )


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


@pytest.mark.parametrize("junk", [None, 0.5, float("nan"), "x", [[[]]], {"x": {}}, 10**30])
def test_any_part_may_be_junk(junk):
    proof = proof_for("r5 k1 k2 b9", "r4 j r6", joker_rule="locked")
    for container, key in places_in(proof):
        kept, container[key] = container[key], junk
        if junk is None and container is proof["homes"]:
            rs.verify(proof)  # its joker is replaced, so the set needs no home
        else:
            refusal(proof)
        container[key] = kept


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda proof: proof["steps"].pop(), "cut off"),
        (lambda proof: proof["steps"].append(proof["steps"][0]), "past its last case"),
        (lambda proof: proof["steps"].extend([{}] * 10**6), "too large"),
        (lambda proof: proof["steps"].insert(0, {"split": "k4", "at": 1}), "splits nothing"),
        (lambda proof: proof["steps"][1].update(weights=[-1, 1]), "out of range"),
        (lambda proof: proof["steps"][0].update(weights=[0], prices={}), "does not rule out"),
        (lambda proof: proof["steps"][0].update(weights=[True]), "not whole"),
        (lambda proof: proof.update(goals=[], steps=[]), "1 to 16 goals"),
        (lambda proof: proof.update(goals=["intact"]), "goal is not known"),
        (lambda proof: proof.update(goals=[{"k4": -1}]), "drawing is better"),
        (lambda proof: proof.update(goals=[{"k1": "and on tiles"}]), "not whole"),
        (lambda proof: proof.update(played=["r9"]), "unknown key"),
        (lambda proof: proof.update(version=2), "version"),
        (lambda proof: proof["table"].append(["r9"]), "r9 is not a valid set"),
        (lambda proof: proof["table"].pop(0), "loses a tile"),
        (lambda proof: proof["table"].append(["k1", "k2", "k3"]), "from nowhere"),
        (lambda proof: proof["position"].update(keep=["r9"]), "unknown key"),
        (lambda proof: proof["position"].update(opened=False), "old sets"),
        (lambda proof: proof["position"]["rack"].extend(["r9"] * 2), "cannot occur"),
        (lambda proof: proof["position"]["rack"].extend(["r9"] * 10**6), "too many tiles"),
        (lambda proof: proof["position"]["rules"].update(mirror_jokers=2), "mirror_jokers"),
        (lambda proof: proof["position"]["rules"].update(numbers=10**9), "out of range"),
        (lambda proof: proof["position"]["rules"].update(numbers=200, copies=20), "too many tiles"),
    ],
)
def test_a_forgery_is_refused_for_its_cause(change, words):
    change(proof := proof_for())
    assert words in refusal(proof)


def test_a_proof_that_is_too_deep_is_refused():
    proof = proof_for("k1-13 b1-13 o1-13 r1-13 j j", "")
    claim = verifier.Claim(proof)
    splits = [{"split": name, "at": at} for name in claim.sets for at in (3, 2, 1, 0)]
    assert "too deep" in refusal(proof | {"steps": splits})


def test_its_file_runs_by_itself(tmp_path):
    script, path = tmp_path / "verifier.py", tmp_path / "proof.json"
    script.write_text(inspect.getsource(inspect.getmodule(rs.verify)))
    good = json.dumps(proof_for())
    repeated = good.replace('"rack":', '"rack": ["r8"], "rack":')
    for text, status in (good, 0), (good[:-9], 1), ("[" * 10**6, 1), ("[]", 1), (repeated, 1):
        path.write_text(text, encoding="utf-8-sig")
        done = subprocess.run([sys.executable, "-I", "-S", script, path], capture_output=True, text=True)
        assert (done.returncode, "Traceback" in done.stderr) == (status, False)
