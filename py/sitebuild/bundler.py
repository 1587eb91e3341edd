"""Bundling scripts and styles with esbuild."""

import json
import re
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from sitebuild.cache import Files, read_files
from sitebuild.paths import HERE, ROOT
from sitebuild.shell import run
from sitebuild.tools import program


def oldest_browsers() -> dict[str, str]:
    """The version of each, from the browserslist in package.json."""
    queries = json.loads((ROOT / "package.json").read_bytes())["browserslist"]
    return dict(query.split(" >= ") for query in queries)


@dataclass(frozen=True)
class Bundle:
    code: bytes
    files: Files
    """The fonts and pictures that a style sheet refers to, which go beside it."""
    packages: frozenset[str]
    """The npm packages that went into it."""


def bundle(entry: Path, constants: Mapping[str, object] | None = None, *, classic: bool = False) -> Bundle:
    """Bundle a .js or .css file. `constants` are the globals that bundler.d.ts declares."""
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "out", f"bundle{entry.suffix}")
        values = {"process.env.NODE_ENV": "production", **(constants or {})}
        options = {
            "entryPoints": [str(entry)],
            "outfile": str(output),
            "bundle": True,
            "minify": True,
            "legalComments": "none",
            "target": [name + version for name, version in oldest_browsers().items()],
            "inject": [str(ROOT / "js/without-wasm-gc.js")] if entry == ROOT / "js/worker.js" else [],
            "format": "iife" if classic else "esm",
            # Every browser takes the .woff2, so a font's older format is left out.
            "loader": {".woff2": "file", ".woff": "empty"}
            | ({".svg": "text", ".css": "text"} if entry.suffix == ".js" else {".svg": "dataurl"}),
            "assetNames": "[name]-[hash]",
            "external": ["node:*", "ws"],  # Pyodide's loader imports these under Node alone.
            "define": {name: json.dumps(value) for name, value in values.items()},
        }
        # The constants are longer than a command line may be on Windows.
        inputs = run(f"Bundling {entry.name}", program("node"), HERE / "run-esbuild.js", stdin=json.dumps(options))
        files = read_files(output.parent)
    packages = frozenset(re.findall(r"node_modules/((?:@[^/]+/)?[^/]+)/", inputs))
    return Bundle(files.pop(output.name), files, packages)
