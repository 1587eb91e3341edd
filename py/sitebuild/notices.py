"""The page of licences for everything that the site ships."""

import json
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from pathlib import Path

from sitebuild.paths import HERE, NODE_MODULES, ROOT
from sitebuild.shell import BuildError
from sitebuild.tools import pyproject

_LICENCES = HERE / "licences"


@dataclass(frozen=True)
class Notice:
    name: str
    licence: str  # in SPDX
    text: str
    source: str = ""


def notices_page(npm_packages: Iterable[str]) -> str:
    """Ours, then those that licences/index.toml lists, then those of the npm packages that were bundled.

    The wheel holds the site, so its metadata must name every licence here.
    """
    index = tomllib.loads(_read(_LICENCES / "index.toml"))
    notices = [Notice("Crownhead", "MIT", _read(ROOT / "LICENSE"))]
    notices += [
        Notice(part["name"], part["licence"], _read(_LICENCES / f"{key}.txt"), part["source"])
        for key, part in index.items()
    ]
    notices += [_npm_notice(package) for package in sorted(npm_packages) if package not in index]
    declared = pyproject()["project"]["license"].split(" AND ")
    for notice in notices:
        if missing := [name for name in notice.licence.split(" AND ") if name not in declared]:
            raise BuildError(f"{notice.name} is under {missing[0]}. Add that to `license` in pyproject.toml.")
    return _read(HERE / "web/notices.html").replace("<!--notices-->", "\n".join(map(_section, notices)))


def _npm_notice(package: str) -> Notice:
    folder = NODE_MODULES / package
    texts = [_read(path) for path in sorted(folder.iterdir()) if path.name.upper().startswith(("LICEN", "NOTICE"))]
    if not texts:
        raise BuildError(f"The npm package {package} has no licence file. Add its text to py/sitebuild/licences.")
    about, source = json.loads(_read(folder / "package.json")), f"https://www.npmjs.com/package/{package}"
    return Notice(f"{package} {about['version']}", about["license"], "\n".join(texts), source)


def _section(notice: Notice) -> str:
    source = escape(notice.source)
    link = source and f'<p>Source: <a href="{source}">{source}</a></p>'
    return f"<details><summary>{escape(notice.name)}</summary>{link}<pre>{escape(notice.text)}</pre></details>"


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
