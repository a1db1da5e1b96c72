import pickle
import subprocess
import sys

import pytest

from typewriter import Catalogue, UnknownDocType

MEMO = {"properties": {"fee": {"type": "number", "minimum": 0.1}}}


def test_the_right_hand_side_wins_a_merge():
    merged = Catalogue.builtin() | Catalogue.load({"quotation": MEMO, "memo": MEMO})
    assert len(merged) == len(Catalogue.builtin()) + 1
    assert list(merged["quotation"].fields) == ["fee"]
    assert "customer" in Catalogue.builtin()["quotation"].fields


def test_only_narrows_and_names_an_unknown_id():
    assert list(Catalogue.builtin().only(["quotation", "payslip"])) == ["quotation", "payslip"]
    with pytest.raises(UnknownDocType, match=r"'qoutation'.*Did you mean 'quotation'"):
        Catalogue.builtin().only(["qoutation"])
    assert Catalogue.builtin().get("qoutation") is None


def test_the_caller_may_change_a_schema_it_gave_or_got():
    given = {"properties": {"fee": {"type": "number"}}}
    memo = Catalogue.load({"memo": given})["memo"]
    assert given == {"properties": {"fee": {"type": "number"}}}
    given["properties"].clear()
    memo.json_schema["properties"].clear()
    assert memo.json_schema["properties"] == {"fee": {"type": "number"}}


def test_a_catalogue_pickles():
    mixed = Catalogue.builtin().only(["quotation", "payslip"]) | Catalogue.load({"memo": MEMO})
    assert mixed["quotation"].fields  # One shipped type is built already, and one is not.
    copy = pickle.loads(pickle.dumps(mixed))
    assert [one.json_schema for one in copy.values()] == [one.json_schema for one in mixed.values()]
    assert copy["memo"].fields["fee"].kind == "money"


def test_the_shipped_catalogue_pickles_by_name():
    assert pickle.loads(pickle.dumps(Catalogue.builtin())) is Catalogue.builtin()


def test_a_start_up_builds_no_fields_and_infers_nothing():
    program = """
import sys
from typewriter import Catalogue
shipped = Catalogue.builtin()
assert shipped["quotation"].fields
print([one.id for one in shipped.values() if "root" in vars(one)])
print([name for name in ("typewriter.catalogue.inference", "regex", "pydantic") if name in sys.modules])
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == ["['quotation']", "[]"]
