"""Bundling scripts and styles with esbuild."""

import json
import re
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from sitebuild.cache import Files, read_files
from sitebuild.shell import run
from sitebuild.tools import node_tool

# The oldest browsers that run Pyodide.
_BROWSERS = "chrome112,firefox114,safari16.4"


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
        report = Path(scratch, "report.json")
        values = {"process.env.NODE_ENV": "production", **(constants or {})}
        run(
            f"Bundling {entry.name}",
            *(node_tool("esbuild"), entry, "--bundle", "--minify", "--legal-comments=none", f"--target={_BROWSERS}"),
            f"--format={'iife' if classic else 'esm'}",
            f"--loader:.svg={'text' if entry.suffix == '.js' else 'dataurl'}",
            # Every browser takes the .woff2, so a font's older format is left out.
            *("--loader:.woff2=file", "--loader:.woff=empty", "--asset-names=[name]-[hash]"),
            *("--external:node:*", "--external:ws"),  # Pyodide's loader imports these under Node alone.
            *(f"--define:{name}={json.dumps(value)}" for name, value in values.items()),
            *(f"--outfile={output}", f"--metafile={report}"),
        )
        files = read_files(output.parent)
        inputs = "\n".join(json.loads(report.read_bytes())["inputs"])
    packages = frozenset(re.findall(r"node_modules/((?:@[^/]+/)?[^/]+)/", inputs))
    return Bundle(files.pop(output.name), files, packages)
