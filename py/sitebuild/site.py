"""Assembling the site. Every file that changes with a release has its hash in its name, under assets/."""

import base64
import hashlib
import json
import re
from pathlib import Path, PurePosixPath

from sitebuild import runtime
from sitebuild.builds import run_python
from sitebuild.bundler import bundle
from sitebuild.cache import Files, digest, mirror
from sitebuild.icons import icon_files
from sitebuild.notices import notices_page
from sitebuild.paths import DIST, HERE, PYODIDE, ROOT
from sitebuild.shell import BuildError
from sitebuild.wheels import browser_sources, wasm_wheel


class Site:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self.packages: set[str] = set()
        """The npm packages that ship."""

    def add_hashed(self, name: str, content: bytes, folder: str = "assets") -> str:
        path = PurePosixPath(name)
        url = f"{folder}/{path.stem}-{digest(content)[:10]}{path.suffix}"
        self.files[url] = content
        return url

    def add_download(
        self, name: str, content: bytes, media_type: str = "application/octet-stream", folder: str = "assets"
    ) -> dict[str, object]:
        """Add a file that the worker fetches, and describe it as the `Asset` of bundler.d.ts."""
        url = self.add_hashed(name, content, folder)
        return {"url": url, "type": media_type, "size": len(content), "integrity": _integrity(content)}

    def add_bundle(self, entry: str, **constants: object) -> str:
        bundled = bundle(ROOT / entry, constants)
        self.files |= {f"assets/{name}": content for name, content in bundled.files.items()}
        self.packages |= bundled.packages
        return self.add_hashed(entry, bundled.code)


def build_site() -> Path:
    return mirror(DIST, site_files())


def site_files() -> dict[str, bytes]:
    site = Site()
    sources = browser_sources()
    wheel = wasm_wheel(sources)
    worker = site.add_bundle("js/worker.js", RUNTIME=_add_runtime(site, sources, wheel))
    links = {"js/main.js": site.add_bundle("js/main.js", WORKER_URL=worker)}
    links["css/main.css"] = site.add_bundle("css/main.css")
    page = render_page((ROOT / "index.html").read_text(encoding="utf-8"), links, _fragments()).encode()

    site.files |= icon_files()
    site.files["manifest.webmanifest"] = (HERE / "web/manifest.webmanifest").read_bytes()
    # The notices name the service worker's libraries, and the service worker caches the notices.
    site.files["notices.html"] = notices_page(site.packages | bundle(ROOT / "js/service-worker.js").packages).encode()
    cached_page = site.add_hashed("page.html", page)
    files = [_precache_entry(url, content) for url, content in site.files.items() if not url.startswith("tables/")]
    service_worker = bundle(
        ROOT / "js/service-worker.js", {"PRECACHE": {"page": cached_page, "files": files}}, classic=True
    )
    return site.files | {"index.html": page, "service-worker.js": service_worker.code, wheel.name: wheel.read_bytes()}


def render_page(template: str, links: dict[str, str], fragments: dict[str, str]) -> str:
    """Point the page at the hashed files, and put each fragment in place of its `<!--name-->`."""
    replacements = {f'"{source}"': f'"{url}"' for source, url in links.items()}
    replacements |= {f"<!--{name}-->": html for name, html in fragments.items()}
    if missing := [marker for marker in replacements if marker not in template]:
        raise BuildError(f"index.html has no {', '.join(missing)}.")
    # One pass, so that a fragment's own text is never taken for a marker.
    return re.sub("|".join(map(re.escape, replacements)), lambda marker: replacements[marker[0]], template)


def _add_runtime(site: Site, sources: Files, wheel: Path) -> dict[str, object]:
    """Add Python and the library, and describe them as the `RUNTIME` of bundler.d.ts.

    Packed files are gzipped here, so they are small from any server. They end in .bin, so that none unzips them.
    """
    library = runtime.installed_library(wheel)
    return {
        "wasm": site.add_download("pyodide.wasm", (PYODIDE / "pyodide.asm.wasm").read_bytes(), "application/wasm"),
        "glue": site.add_download("pyodide.js", (PYODIDE / "pyodide.asm.mjs").read_bytes(), "text/javascript"),
        "stdlib": site.add_download("stdlib.bin", runtime.gzipped(runtime.trimmed_stdlib(sources))),
        "library": site.add_download("library.bin", runtime.gzipped(b"".join(library.core.values()))),
        "libraryFiles": [(path, len(content)) for path, content in library.core.items()],
        "tables": {
            path: site.add_download(f"{PurePosixPath(path).stem}.bin", runtime.gzipped(content), folder="tables")
            for path, content in sorted(library.tables.items(), key=lambda table: len(table[1]))
        },
        "lockFile": runtime.lock_file(),
    }


def _fragments() -> dict[str, str]:
    code = "import json; from crownhead.app.prerender import fragments; print(json.dumps(fragments()))"
    return dict(json.loads(run_python("interpreted", code)))


def _precache_entry(url: str, content: bytes) -> dict[str, str | None]:
    hashed = url.startswith("assets/")
    entry = {"url": url, "revision": None if hashed else digest(content)}
    # Some hosts add to the HTML that they serve or recompress pictures, which is no damage.
    return {**entry, "integrity": _integrity(content)} if hashed and not url.endswith(".html") else entry


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
