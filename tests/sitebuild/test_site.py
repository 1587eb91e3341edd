import gzip
import re
from urllib.request import urlopen

import pytest

from crownhead.app.far.relay import read_addresses
from sitebuild import notices
from sitebuild.cache import write_files
from sitebuild.hosting import Host
from sitebuild.paths import HERE
from sitebuild.shell import BuildError
from sitebuild.site import render_page, site_files


def test_links_and_fragments_are_replaced_in_one_pass():
    template = '<script src="js/main.js"></script><!--one--><!--two--><!-- a comment -->'
    page = render_page(template, {"js/main.js": "assets/main-1.js"}, {"one": r"<!--two--> \1", "two": '"js/main.js"'})
    assert page == r'<script src="assets/main-1.js"></script><!--two--> \1"js/main.js"<!-- a comment -->'


def test_a_fragment_with_no_place_is_an_error():
    with pytest.raises(BuildError, match="has no <!--guide-->"):
        render_page("<body></body>", {}, {"guide": "<p>"})


@pytest.fixture(scope="module")
def files():
    return site_files()


def test_the_site_is_self_contained(files):
    links = set(re.findall(r'<(?:link|script)[^>]* (?:href|src)="([^"]+)"', files["index.html"].decode()))
    assert len(links) >= 4
    assert links <= set(files)


def test_relays_can_be_edited_by_a_host_and_tests_are_never_served_the_public_ones(files):
    assert len(read_addresses(files["relays.json"].decode())) >= 3
    assert b"relays.json" not in files["service-worker.js"]
    with Host(files) as host, urlopen(f"{host.url}relays.json") as response:
        assert gzip.decompress(response.read()) == b"[]"


def test_a_link_has_a_title_and_a_picture(monkeypatch):
    monkeypatch.setenv("CROWNHEAD_SITE_URL", "https://example.test/checkers/")
    files = site_files()
    tags = dict(re.findall(r'property="og:(\w+)" content="([^"]+)"', files["index.html"].decode()))
    assert tags["title"]
    assert files[tags["image"].removeprefix("https://example.test/checkers/")].startswith(b"\x89PNG")
    assert tags["image"].startswith("https://")


def test_every_licence_text_is_on_the_page():
    page = notices.notices_page([])
    assert page.count("<details>") == len(list((HERE / "licences").glob("*.txt"))) + 1
    assert "Mozilla Public License Version 2.0" in page
    assert "Pierre Curto" in page


def test_a_licence_that_the_wheel_does_not_declare_fails_the_build(tmp_path, monkeypatch):
    write_files(tmp_path, {"odd/package.json": b'{"version": "1.0.0", "license": "WTFPL"}', "odd/LICENSE": b"Any"})
    monkeypatch.setattr(notices, "NODE_MODULES", tmp_path)
    with pytest.raises(BuildError, match="is under WTFPL"):
        notices.notices_page(["odd"])


def test_a_package_cannot_ship_without_a_licence(tmp_path, monkeypatch):
    write_files(tmp_path, {"bare/package.json": b'{"version": "1.0.0"}'})
    monkeypatch.setattr(notices, "NODE_MODULES", tmp_path)
    with pytest.raises(BuildError, match="bare has no licence file"):
        notices.notices_page(["bare"])
