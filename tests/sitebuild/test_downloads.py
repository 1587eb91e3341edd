"""What goes into the first download."""

import pytest

from sitebuild.downloads import FIRST, SCREENS, download_of, first_modules
from sitebuild.wheels import browser_sources

SOURCES = browser_sources()
MODULES = first_modules(SOURCES)


def test_imports_are_followed_into_functions_packages_and_declarations_but_not_types():
    sources = {
        "app/__init__.py": b"def f():\n from crownhead.a import b\nif TYPE_CHECKING:\n import crownhead.types",
        "a/b.pxd": b"from crownhead.declared cimport thing",
        **dict.fromkeys(("a/__init__.py", "a/b.py", "a/c.py", "declared.py", "declared.pxd", "types.py"), b""),
    }
    found = first_modules({f"crownhead/{path}": source for path, source in sources.items()})
    assert found == [f"crownhead/{path}" for path in ("a/__init__.py", "a/b.py", "app/__init__.py", "declared.py")]


@pytest.mark.parametrize(
    ("path", "download"),
    [
        ("engine/search/searcher.abi3.so", FIRST),
        ("data/pool/borrows.json", FIRST),
        ("data/english/openings.json", FIRST),
        ("text/en/play.json", FIRST),
        ("app/games/screen.pyc", SCREENS),
        ("data/russian/openings.json", SCREENS),
        ("data/english/endings.json", SCREENS),
        ("data/english/guide/rules.toml", SCREENS),
        ("text/en/guide.json", SCREENS),
        ("text/en/course.json", "course"),
        ("text/ru/course.json", "course"),
        ("data/czech/course.tsv", "course"),
        ("data/czech/tables/0K1m-0K1m.bin", "czech/tables"),
        ("data/czech/tables/six/0K3m-0K3m.bin", "czech/tables/six/0K3m-0K3m.bin"),
        ("data/czech/ladder.json", FIRST),
        ("data/czech/puzzles.tsv", "czech/puzzles.tsv"),
    ],
)
def test_each_file_has_its_download(path, download):
    assert download_of(f"crownhead/{path}", MODULES) == download


def test_nothing_that_play_can_reach_reads_the_guide_or_the_endings():
    signs = b'"guide.', b'/ "guide"', b'"endings.json")', b'/ "endings.json"'
    assert not [path for path in MODULES if "coach/course/" in path or any(sign in SOURCES[path] for sign in signs)]


def test_every_import_by_a_computed_name_is_accounted_for():
    """A new one must be among the roots in downloads.py, or wait for the other screens' code."""
    computing = {path.removeprefix("crownhead/") for path in MODULES if b"import_module(" in SOURCES[path]}
    assert computing == {
        "__init__.py",
        "store/slot.py",
        *map("app/{}.py".format, ("assets", "idle", "navigation", "shell", "visit")),
    }
