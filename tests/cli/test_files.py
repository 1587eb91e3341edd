"""What every command promises of its files, pipes, signals and workers."""

import os
import pty
import signal
import subprocess
import termios
import time
from contextlib import suppress
from multiprocessing.context import SpawnProcess
from pathlib import Path

import pytest

from command import SHOT, command_line
from crownhead.cli.status import CommandError
from crownhead.cli.workers import Workers

SMALL_PARTS = "parts.PART = 2000"


@pytest.mark.parametrize("command", ["convert", "review", "puzzles"])
@pytest.mark.parametrize("output", ["in.pdn", "folder/../in.pdn", "soft", "hard"])
def test_the_input_is_never_the_output(crownhead, command, output):
    Path("in.pdn").write_text(SHOT)
    Path("folder").mkdir()
    Path("soft").symlink_to("in.pdn")
    Path("hard").hardlink_to("in.pdn")
    done = crownhead(command, "in.pdn", "-o", output)
    assert (done.status, "same file" in done.err, Path("in.pdn").read_text()) == (2, True, SHOT)


def test_nor_is_it_through_a_redirection(tmp_path):
    (file := tmp_path / "in.pdn").write_text(SHOT)
    with file.open() as reading, file.open("a") as adding:
        for arguments, streams in [
            (("diagram", "-", "-o", file), {"stdin": reading}),
            (("convert", file), {"stdout": adding}),
        ]:
            done = subprocess.run(command_line(*arguments), stderr=subprocess.PIPE, timeout=60, **streams)
            assert (done.returncode, b"same file" in done.stderr, file.read_text()) == (2, True, SHOT)


@pytest.mark.parametrize(
    ("name", "said"),
    [("missing", "Cannot read missing"), (".", "Cannot read ."), ("zip", "not a text file"), ("empty", "No games")],
)
def test_a_failure_leaves_the_old_output_and_nothing_else(crownhead, name, said):
    files = {"zip": b"PK\3\4\0\0", "empty": b"", "out": b"old"}
    for each, data in files.items():
        Path(each).write_bytes(data)
    done = crownhead("convert", name, "-o", "out")
    assert (done.status, said in done.err) == (2, True)
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == files


def test_a_file_that_is_not_pdn_does_not_stop_the_others(crownhead):
    Path("zip").write_bytes(b"PK\3\4\0\0")
    Path("in.pdn").write_text(SHOT)
    done = crownhead("convert", "zip", "in.pdn")
    assert (done.status, done.err[:9], done.out.count("Birch")) == (1, "zip: This", 1)


def test_an_output_keeps_its_link_and_its_permissions(crownhead):
    Path("real").touch(0o600)
    Path("link").symlink_to("real")
    assert crownhead("diagram", "start", "-o", "link") == (0, "", "")
    assert (Path("link").is_symlink(), Path("real").stat().st_mode & 0o777) == (True, 0o600)
    assert Path("real").read_text().startswith("<svg")
    assert "Cannot write no/such" in crownhead("diagram", "start", "-o", "no/such").err
    assert "Cannot write folder/" in crownhead("diagram", "start", "-o", "folder/").err
    assert "same file" in crownhead("diagram", "real", "-o", "link").err


@pytest.mark.parametrize(("command", "count"), [("convert", 300), ("review --language ru", 3), ("puzzles --json", 3)])
def test_two_cores_give_what_one_does(command, count):
    data = ((SHOT + '[Event "bad"] 1. 11-15 1-2 *\n') * count).encode("utf-16")
    one, two = (
        subprocess.run(
            command_line(*command.split(), "-", "-j", jobs, before=SMALL_PARTS),
            input=data,
            capture_output=True,
            timeout=120,
        )
        for jobs in (1, 2)
    )
    assert (one.returncode, len(one.stderr.splitlines()), b"Birch" in one.stdout) == (1, count, True)
    assert (two.returncode, two.stdout, two.stderr) == (1, one.stdout, one.stderr)


@pytest.fixture
def start(tmp_path):
    """Starts a long review in a process group of its own, as a shell does."""
    (tmp_path / "in.pdn").write_text(SHOT * 2000)
    started = []

    def start(*arguments, **streams):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
        in_front = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
        line = command_line("review", "in.pdn", "-j", 2, *arguments, before=in_front)
        started.append(subprocess.Popen(line, cwd=tmp_path, start_new_session=True, **streams))
        return started[-1]

    yield start
    for process in started:
        with process, suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def wait_for_output(process, folder):
    while not any(path.stat().st_size for path in folder.glob(".*")):
        assert process.poll() is None
        time.sleep(0.05)


def test_a_closed_pipe_ends_it_quietly(start):
    process = start()
    assert process.stdout.readline().startswith(b"[Black")
    process.stdout.close()
    assert (process.wait(60), process.stderr.read()) == (141, b"")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=lambda number: number.name)
def test_a_signal_ends_it_quietly_and_leaves_no_file(start, tmp_path, number):
    process = start("-o", "out.pdn")
    wait_for_output(process, tmp_path)
    os.killpg(process.pid, number)
    assert (process.communicate(timeout=60), process.returncode) == ((b"", b""), 128 + number)
    assert [path.name for path in tmp_path.iterdir()] == ["in.pdn"]


def test_ctrl_c_is_not_lost_while_a_worker_starts(monkeypatch):
    start = SpawnProcess.start
    monkeypatch.setattr(SpawnProcess, "start", lambda process: (os.kill(os.getpid(), signal.SIGINT), start(process)))
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # a test run in the background ignores it
    with pytest.raises(KeyboardInterrupt), Workers(1) as workers:
        workers.start(1)
    signal.signal(signal.SIGINT, handler)


def test_a_worker_that_dies_fails_the_command():
    with Workers(2) as workers, pytest.raises(CommandError, match="worker process was stopped"):
        list(workers.map(os._exit, [1, 1], ahead=1))


def test_a_terminal_shows_progress(start):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    start("-o", os.devnull, stderr=theirs)
    os.close(theirs)
    with os.fdopen(ours, "rb", 0) as terminal:
        shown = b""
        while b"%|" not in shown:
            shown += terminal.read(100)
    assert shown.split()[0].startswith(b"0%|")
