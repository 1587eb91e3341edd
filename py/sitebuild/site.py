"""Assembling the site. Every file that changes with a release has its hash in its name, and lies in a folder."""

import base64
import hashlib
import json
import os
import re
from collections import Counter
from html import escape
from math import ceil
from pathlib import Path, PurePosixPath
from typing import Any

from sitebuild import runtime
from sitebuild.builds import run_python
from sitebuild.bundler import bundle
from sitebuild.cache import Files, digest, mirror
from sitebuild.downloads import COURSE, SCREENS
from sitebuild.icons import icon_files
from sitebuild.interpreter import Interpreter, interpreter_for
from sitebuild.notices import notices_page
from sitebuild.paths import DIST, HERE, ROOT, SOURCE
from sitebuild.shell import BuildError
from sitebuild.wheels import browser_sources, wasm_wheel

_ON_DEMAND = ("packs/", "languages/")
_BYTES = "application/octet-stream"


def build_site() -> Path:
    return mirror(DIST, site_files())


def site_files() -> dict[str, bytes]:
    sources = browser_sources()
    wheel = wasm_wheel(sources)
    site = Site()
    prerendered = _prerendered()
    languages = site.add_languages(prerendered["languages"])
    library = runtime.installed_library(sources, wheel)
    worker = site.add_worker(library, interpreter_for(_compiled_modules(library)), prerendered["weights"])
    large: Counter[str] = Counter()
    for name, files in library.later.items():
        if "/tables/" in name:
            large[name.partition("/")[0]] += sum(map(len, files.values()))
    megabytes = {pack: ceil(size / 1e6) for pack, size in large.items()}
    far = site.add_optional("js/far/carrier.js")
    links = {
        "js/main.js": site.add_bundle(
            "js/main.js", LANGUAGES=languages, WORKER_URL=worker, FAR_URL=far, LARGE_TABLE_MEGABYTES=megabytes
        ),
        "css/main.css": site.add_bundle("css/main.css"),
    }
    # The guide's diagrams need the pieces even where there is no script.
    fragments = prerendered["fragments"] | {"artwork": (ROOT / "css/board/artwork.svg").read_text(encoding="utf-8")}
    page = render_page((ROOT / "index.html").read_text(encoding="utf-8"), links, fragments)
    # Messaging apps want the whole address of a link's picture, which only the host knows.
    if address := os.environ.get("CROWNHEAD_SITE_URL"):
        page = page.replace('content="icon-512.png"', f'content="{escape(address.rstrip("/"))}/icon-512.png"', 1)
    early = site.add_bundle("js/early.js", LANGUAGES=languages, WORKER_URL=worker)
    page = page.replace("</head>", f'<script async type="module" src="{early}"></script></head>', 1)
    site.add_embed(worker, links["css/main.css"], languages)
    return {
        **site.finish(page),
        "draughts-board.js": bundle(ROOT / "js/board/board.js").code,
        # It is not cached, so that a host can edit it.
        "relays.json": (HERE / "web/relays.json").read_bytes(),
        wheel.name: wheel.read_bytes(),
    }


def _compiled_modules(library: runtime.Library) -> list[bytes]:
    return [files[path] for files in (library.core, *library.later.values()) for path in files if path.endswith(".so")]


def render_page(template: str, links: dict[str, str], fragments: dict[str, str]) -> str:
    """Point the page at the hashed files, and put each fragment in place of its `<!--name-->`."""
    replacements = {f'"{source}"': f'"{url}"' for source, url in links.items()}
    replacements |= {f"<!--{name}-->": html for name, html in fragments.items()}
    if missing := [marker for marker in replacements if marker not in template]:
        raise BuildError(f"index.html has no {', '.join(missing)}.")
    # One pass, so that a fragment's own text is never taken for a marker.
    return re.sub("|".join(map(re.escape, replacements)), lambda marker: replacements[marker[0]], template)


class Site:
    """Collects files. Each `add_` method returns the address of what it added."""

    def __init__(self) -> None:
        self._files: dict[str, bytes] = {}
        self._downloads: set[str] = set()  # these are not checked before the page is served
        self._npm_packages: set[str] = set()

    def add_bundle(self, entry: str, **constants: object) -> str:
        bundled = bundle(ROOT / entry, constants)
        self._files |= {f"assets/{name}": content for name, content in bundled.files.items()}
        self._npm_packages |= bundled.packages
        return self._add_hashed(f"assets/{PurePosixPath(entry).name}", bundled.code)

    def add_optional(self, entry: str, **constants: object) -> str:
        """A bundle that the page can start without."""
        self._downloads.add(url := self.add_bundle(entry, **constants))
        return url

    def add_embed(self, worker: str, styles: str, languages: dict[str, object]) -> None:
        script = self.add_optional("js/embed.js", LANGUAGES=languages, WORKER_URL=worker)
        template = (HERE / "web/embed.html").read_text(encoding="utf-8")
        self._files["embed.html"] = render_page(template, {"js/embed.js": script, "css/main.css": styles}, {}).encode()

    def add_languages(self, languages: dict[str, dict[str, Any]]) -> dict[str, object]:
        """Add each one's pack, and describe them as the `LANGUAGES` of bundler.d.ts."""
        described: dict[str, object] = {}
        for tag, language in languages.items():
            pack = language["pack"] and json.dumps(language["pack"], ensure_ascii=False, separators=(",", ":"))
            described[tag] = language | {"pack": pack and self._packed(f"languages/{tag}", pack.encode())}
        return described

    def add_worker(self, library: runtime.Library, interpreter: Interpreter, first_weights: dict[str, str]) -> str:
        """Add the worker and all that it downloads, described to it as the `RUNTIME` of bundler.d.ts."""
        later = {name: self._for_later(name, files) for name, files in library.later.items()}
        restored = [name for name in later if "/tables" not in name and name != COURSE]
        # Only the other screens use the extras, so what those bring need not come again.
        extras, brought = runtime.extras_files(library.stdlib), library.later.get(SCREENS, {})
        later["extras"] = self._for_later("extras", {path: extras[path] for path in extras if path not in brought})
        manifest = json.dumps({name: archive["size"] for name, archive in later.items()}).encode()
        # Files of a kind have the most in common, so they go side by side.
        core = {**library.core, f"{runtime.DATA}/manifest.json": manifest}
        core = {path: core[path] for path in sorted(core, key=lambda path: PurePosixPath(path).suffix)}
        description = {
            "wasm": self._squeezed("assets/pyodide", interpreter.wasm, "application/wasm"),
            "glue": self._download("assets/pyodide.js", interpreter.script, "text/javascript"),
            "stdlib": self._squeezed("assets/stdlib", library.stdlib, _BYTES),
            "library": self._squeezed("assets/library", b"".join(core.values()), _BYTES) | _listing(core),
            "later": later,
            "restored": restored,
            "firstWeights": first_weights,
            "lockFile": runtime.lock_file(),
        }
        return self.add_bundle("js/worker.js", RUNTIME=description)

    def finish(self, page: str) -> dict[str, bytes]:
        """All the files, with the page, the icons, the notices and a service worker that caches them."""
        script = ROOT / "js/service-worker.js"
        self._files |= icon_files()
        self._files["manifest.webmanifest"] = (HERE / "web/manifest.webmanifest").read_bytes()
        # The notices name the service worker's libraries, and the service worker caches the notices.
        self._files["notices.html"] = notices_page(self._npm_packages | bundle(script).packages).encode()
        # Not named .html, since some hosts add to those, which would look like damage.
        cached_page = self._add_hashed("assets/page.txt", page.encode())
        shell = [url for url in self._files if url.startswith("assets/") and url not in self._downloads]
        entries = [_precache_entry(url, self._files[url]) for url in self._files if not url.startswith(_ON_DEMAND)]
        packs = [_precache_entry(url, self._files[url]) for url in self._files if url.startswith("languages/")]
        precache = {"page": cached_page, "shell": shell, "files": entries, "languages": packs}
        service_worker = bundle(script, {"PRECACHE": precache}, classic=True)
        return {**self._files, "index.html": page.encode(), script.name: service_worker.code}

    def _for_later(self, name: str, files: Files) -> dict[str, object]:
        """The service worker caches code and weights with the app, so that a new version too plays any game offline."""
        stem = PurePosixPath(name).with_suffix("")
        folder = "assets" if name in (SCREENS, COURSE, "extras") else "weights" if stem.name == "weights" else "packs"
        cache = {"cache": "packs" if folder == "packs" else "app"}
        return self._packed(f"{folder}/{stem}", b"".join(files.values())) | _listing(files) | cache

    def _packed(self, stem: str, content: bytes) -> dict[str, object]:
        """Gzipped here, so that it is small from any server, and named .bin, so that none unzips it."""
        return self._download(f"{stem}.bin", runtime.gzipped(content), _BYTES)

    def _squeezed(self, stem: str, content: bytes, media_type: str) -> dict[str, object]:
        """Add a file that a first visit waits for, and describe it as a `Squeezed` of bundler.d.ts."""
        packed = self._download(f"{stem}.bin", runtime.xz_compressed(content), _BYTES)
        return packed | {"content": _asset(f"unpacked/{digest(content)}", content, media_type)}

    def _download(self, name: str, content: bytes, media_type: str) -> dict[str, object]:
        self._downloads.add(url := self._add_hashed(name, content))
        return _asset(url, content, media_type)

    def _add_hashed(self, name: str, content: bytes) -> str:
        path = PurePosixPath(name)
        url = str(path.with_stem(f"{path.stem}-{digest(content)[:10]}"))
        self._files[url] = content
        return url


def _asset(url: str, content: bytes, media_type: str) -> dict[str, object]:
    """An `Asset` of bundler.d.ts."""
    return {"url": url, "type": media_type, "size": len(content), "integrity": integrity_of(content)}


def _listing(files: Files) -> dict[str, object]:
    """A `Listing` of bundler.d.ts."""
    return {"files": [(path, len(content)) for path, content in files.items()]}


def _prerendered() -> dict[str, Any]:
    code = (
        f"import json, sys; sys.path.append({str(SOURCE)!r});"
        "from sitebuild.prerender import first_weights, fragments, site_languages;"
        "print(json.dumps({'fragments': fragments(), 'languages': site_languages(), 'weights': first_weights()}))"
    )
    return dict(json.loads(run_python("interpreted", code)))


def _precache_entry(url: str, content: bytes) -> dict[str, str | None]:
    hashed = url.startswith(("assets/", "weights/", *_ON_DEMAND))
    entry = {"url": url, "revision": None if hashed else digest(content)}
    # Some hosts add to the HTML that they serve or recompress pictures, which is no damage.
    return {**entry, "integrity": integrity_of(content)} if hashed else entry


def integrity_of(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
