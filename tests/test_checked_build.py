import subprocess
import sys

from sitebuild.paths import ROOT


def test_property_tests_pass_with_bounds_checks_on():
    command = [sys.executable, "-P", "-m", "pytest", "--build=checked", "-m", "property", "-q", "-x"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
