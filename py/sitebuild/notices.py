"""The page of licences for everything that the site ships."""

import json
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from pathlib import Path

from sitebuild.paths import HERE, NODE_MODULES, ROOT
from sitebuild.shell import BuildError

_LICENCES = HERE / "licences"


@dataclass(frozen=True)
class Notice:
    name: str
    text: str
    source: str = ""


def notices_page(npm_packages: Iterable[str]) -> str:
    """Ours, then those that licences/index.toml lists, then those of the npm packages that were bundled."""
    index = tomllib.loads(_read(_LICENCES / "index.toml"))
    notices = [Notice("Crownhead", _read(ROOT / "LICENSE"))]
    notices += [Notice(part["name"], _read(_LICENCES / f"{key}.txt"), part["source"]) for key, part in index.items()]
    notices += [_npm_notice(package) for package in sorted(npm_packages) if package not in index]
    return _read(HERE / "web/notices.html").replace("<!--notices-->", "\n".join(map(_section, notices)))


def _npm_notice(package: str) -> Notice:
    folder = NODE_MODULES / package
    texts = [_read(path) for path in sorted(folder.iterdir()) if path.name.upper().startswith(("LICEN", "NOTICE"))]
    if not texts:
        raise BuildError(f"The npm package {package} has no licence file. Add its text to py/sitebuild/licences.")
    version = json.loads(_read(folder / "package.json"))["version"]
    return Notice(f"{package} {version}", "\n".join(texts), f"https://www.npmjs.com/package/{package}")


def _section(notice: Notice) -> str:
    source = escape(notice.source)
    link = source and f'<p>Source: <a href="{source}">{source}</a></p>'
    return f"<details><summary>{escape(notice.name)}</summary>{link}<pre>{escape(notice.text)}</pre></details>"


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
