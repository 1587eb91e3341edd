import socket
import subprocess
import urllib.error
import urllib.request
from contextlib import contextmanager

import pytest

from crownhead.cli.serve import port_number
from sitebuild.builds import python_command
from sitebuild.cache import write_files


@pytest.fixture
def command(tmp_path):
    write_files(tmp_path, {"site/index.html": b"the page", "site/assets/a.wasm": b"\0asm", "private.txt": b"no"})

    def command(*arguments, before="pass", site=tmp_path / "site"):
        code = f"from crownhead.cli import main, serve; {before}; main.main(main.Path({str(site)!r}))"
        return [*python_command("native", code), "--no-browser", *arguments]

    return command


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


@contextmanager
def serving(command):
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().split()[3], process
        finally:
            process.terminate()


def test_it_serves_the_site_on_loopback_and_nothing_else(command):
    with serving(command("--port", "0")) as (address, _):
        assert address.startswith("http://127.0.0.1:")
        assert urllib.request.urlopen(address).read() == b"the page"
        assert urllib.request.urlopen(f"{address}assets/a.wasm").headers["Content-Type"] == "application/wasm"
        for path in ("assets/", "../private.txt"):
            with pytest.raises(urllib.error.HTTPError, match="404"):
                urllib.request.urlopen(address + path)


def test_a_busy_usual_port_gives_way_to_a_free_one(command, busy_port):
    with serving(command(before=f"serve.USUAL_PORT = {busy_port}")) as (address, process):
        assert urllib.request.urlopen(address).read() == b"the page"
        assert f"Port {busy_port} is in use" in process.stderr.readline()


def test_mistakes_get_a_clear_line(command, busy_port, tmp_path):
    mistakes = {
        f"Cannot listen on port {busy_port}": command("--port", str(busy_port)),
        "'65536' is not a port number": command("--port", "65536"),
        "'many' is not a port number": command("--port", "many"),
        "has no site in it": command(site=tmp_path),
    }
    for complaint, line in mistakes.items():
        done = subprocess.run(line, capture_output=True, text=True, timeout=60)
        assert done.returncode != 0
        assert complaint in done.stderr
        assert "Traceback" not in done.stderr


def test_the_last_port_is_a_port():
    assert port_number("65535") == 65535
