"""The real site under a sub-path, in Chromium.

`page` is pytest-playwright's, with `site.url` as its base: `page.goto("./#learn")`. Any test fails on an uncaught
error or a console error in a page, and on a request to another origin. A page downloads the book, the endgame tables
and the other variants' weights ahead of need only in a test marked `tables`: that takes as long as starting Python.
It is laid out, animated and hit as usual, but its pixels are painted only in a test marked `painted`, or when an option
such as `--headed` or `--screenshot` lets someone see them.
"""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from sitebuild.hosting import Host, launch_options
from sitebuild.site import site_files

# Python takes seconds to start on a busy machine. A test that passes never waits this long.
expect.set_options(timeout=30_000)

# Chromium skips painting what is wholly transparent, which is a quarter of the cost of a click.
UNPAINTED = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("@media screen { html { opacity: 0 } }");
  document.adoptedStyleSheets.push(sheet);
}"""


def is_looked_at(request):
    recorded = any(request.config.getoption(name) != "off" for name in ("--screenshot", "--video", "--tracing"))
    return recorded or request.config.getoption("--headed") or request.node.get_closest_marker("painted")


@pytest.fixture(scope="session")
def dist():
    """The built site's files, by name."""
    return site_files()


@pytest.fixture
def site(dist):
    """The server, at an origin of its own. `site.stop()` takes it away, browser cache and all."""
    with Host(dist) as host:
        host.max_age, host.compress = 0, False
        yield host


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    """Most of a test's time is a start-up. These choices halve that, and the benchmarks make none of them."""
    options = launch_options()
    options["executable_path"] = shutil.which("chromium-headless-shell") or options["executable_path"]
    # Optimise only what runs for long.
    options["args"].append("--js-flags=--wasm-tiering-budget=2000000000")
    return {**browser_type_launch_args, **options}


@pytest.fixture
def browser_context_args(site):
    return {"base_url": site.url}


@pytest.fixture
def problems():
    """What has gone wrong in the browser so far. A test that expects something here checks it and clears it."""
    found = []
    yield found
    assert not found


@pytest.fixture
def new_context(new_context, site, problems, request):
    origin = "/".join(site.url.split("/")[:3])

    def check_request(request):
        if not request.url.removeprefix("blob:").startswith((f"{origin}/", "data:")):
            problems.append(f"request to another origin: {request.url}")

    def check_console(message):
        # With the server stopped, the browser itself reports each optional download that fails.
        if message.type == "error" and "net::ERR_" not in message.text:
            problems.append(f"console: {message.text} ({message.location['url']})")

    def watched(**options):
        context = new_context(**options)
        context.add_init_script(path=Path(__file__).with_name("watch-worker.js"))
        if not request.node.get_closest_marker("tables"):
            context.add_init_script("window.withoutTables = true")
        if not is_looked_at(request):
            context.add_init_script(UNPAINTED)
        context.on("request", check_request)
        context.on("console", check_console)
        context.on("weberror", lambda error: problems.append(f"uncaught: {error.error.stack or error.error}"))
        return context

    return watched
