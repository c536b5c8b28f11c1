"""Rules and positions for Hypothesis, as plain tile names."""

from collections import Counter

from hypothesis import strategies as st

import rummisolve as rs
from rummisolve import Rules, testing
from rummisolve.core.rules import supply
from rummisolve.testing import oracle
from rummisolve.testing.strategies import random_case

tile_like_text = st.lists(
    st.sampled_from([*"rkbojy*0123456789 ,|;-[]\n", "red", "blue", " 7 ", "joker", "..", "13", "\u00b2", "\u0663"])
).map("".join)


class Case(oracle.Case):
    def ask(self, function, *arguments, **options):
        return function(self.rack, self.table, *arguments, opened=self.opened, rules=self.rules, **options)


def names(tiles):
    return tuple(sorted(map(str, tiles)))


def written(table):
    return tuple(tuple(map(str, meld)) for meld in table)


def all_tiles(rules):
    return +Counter({str(tile): count for tile, count in supply(rules).items()})


def rules_with(**tile_set):
    """The classic tile set unless it is given, under any other rules."""
    return testing.rules(
        **{"numbers": 13, "colors": 4, "copies": 2, "jokers": 2, "min_set": 3, "opening": 30} | tile_set
    )


small_rules = rules_with(
    numbers=st.sampled_from([5, 4, 6, 3, 2]),
    colors=st.sampled_from([3, 4, 2, 3, 4, 6]),
    copies=st.sampled_from([2, 1, 3]),
    jokers=st.sampled_from([2, 3, 1, 0]),
    min_set=st.sampled_from([3, 3, 3, 2, 4]),
    opening=st.integers(0, 14),
)
full_size_rules = st.just(Rules()) | rules_with(
    numbers=st.integers(6, 13),
    colors=st.integers(3, 7),
    copies=st.integers(1, 3),
    jokers=st.integers(0, 4),
    min_set=st.integers(2, 4),
    opening=st.sampled_from([30, 21, 0]),
)


@st.composite
def cases(draw, rules=small_rules, most_on_table=8, most_on_rack=4, opened_share=0.7):
    rules, random = draw(rules), draw(st.randoms(use_true_random=True))
    if rules.min_set == 2:  # pairs multiply the arrangements that the oracle has to try
        most_on_table, most_on_rack = most_on_table * 3 // 4, most_on_rack * 3 // 4
    return Case(*random_case(random, rules, most_on_table, most_on_rack, opened_share, shuffled_share=0.15))


# Few faces and many copies, so that old sets overlap and most racks can be played.
crowded_cases = cases(
    rules_with(
        numbers=st.sampled_from([7, 5, 6]),
        colors=st.sampled_from([2, 3]),
        copies=st.just(3),
        jokers=st.sampled_from([1, 2, 3, 0]),
        opening=st.just(6),
    ),
    most_on_table=10,
    most_on_rack=3,
    opened_share=0.9,
).filter(lambda case: len(case.table) > 1)
full_size_cases = cases(full_size_rules, most_on_table=45, most_on_rack=16)
goal_lists = st.lists(st.sampled_from(["tiles", "points", "intact", "unmoved"]), min_size=1, unique=True).map(tuple)


@st.composite
def with_weights(draw, cases, lightest=-1000, named=("tiles", "points", "intact", "unmoved", "out")):
    """A case, and goals among which are weights for the tiles of its rack."""
    case, random = draw(cases), draw(st.randoms(use_true_random=True))
    goals = random.sample(named, random.randint(0, min(len(named), 3)))
    for _ in range(random.choice([1, 1, 2])):
        heaviest = random.choice([1, 3, 10, 1000])
        weighed = [name for name in sorted(set(case.rack)) if random.random() < 0.8]
        weights = {name: random.randint(max(-heaviest, lightest), heaviest) for name in weighed}
        goals.insert(random.randint(0, len(goals)), weights)
    return case, tuple(goals)


def sweep_rules(**tile_set):
    drawn = {"joker_penalty": st.sampled_from([30, 0, 2]), "wrap": st.sampled_from(["none", "high", "around"])}
    return st.builds(rs.Rules, **drawn | tile_set).filter(lambda rules: rules.wrap == "none" or rules.numbers >= 5)


small_sweep_rules = sweep_rules(
    numbers=st.sampled_from([5, 6, 7, 4, 3, 2]),
    colors=st.sampled_from([4, 3, 2]),
    copies=st.integers(1, 3),
    jokers=st.integers(0, 4),
    opening=st.integers(0, 22),
)

full_size_sweep_rules = st.sampled_from([rs.Rules(), rs.Rules.preset("xp"), rs.Rules(palette="rgbo")]) | sweep_rules(
    numbers=st.integers(3, 20), copies=st.integers(1, 3), jokers=st.integers(0, 4), opening=st.integers(0, 120)
)


def small_round_rules(covered=False):
    others = {"wrap": st.sampled_from(["none", "none", "around"]), "play_on": st.sampled_from([False, False, True])}
    return st.builds(
        rs.Rules,
        numbers=st.integers(4, 6),
        colors=st.integers(3, 4),
        copies=st.integers(2, 3),
        jokers=st.integers(0, 3),
        opening=st.sampled_from([9, 0, 14, 40]),
        joker_penalty=st.sampled_from([30, 0]),
        unopened_penalty=st.sampled_from([0, 5, 100]),
        rack_size=st.integers(3, 7),
        **({} if covered else others),
    )


small_cases = cases() | crowded_cases
