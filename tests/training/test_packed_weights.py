from hypothesis import given
from hypothesis import strategies as st

from typewriter import weights
from typewriter.weights import PackedWeights, Weights

TRAITS, FEATURES = ["a", "b", "c", "d"], ["one", "two", "three"]
TABLES = st.dictionaries(
    st.sampled_from(FEATURES), st.dictionaries(st.sampled_from(TRAITS), st.integers(-1500, 1500), min_size=1)
)


def stored(table):
    lines = [
        f"{feature}\t{' '.join(f'{trait} {weight}' for trait, weight in row.items())}\n"
        for feature, row in table.items()
    ]
    return Weights([" ".join(TRAITS), *lines])


@given(
    TABLES,
    st.lists(st.lists(st.sampled_from([*FEATURES, "unknown"]), max_size=5), min_size=1, max_size=4),
    st.lists(st.lists(st.sampled_from(TRAITS), unique=True), min_size=1, max_size=3),
)
def test_packed_sums_are_the_plain_sums(table, feature_lists, slots):
    assert list(PackedWeights(stored(table), slots).weigh(feature_lists)) == [
        sum(table.get(one, {}).get(trait, 0) for one in features for trait in slot)
        for features in feature_lists
        for slot in slots
    ]


def test_it_forgets_what_it_has_packed_rather_than_grow(monkeypatch):
    monkeypatch.setattr(weights, "_MOST_PACKED", 2)
    packed = PackedWeights(stored({"one": {"a": 1}, "two": {"a": 20}, "three": {"a": 300}}), [["a"]])
    assert (list(packed.weigh([FEATURES, FEATURES])), len(packed) <= 2) == ([321, 321], True)
