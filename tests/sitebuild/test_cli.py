import subprocess
import sys

import pytest

from sitebuild.paths import ROOT


def complaint(path):
    done = subprocess.run([sys.executable, ROOT / "build.py"], env={"PATH": str(path)}, capture_output=True, text=True)
    assert done.returncode == 1
    return done.stderr


def test_a_missing_node_gets_one_line(tmp_path):
    assert complaint(tmp_path) == "Crownhead needs Node.js 20 or newer to build, and `node` is not on PATH.\n"


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
def test_an_old_node_gets_one_line(tmp_path):
    (tmp_path / "node").write_text("#!/bin/sh\necho v18.19.0\n")
    (tmp_path / "node").chmod(0o755)
    assert complaint(tmp_path) == "Crownhead needs Node.js 20 or newer to build, and this is v18.19.0.\n"
