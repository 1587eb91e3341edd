"""The hooks through which pip builds Crownhead (PEP 517)."""

import os
import subprocess
import sys
from pathlib import Path

from sitebuild.paths import ROOT
from sitebuild.shell import run
from sitebuild.tools import pyproject


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    # pip hides every installed package through PYTHONPATH, which would hide those in .tools as well.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    command = [sys.executable, str(ROOT / "build.py"), "wheel", wheel_directory]
    done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(done.returncode)  # build.py has said why.
    return Path(done.stdout.strip()).name


def get_requires_for_build_sdist(config_settings: object = None) -> list[str]:
    return [pin for pin in pyproject()["dependency-groups"]["build"] if pin.startswith("pyproject-metadata")]


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    """The last commit, with the same metadata as the wheel."""
    from pyproject_metadata import StandardMetadata

    project = StandardMetadata.from_pyproject(pyproject(), ROOT)
    name, info = f"{project.name}-{project.version}", project.as_rfc822()
    archive = Path(sdist_directory, f"{name}.tar.gz").resolve()
    options = (f"--prefix={name}/", f"--add-virtual-file={name}/PKG-INFO:{info}", f"--output={archive}")
    run("Archiving the source", "git", "archive", *options, "HEAD")
    return archive.name
