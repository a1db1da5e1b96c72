import io

import pytest

from tests.conversation.kit import first
from typewriter import Draft
from typewriter.cli import main


@pytest.fixture
def chat(capsys, monkeypatch, tmp_path):
    """Goes on from the one-row order, and gives the exit code, standard output and standard error."""

    def run(*lines, options=("--json", "--resume", "start.json")):
        monkeypatch.chdir(tmp_path)
        (tmp_path / "start.json").write_text(first("one_row").to_json(), "utf-8")
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode()), "ascii"))
        with pytest.raises(SystemExit) as exit_:
            main(["chat", *options])
        return exit_.value.code, *capsys.readouterr()

    return run


def drafts_in(printed):
    return [Draft.from_json(line) for line in printed.splitlines()]


def test_follow_ups_edits_undoing_and_saving(chat, tmp_path):
    lines = (
        "đổi thành 600 mét",
        "",
        "/set supplier Hale & Sons",
        "/clear /vat_pct",
        "/undo",
        "/save out.json",
        "/quit",
        "no VAT",
    )
    code, printed, _ = chat(*lines)
    drafts = drafts_in(printed)
    assert (code, [draft.payload.get("vat_pct") for draft in drafts]) == (0, [10, 10, None, 10])
    assert (drafts[-1].payload["supplier"], drafts[-1].payload["lines"][0]["quantity"]) == (
        "Hale & Sons",
        600,
    )
    assert Draft.from_json((tmp_path / "out.json").read_bytes()) == drafts[-1]


def test_a_first_request_takes_the_defaults(chat):
    options = "--json", "--type", "payment_request", "--default", "requested_by=Ida"
    _, printed, _ = chat("$900", "/new", "$50", options=options)
    assert [(draft.turn, draft.payload["requested_by"]) for draft in drafts_in(printed)] == [(1, "Ida")] * 2


def test_a_bad_line_is_told_and_the_conversation_goes_on(chat):
    code, printed, complaints = chat("/set colour red", "/what", "no deposit")
    assert (code, "deposit_pct" in drafts_in(printed)[0].payload) == (2, False)
    assert "'colour' is not a field" in complaints
    assert "/undo" in complaints


def test_a_follow_up_stays_text_on_the_terminal(chat):
    _, printed, _ = chat("note: [bold]ring\x1b[2J first", options=("--resume", "start.json"))
    assert ("Set note to" in printed, "\x1b" in printed) == (True, False)


@pytest.mark.parametrize("options", [("--default", "currency"), ("--resume", "absent.json")])
def test_a_bad_option_stops_it(chat, options):
    assert chat("hello", options=options)[:2] == (2, "")
