"""A name that is changed in Python alone fails the page's type check."""

import json
import re
import shutil
import subprocess
from typing import NotRequired, TypedDict

import pytest

from sitebuild import protocol_types
from sitebuild.paths import NODE_MODULES, ROOT
from sitebuild.tools import node_tool


@pytest.fixture(scope="module")
def complaints(tmp_path_factory):
    """What tsc says of the page's source, given some declarations."""
    folder = tmp_path_factory.mktemp("page")
    for part in ("js", "py/crownhead/text"):
        shutil.copytree(ROOT / part, folder / part)
    shutil.copy(ROOT / "py/sitebuild/bundler.d.ts", folder / "js")
    (folder / "node_modules").symlink_to(NODE_MODULES, target_is_directory=True)
    (folder / "tsconfig.json").write_text(json.dumps({"extends": str(ROOT / "tsconfig.json"), "include": ["js"]}))

    def check(declarations):
        (folder / "js/protocol.d.ts").write_text(declarations, encoding="utf-8")
        return subprocess.run([node_tool("tsc")], cwd=folder, capture_output=True, text=True).stdout

    return check


def test_renaming_a_field_or_a_message_fails(complaints):
    declarations = protocol_types.declarations()
    assert complaints(declarations) == ""
    renamed = ["can_undo", "clock_low", "keys_of", "used_link", "dropped", "direction", "focused", "read_position"]
    said = complaints(re.sub(rf"\b({'|'.join(renamed)})\b(?=\??:)", r"\1_2", declarations))
    assert [name for name in renamed if not re.search(rf"\b{name}(_2)?\b", said)] == []


def test_types_are_written_as_json_carries_them():
    class Sample(TypedDict):
        pair: tuple[int, str] | None
        by_square: NotRequired[dict[int, list[bool]]]

    writer = protocol_types.TypeWriter()
    assert writer.written(Sample) == "Sample"
    assert writer.interfaces[Sample] == "{ pair: [number, string] | null; by_square?: Record<number, Array<boolean>> }"
