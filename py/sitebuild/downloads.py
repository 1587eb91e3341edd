"""Which download each of the library's files belongs to.

The first has all that the shell and Play could import, inside functions too, so Play is whole without any other.
`SCREENS` has the rest of the code and the small data, and the navigation makes no other screen until it is there.
"""

import ast
import re
from collections.abc import Iterator

from sitebuild.cache import Files
from sitebuild.sources import hot_modules

FIRST, SCREENS, COURSE = "", "screens", "course"

# Modules that are imported by a computed name. `all_slots` may import any of store/ at any time.
_ROOTS = re.compile(r"crownhead/(app/__init__|app/play/screen|store/.*)\.py")
_OF_ITS_OWN = re.compile(r"crownhead/data/([\w-]+/(?:book\.bin|weights\.bin|puzzles\.tsv|tables(?:/\w+/.+|(?=/))))")
# Stored games and settings are checked against the English ballots.
_PLAY_READS = re.compile(r"crownhead/(?!data/|text/en/guide)|.*/(borrows|curve|ladder|english/openings)\.json")


def imports_of(node: ast.AST) -> Iterator[str]:
    """What code may import when it runs, inside functions too. In `from a import b`, b may be a module."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
        yield node.module
        yield from (f"{node.module}.{alias.name}" for alias in node.names if alias.name.islower())
    elif not isinstance(node, ast.expr):
        for_types = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
        for child in getattr(node, "orelse", ()) if for_types else ast.iter_child_nodes(node):
            yield from imports_of(child)


def first_modules(sources: Files) -> list[str]:
    """The paths of the sources of the first download."""
    cimported = {f"{module.stem}.py": module.inputs for module in hot_modules(sources)}
    found = list(filter(_ROOTS.fullmatch, sources))
    for path in found:
        stems = [name.replace(".", "/") for name in imports_of(ast.parse(sources[path], path))]
        stems += [name.removesuffix(".pxd") for name in cimported.get(path, ())]
        stems.append(path.removesuffix("/__init__.py").rpartition("/")[0])
        for reached in (f"{stem}{end}" for stem in stems for end in (".py", "/__init__.py")):
            if reached in sources and reached not in found:
                found.append(reached)
    return sorted(found)


def download_of(path: str, first: list[str]) -> str:
    """For a built file, by its path under py/. `first` is what `first_modules` gives."""
    if path.endswith(("/course.tsv", "/course.json")):
        return COURSE
    if part := _OF_ITS_OWN.match(path):
        return part[1]
    if path.endswith((".pyc", ".so")):
        return FIRST if f"{path.partition('.')[0]}.py" in first else SCREENS
    return FIRST if _PLAY_READS.match(path) else SCREENS
