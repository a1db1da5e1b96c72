import json
import unicodedata

import pytest

from typewriter import Catalogue, SchemaError

MEMO = {"title": "Giấy báo", "properties": {"fee": {"type": "number"}}}
WRITTEN = json.dumps(MEMO, ensure_ascii=False, indent=2)


def referring(reference):
    return {"properties": {"fee": {"$ref": reference}}}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_loads_however_it_was_saved(write, encoding, line_end):
    path = write("memo.json", WRITTEN.replace("\n", line_end).encode(encoding))
    assert Catalogue.load(str(path))["memo"].label == "Giấy báo"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{\n"title": "B\xe1o"}', "line 2: not UTF-8"),
        (b'{\r\n"title": "a"\r\n"type": "object"}', "line 3: not valid JSON"),
        (b"{\n// a comment\n}", "line 2: not valid JSON"),
        (b"", "line 1: not valid JSON"),
        (b'{"properties": {"a": {}, "a": {}}}', "'a' is written twice"),
        (b'{"minimum": NaN}', "holds NaN"),
        (b'{"minimum": 1e99999999999999999999}', "too large"),
        (b"[" * 100_000, "limit of 64"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_is_named_with_the_cause(write, content, cause):
    with pytest.raises(SchemaError, match=rf"memo\.json.*{cause}"):
        Catalogue.load(write("memo.json", content))


def test_a_folder_gives_its_types_and_not_their_shared_parts(write, tmp_path):
    write("common.json", {"$defs": {"fee": {"$ref": "parts/money.json"}}})
    write("parts/money.json", {"type": "number", "minimum": 0})
    write("sales/Memo.JSON", referring("../common.json#/$defs/fee"))
    write("slip.json", referring("parts\\money.json"))
    for litter in ("._slip.json", ".vscode/settings.json", "slip.json~", "README.md"):
        write(litter, b"\0")
    catalogue = Catalogue.load(tmp_path)
    assert list(catalogue) == ["Memo", "slip"]
    assert all(one.json_schema["properties"]["fee"]["minimum"] == 0 for one in catalogue.values())


def test_an_id_is_the_same_on_a_disk_that_decomposes_names(write):
    assert list(Catalogue.load(write(unicodedata.normalize("NFD", "phiếu.json"), MEMO))) == ["phiếu"]


def test_a_reference_may_use_the_id_of_a_file_in_the_folder(write, tmp_path):
    write("memo.json", referring("https://schemas.invalid/shared#/$defs/fee"))
    write("shared.json", {"$id": "https://schemas.invalid/shared", "$defs": {"fee": {"type": "integer"}}})
    assert Catalogue.load(tmp_path)["memo"].fields["fee"].integer


def test_a_fault_in_another_file_names_both_files_and_the_field(write):
    write("common.json", {"$defs": {"fee": {"type": "cash"}}})
    with pytest.raises(SchemaError, match=r"memo\.json, field 'fee' \(in .*common\.json\): 'type' must"):
        Catalogue.load(write("memo.json", referring("common.json#/$defs/fee")))


@pytest.mark.parametrize(
    ("reference", "cause"),
    [
        ("other.json", "leads back to itself"),
        ("absent.json", "names no file"),
        (".", "names no file"),
        ("a%00b", "names no file"),
        ("a" * 5000, "names no file"),
        ("//files.invalid/a.json", "nothing is ever fetched"),
        ("%5C%5Cfiles.invalid%5Ca.json", "nothing is ever fetched"),
        ("file:other.json", "nothing is ever fetched"),
    ],
    ids=lambda value: value[:20],
)
def test_a_reference_leads_to_a_file_beside_it(write, reference, cause):
    write("other.json", {"$ref": "./memo.json"})
    with pytest.raises(SchemaError, match=rf"memo\.json, field 'fee'.*{cause}"):
        Catalogue.load(write("memo.json", referring(reference)))


def test_two_files_of_a_folder_cannot_share_an_id(write, tmp_path):
    first, second = write("a/memo.json", MEMO), write("b/memo.json", {**MEMO, "title": "Later"})
    with pytest.raises(SchemaError, match="its id, 'memo', is also that of"):
        Catalogue.load(tmp_path)
    assert Catalogue.load(first, second)["memo"].label == "Later"


def test_a_stray_file_in_a_folder_is_not_passed_over(write, tmp_path):
    write("memo.json", MEMO)
    write("slip.json", {"propertys": {}})
    with pytest.raises(SchemaError, match=r"slip\.json: a document type must be an object"):
        Catalogue.load(tmp_path)


@pytest.mark.parametrize("name", ["", "absent", "a\0b"], ids=ascii)
def test_a_path_with_no_schemas_is_refused(tmp_path, name):
    with pytest.raises(SchemaError, match="neither a schema file nor a folder"):
        Catalogue.load(tmp_path / name)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (MEMO, "needs an id"),
        ({"properties": MEMO["properties"]}, "needs an id"),
        ({1: MEMO}, "must be a name"),
        ([MEMO], "not a list"),
        (dict, "not the class dict"),
        ("", "neither a schema file"),
    ],
)
def test_something_else_is_no_source(source, cause):
    with pytest.raises(SchemaError, match=cause):
        Catalogue.load(source)
