import pytest

from typewriter.cli import main


@pytest.fixture
def types(capsys):
    """The exit code, and the first word of each line printed."""

    def types(*arguments):
        with pytest.raises(SystemExit) as exit_:
            main(["types", *map(str, arguments)])
        lines = capsys.readouterr().out.splitlines()
        return exit_.value.code, [line.split()[0] for line in lines if line.strip()]

    return types


@pytest.mark.parametrize("wanted", ["phiếu nhập kho", "PHIEU NHAP", "goods-receipt", "goods rec"])
def test_a_search_minds_neither_case_nor_diacritics(types, wanted):
    assert "goods_receipt_note" in types(wanted)[1]


def test_a_word_is_not_found_inside_another(types):
    assert "vat_return" in types("vat")[1]
    assert types("oice") == types("???") == (1, [])


def test_types_called_so_come_before_those_described_so(types, write, tmp_path):
    fields = {"properties": {"a": {"type": "string"}}}
    write("a.json", {**fields, "description": "Counts the zebras."})
    write("b.json", {**fields, "title": "Zebra count"})
    write("zebra_tally.json", fields)
    assert types("zebra", "--schemas", tmp_path)[1][-3:] == ["zebra_tally", "b", "a"]


def test_an_id_shows_every_field_and_column(types):
    assert {"supplier", "lines", "unit_price", "approved_by"} <= set(types("purchase_order")[1])
