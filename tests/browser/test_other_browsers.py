"""The smoke test in Firefox and WebKit, where they are installed. `.ci/run` installs Debian's."""

import os
import shutil
import signal
import subprocess
import threading
from pathlib import Path

import pytest

PAGE = b'<!doctype html><iframe width="900" height="700"></iframe><script src="smoke.js"></script>'


class Reports(dict):
    """A site's files, which hears the page ask for "result/…"."""

    def __init__(self, files):
        super().__init__(files)
        self.result = None
        self.heard = threading.Event()

    def __contains__(self, name):
        if name.startswith("result/"):
            self.result = name.removeprefix("result/")
            self.heard.set()
        return super().__contains__(name)


def firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    return program and [program, "--headless", "--no-remote", "--profile", profile]


def webkit(_):
    program = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    return program and shutil.which("xvfb-run") and ["xvfb-run", "--auto-servernum", program]


@pytest.mark.parametrize("command_for", [firefox, webkit])
def test_load_move_reply_and_reload(site, tmp_path, command_for):
    if not (command := command_for(tmp_path)):
        pytest.skip(f"{command_for.__name__} is not installed")
    script = Path(__file__).with_name("smoke.js").read_bytes()
    site.files = reports = Reports({**site.files, "smoke.html": PAGE, "smoke.js": script})
    environment = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    browser = subprocess.Popen(
        [*command, f"{site.url}smoke.html"], env={**environment, "HOME": str(tmp_path)}, start_new_session=True
    )
    try:
        reports.heard.wait(240)
    finally:
        os.killpg(browser.pid, signal.SIGTERM)
        browser.wait()
    assert str(reports.result).startswith("passed 11-15,")
