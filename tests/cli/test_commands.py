import json
import os
import subprocess
import sys

import pytest

from typewriter import Catalogue, Draft, draft, preview

ORDER = "Purchase order to Orla Timber for 1,200 metres of oak strip at 42,000 VND, 30% deposit"


@pytest.fixture
def memo(tmp_path):
    fields = {
        "title": {"type": "string", "title": "[red]Title :smile:"},
        "venue": {"type": "object", "properties": {"city": {"type": "string"}}},
    }
    (tmp_path / "memo.json").write_text(json.dumps({"type": "object", "properties": fields}))
    return str(tmp_path / "memo.json")


def test_a_sentence_is_printed_as_tables(run):
    code, out, err = run(ORDER)
    assert (code, err) == (0, "")
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert {"Supplier Orla Timber", "1 oak strip 1200 metres 42000"} <= set(lines)
    assert "30%" in out
    assert "Coverage" in out


def test_what_needs_a_person_is_listed_with_its_suggestion(run):
    _, out, _ = run("Payment request to Orla Timber for 500k")
    for expected in ("“500k” (unread)", "Needs a person", "Suggested: 500", "Required, and still empty"):
        assert expected in out


def test_the_working_and_the_unplaced_figures_are_listed(run):
    _, out, _ = run("Payment request to Orla Timber for $8,000. The crane was $300")
    asked, _, unplaced = " ".join(out.split()).partition("Figures that drafting did not place")
    assert "8,300 ($8,000 + $300)" in asked
    assert unplaced.endswith(" $300")


@pytest.mark.parametrize("command", [[], ["draft"]])
def test_json_is_the_whole_output_and_every_option_arrives(run, command, today):
    options = ["--locale=en-GB", f"--today={today}", "--context=one", "--context=two", "--type=quotation"]
    code, out, err = run(*command, "--json", ORDER, *options)
    assert (code, err, out.count("\n")) == (0, "", 1)
    expected = draft(ORDER, locale="en_GB", today=today, context=["one", "two"], doc_type="quotation")
    assert Draft.from_json(out) == expected


@pytest.mark.parametrize("request_text", [ORDER, "Approve it"])
def test_html_is_the_drafts_preview_and_leaves_the_output_alone(run, tmp_path, today, request_text):
    code, out, _ = run(request_text, "--json", "--today", today, "--html", tmp_path / "draft.html")
    assert code == 0
    assert (tmp_path / "draft.html").read_text("utf-8") == preview(Draft.from_json(out)).html


def test_a_sentence_may_open_with_a_dash_or_come_unquoted(run):
    assert json.loads(run("- 12 hinges", "--json")[1])["text"] == "- 12 hinges"
    assert json.loads(run("--json", *ORDER.split())[1])["text"] == ORDER


def test_escapes_and_markup_stay_text(run, memo, monkeypatch):
    from typewriter.models import Builtin, Extraction

    title = "[bold]Orla[/nope] \x1b[2J \u202e"
    answer = Extraction(payload={"title": f"{title} Ltd", "venue": {"city": "Hue"}, "\x1b[1m[/]": "Hue"})
    monkeypatch.setattr(Builtin, "extract", lambda self, task: answer)
    code, out, _ = run(f"Memo in Hue: {title} Ltd", "--schemas", memo, "--type", "memo")
    assert code == 0
    assert r"[bold]Orla[/nope] \x1b[2J \u202e" in out
    assert "[red]Title :smile:" in out
    assert "Venue: City" in out
    assert "Dropped" in out
    assert not {"\x1b", "\u202e"} & set(out)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ([ORDER, "--locale", "xx_QQ"], "xx_QQ"),
        ([ORDER, "--type", "treasure\x1b[2J"], "treasure"),
        ([ORDER, "--today", "soon"], "soon"),
        ([ORDER, "--schemas", "no-such-folder"], "no-such-folder"),
        ([ORDER, "--model", "gpt"], "gpt"),
        ([ORDER, "--jsno"], "--jsno"),
        (["x" * 50_001], "50,000"),
        (["--json"], "SENTENCE"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_named_on_standard_error(run, arguments, named):
    code, out, err = run(*arguments)
    assert (code, out) == (2, "")
    assert named in err
    assert "\x1b" not in err


def test_types_lists_searches_and_shows(run, memo):
    assert set(Catalogue.builtin()) <= set(run("types")[1].split())
    found = run("types", "phieu", "nhap", "kho")[1]
    assert "goods_receipt_note" in found
    assert "leave_request" not in found
    shown = run("types", "purchase_order")[1]
    assert all(word in shown for word in ("unit_price", "money", "required", "human-only"))
    assert "city" in run("types", "memo", "--schemas", memo)[1]
    assert run("types", "zzzz")[0] == 1


def test_python_dash_m_writes_utf8_whatever_the_terminal():
    done = subprocess.run(
        [sys.executable, "-m", "typewriter", "Lập phiếu chi cho chị Lan 200.000 đồng \udcff"],
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
        check=True,
    )
    assert "Đã soạn nháp phiếu chi" in done.stdout.decode()
