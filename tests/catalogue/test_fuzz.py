"""Whatever it is given, the loader refuses it with a SchemaError, or gives a sound type."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from typewriter import Catalogue, SchemaError
from typewriter.catalogue.keywords import TYPES
from typewriter.catalogue.types import Kind

NAMES = st.sampled_from(["a", "total", "số_tiền", "Number of", "name of the", "%", "is", "İß"]) | st.text(
    max_size=6
)
SCALARS = st.none() | st.booleans() | st.integers(-2, 101) | st.sampled_from([0.5, 1e300]) | NAMES
JUNK = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(NAMES, inner, max_size=2)
)
TYPE = st.sampled_from(TYPES)
PLAIN = {
    "type": TYPE | st.lists(TYPE, max_size=3),
    "title": NAMES,
    "description": st.lists(NAMES, max_size=4).map(" ".join),
    "enum": st.lists(SCALARS, max_size=3),
    "const": SCALARS,
    "format": st.sampled_from(["date", "time", "email"]),
    "pattern": st.text("a(?[]{1,}\\pL", max_size=6),
    "maximum": st.integers(99, 100),
    "required": st.lists(NAMES, max_size=2),
    "$ref": st.sampled_from(["#", "#/$defs/a", "#/properties/a", "#/$defs/a/enum/0", "form"]),
    "x-kind": st.sampled_from([str(kind) for kind in Kind]),
    "x-cues": st.lists(NAMES) | st.dictionaries(NAMES, st.lists(NAMES)),
    "x-label": st.dictionaries(st.sampled_from(["en", "vi"]), NAMES),
    "x-checks": st.lists(
        st.fixed_dictionaries({"rule": st.just("order") | JUNK, "first": NAMES, "then": JUNK})
    ),
}


def keywords(choices):
    pairs = st.one_of(*(st.tuples(st.just(key), values) for key, values in choices.items()))
    spoilt = st.tuples(st.sampled_from(sorted(choices)), JUNK)
    return st.lists(st.one_of(pairs, spoilt), max_size=2).map(dict)


def around(inner):
    return st.one_of(
        st.fixed_dictionaries({"properties": st.dictionaries(NAMES, inner, min_size=1, max_size=2)}),
        st.fixed_dictionaries({"items": inner}),
        st.dictionaries(
            st.sampled_from(["allOf", "anyOf", "oneOf"]), st.lists(inner, min_size=1, max_size=2)
        ),
        st.builds(dict.__or__, inner, keywords(PLAIN)),
    )


SEEDS = st.sampled_from([*({"type": name} for name in TYPES), {"enum": ["yes", "no"]}, {"const": 1}])
SCHEMAS = st.recursive(st.builds(dict.__or__, SEEDS, keywords(PLAIN)) | SEEDS, around, max_leaves=4)


def check(name, field, shared):
    try:
        form = Catalogue.load({"form": {"properties": {name: field}, "$defs": {"a": shared}}})["form"]
    except SchemaError as refusal:
        return str(refusal).startswith("form")
    schema = json.loads(json.dumps(form.json_schema))
    Draft202012Validator.check_schema(schema, format_checker=None)
    assert all(field.labels["en"] and field.kind not in ("group", "table") for _, field in form.leaves())
    return Catalogue.load({"form": schema})["form"].json_schema == schema


@settings(max_examples=200)
@given(NAMES, SCHEMAS, SCHEMAS)
def test_any_schema_is_refused_or_loads_and_reloads_unchanged(name, field, shared):
    assert check(name, field, shared)
