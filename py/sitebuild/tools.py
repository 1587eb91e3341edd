"""Installing the pinned tools into the checkout. This runs before they exist, so it uses the standard library alone."""

import importlib.util
import shutil
import sys
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sitebuild.cache import cached, digest, locked
from sitebuild.paths import NODE_MODULES, ROOT, TOOLS, WORK
from sitebuild.shell import BuildError, run, say

OLDEST_NODE = 20
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
PIP = ("-m", "pip", "--disable-pip-version-check", "--quiet")


def pyproject() -> dict[str, Any]:
    return tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def python_in(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def program(name: str) -> str:
    """The path of `node` or `npm`."""
    if found := shutil.which(name):
        return found
    raise BuildError(f"Crownhead needs Node.js {OLDEST_NODE} or newer to build, and `{name}` is not on PATH.")


def install_python_tools(*groups: str) -> None:
    """Bring .tools up to date with these dependency groups of pyproject.toml."""
    with locked(WORK / "tools.lock"):
        if not python_in(TOOLS).exists():
            if not importlib.util.find_spec("ensurepip"):
                raise BuildError("Crownhead needs Python's venv module (on Debian: apt install python3-venv).")
            run("Creating .tools", sys.executable, "-m", "venv", "--clear", TOOLS)
        for group in groups:
            pins = pyproject()["dependency-groups"][group]
            stamp = TOOLS / f"{group}.stamp"
            if not _is_stamped(stamp, digest(*pins)):
                say(f"Installing Python tools ({group}) into .tools")
                run("Installing Python tools", python_in(TOOLS), *PIP, "install", *pins)
                stamp.write_text(digest(*pins))


def install_node_tools() -> None:
    """Bring node_modules up to date with package-lock.json."""
    version = run("Asking Node.js for its version", program("node"), "--version").strip()
    if int(version.lstrip("v").split(".")[0]) < OLDEST_NODE:
        raise BuildError(f"Crownhead needs Node.js {OLDEST_NODE} or newer to build, and this is {version}.")
    key = digest((ROOT / "package-lock.json").read_bytes())
    stamp = NODE_MODULES / ".stamp"
    with locked(WORK / "tools.lock"):
        if not _is_stamped(stamp, key):
            say("Installing JavaScript tools into node_modules")
            run("Installing JavaScript tools", program("npm"), "ci", "--include=dev", "--ignore-scripts")
            stamp.write_text(key)


def _is_stamped(stamp: Path, key: str) -> bool:
    return stamp.exists() and stamp.read_text() == key


def node_tool(name: str) -> str:
    """The path of a command that an npm package provides."""
    if found := shutil.which(name, path=NODE_MODULES / ".bin"):
        return found
    raise BuildError(f"node_modules has no `{name}`. Delete node_modules and build again.")


def install_peers(pypi: Sequence[str] = (), npm: Sequence[str] = ()) -> Path:
    """A folder with other people's programs, at pinned versions, for benchmarks and matches.

    Put the folder on PYTHONPATH for the `pypi` packages. The `npm` packages are in its node_modules.
    """

    def install(folder: Path) -> None:
        say(f"Installing {', '.join([*pypi, *npm])}")
        if pypi:
            run("Installing peers", python_in(TOOLS), *PIP, "install", "--target", folder, *pypi)
        if npm:
            run("Installing peers", program("npm"), "install", "--ignore-scripts", "--prefix", folder, *npm)

    return cached("peers", digest(sys.implementation.cache_tag, *pypi, *npm), install)


def chromium() -> str | None:
    """The Chromium on PATH, or None to let Playwright use its own."""
    return next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)


def install_chromium() -> None:
    """Make sure that there is a Chromium: the one on PATH, else Playwright's, else Debian's package."""
    if chromium():
        return
    say("No Chromium on PATH: looking for one to install")
    try:
        run("Installing Chromium", python_in(TOOLS), "-m", "playwright", "install", "--only-shell", "chromium")
    except BuildError:
        try:
            run("Updating the package lists", "apt-get", "update")
            run(
                "Installing Chromium", "apt-get", "install", "-y", "chromium", env={"DEBIAN_FRONTEND": "noninteractive"}
            )
        except (BuildError, FileNotFoundError):
            raise BuildError("Crownhead's tests need Chromium on PATH (on Debian: apt install chromium).") from None
