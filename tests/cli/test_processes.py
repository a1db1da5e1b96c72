"""A write that fails, and a batch that is killed."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conversation.kit import first
from typewriter import TypewriterError
from typewriter.cli import batch
from typewriter.cli.output_files import write_whole

pytestmark = pytest.mark.skipif(os.name != "posix", reason="They need POSIX limits, links and signals.")

ROOT = Path(__file__).parents[2]
ON_A_FULL_DISK = """
import resource, typewriter.cli
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
typewriter.cli.main()
"""


@pytest.mark.parametrize("command", [["chat", "--resume"], ["Quotation for Orla", "--html"]])
def test_a_failed_write_leaves_the_file_that_was_there(tmp_path, command):
    file, good = tmp_path / "draft.json", first("one_row").to_json()
    file.write_text(good, "utf-8")
    arguments = [sys.executable, "-B", "-c", ON_A_FULL_DISK, *command, file]
    done = subprocess.run(arguments, input=f"/save {file}", capture_output=True, text=True, cwd=ROOT)
    assert (done.returncode, f"{file} was not written" in done.stderr) == (2, True)
    assert (file.read_text("utf-8"), list(tmp_path.iterdir())) == (good, [file])


def test_a_write_goes_through_a_link_and_keeps_the_files_mode(tmp_path):
    file, link = tmp_path / "draft.json", tmp_path / "latest.json"
    file.touch(0o600)
    link.symlink_to(file)
    write_whole(link, "đồng")
    assert (link.is_symlink(), file.read_text("utf-8"), file.stat().st_mode & 0o777) == (True, "đồng", 0o600)


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write_whole(pipe, "draft")
        assert (reader.read(), pipe.is_fifo()) == ("draft", True)


@pytest.mark.parametrize("name", ["absent/draft.json", "."])
def test_a_path_that_cannot_be_written_is_named(tmp_path, name):
    with pytest.raises(TypewriterError, match=f"{tmp_path.name}.* was not written"):
        write_whole(tmp_path / name, "draft")


@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_the_workers_end_with_a_batch_that_is_killed(tmp_path, name):
    (tmp_path / "requests.txt").write_text("Payment request to Orla for 900 USD\n" * 20_000)
    arguments = [sys.executable, "-m", "typewriter", "batch", tmp_path / "requests.txt", "--jobs=2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(arguments, **pipes, cwd=ROOT, start_new_session=True) as running:
        assert running.stdout.readline()
        running.send_signal(signal.Signals[name])
        try:
            running.communicate(timeout=60)  # The pipes stay open while any worker lives.
        except subprocess.TimeoutExpired:
            os.killpg(running.pid, signal.SIGKILL)
            raise
    assert running.returncode == -signal.Signals[name]


@pytest.mark.parametrize(("platform", "started"), [("win32", 61), ("linux", 64)])
def test_windows_is_asked_for_no_more_workers_than_it_takes(monkeypatch, platform, started):
    monkeypatch.setattr(batch, "ProcessPoolExecutor", lambda workers, *_: workers)
    monkeypatch.setattr(sys, "platform", platform)
    assert batch._pool(64) == started
