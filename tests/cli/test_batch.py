import json
import subprocess
import sys

import pytest

from typewriter import Draft, draft

TEXTS = ["Payment request to Orla for 900 USD", "Lập phiếu chi cho chị Lan 200.000 đồng", "Approve\u2028it"]


@pytest.fixture
def batch(run, tmp_path, today):
    def batch(content, *options, name="requests.txt"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        code, out, err = run("batch", tmp_path / name, "--today", today, *options)
        return code, [Draft.from_json(line) for line in out.splitlines()], err

    return batch


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_usual_encoding_and_line_end_gives_the_same_drafts(batch, today, encoding, line_end):
    code, drafts, err = batch(f"{line_end} {line_end}".join(["", *TEXTS]).encode(encoding))
    assert (code, drafts) == (0, [draft(text, today=today) for text in TEXTS])
    assert "3/3" in err
    assert "2 drafted, 1 declined" in err


@pytest.mark.parametrize("name", ["requests.jsonl", "requests.txt"])
def test_a_json_lines_options_outrank_the_commands(batch, today, name):
    own = {"doc_type": "advance_request", "locale": "vi_VN", "today": "2026-01-02", "context": ["earlier"]}
    lines = [{"text": TEXTS[0], "id": 7, **own}, {"text": TEXTS[0], "locale": None}, TEXTS[0]]
    _, drafts, err = batch("\n".join(map(json.dumps, lines)), "--locale", "en_GB", name=name)
    assert drafts == [draft(TEXTS[0], **own), *[draft(TEXTS[0], locale="en_GB", today=today)] * 2]
    assert "Keys that were not used: id." in err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"text": "cut', "not JSON"),
        (b'{"request": "x"}', 'a string under "text"'),
        (b"[1, 2]", 'a string under "text"'),
        (b'{"text": "caf\xe9"}', "not UTF-8"),
        (b'{"text": "x", "doc_type": "treasure\\u001b[2J"}', "treasure"),
        (b'{"text": "x", "today": "03/04/2026"}', "YYYY-MM-DD"),
        (b'{"text": "x", "context": [7]}', "context[0]"),
        (b'{"text": "x", "locale": 7}', "7"),
    ],
)
def test_a_bad_line_is_a_failed_draft_in_its_place(batch, line, cause):
    good = json.dumps(TEXTS[0]).encode()
    code, drafts, err = batch(b"\n".join([good, b"", line, good]), name="requests.jsonl")
    assert (code, [d.status for d in drafts]) == (1, ["drafted", "failed", "drafted"])
    assert cause in drafts[1].message
    assert f"Line 3: {drafts[1].message}" in err
    assert "\x1b" not in err


def test_an_empty_file_gives_no_drafts_and_says_so(batch):
    code, drafts, err = batch("\n")
    assert (code, drafts, "0 requests" in err) == (0, [], True)


@pytest.mark.parametrize("option", [("--type", "treasure_map"), ("--locale", "xx_QQ"), ("--model", "gpt")])
def test_a_bad_option_stops_the_run_before_any_draft(batch, option):
    code, drafts, err = batch(TEXTS[0], *option)
    assert (code, drafts, option[1] in err) == (2, [], True)


def test_a_missing_file_is_named(run):
    code, out, err = run("batch", "no-such-file.txt")
    assert (code, out, "no-such-file.txt" in err) == (2, "", True)


def test_several_processes_give_the_same_drafts_in_order(tmp_path, today):
    texts = [f"Payment request to Orla for {amount} USD" for amount in range(100, 200)]
    (tmp_path / "requests.txt").write_text("\n".join(texts))
    arguments = ["batch", tmp_path / "requests.txt", "--jobs=2", f"--today={today}"]
    done = subprocess.run([sys.executable, "-m", "typewriter", *arguments], capture_output=True, check=True)
    assert list(map(Draft.from_json, done.stdout.splitlines())) == [
        draft(text, today=today) for text in texts
    ]
