from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from rummisolve.core.rules import supply
from rummisolve.core.tallies import has_surplus, tally_of
from rummisolve.core.tiles import JOKER
from tests.helpers.strategies import small_rules


@given(small_rules, st.data())
def test_a_tally_shows_one_copy_too_many(rules, data):
    box = Counter(supply(rules))
    tiles = data.draw(st.permutations([*box.elements()]))
    extra, cut = data.draw(st.sampled_from([*box, JOKER])), data.draw(st.integers(0, len(tiles)))
    assert not has_surplus(tiles[:cut], tally_of(tiles[cut:], rules), rules)
    for copies in 1, 2000:
        assert has_surplus(tiles[:cut], tally_of(tiles[cut:] + [extra] * copies, rules), rules)
