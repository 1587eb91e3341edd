"""The four builds, tried on a tiny library so that faults can be put in it."""

import pytest

from sitebuild import builds, sources
from sitebuild.builds import BUILDS, compile_in_place, run_python, start_python
from sitebuild.cache import write_files
from sitebuild.shell import BuildError

LIBRARY = {
    "crownhead/__init__.py": b"",
    "crownhead/hot.py": b"def fetch(values, index):\n    return values[index]\n\ndef shift(n):\n    return 1 << n\n",
    "crownhead/hot.pxd": b"cpdef int fetch(const unsigned char[::1] values, int index)\ncpdef int shift(int n)\n",
}


@pytest.fixture(autouse=True)
def library(tmp_path, monkeypatch):
    write_files(tmp_path / "py", LIBRARY)
    monkeypatch.setattr(sources, "SOURCE", tmp_path / "py")
    monkeypatch.setattr(builds, "SOURCE", tmp_path / "py")
    monkeypatch.setattr(builds, "WORK", tmp_path / "work")
    return tmp_path / "py"


@pytest.mark.parametrize("build", BUILDS)
def test_each_build_is_what_its_name_says(build):
    compile_in_place()
    code = "from crownhead import hot; print(hot.fetch(b'abc', 1), hot.__file__.endswith('.py'), sys.platform)"
    value, interpreted, platform = run_python(build, code).split()
    assert value == "98"
    assert interpreted == str(build == "interpreted")
    assert (platform == "emscripten") == (build == "wasm")


def test_the_checked_build_catches_a_bad_index_and_a_bad_shift():
    with pytest.raises(BuildError, match="IndexError"):
        run_python("checked", "from crownhead import hot; hot.fetch(b'abc', 3)")
    assert run_python("checked", "from crownhead import hot; print(hot.shift(4))") == "16\n"
    with pytest.raises(BuildError):
        run_python("checked", "from crownhead import hot; hot.shift(40)")


def test_a_module_that_is_no_longer_hot_is_not_shadowed(library):
    compile_in_place()
    (library / "crownhead/hot.pxd").unlink()
    (library / "crownhead/hot.py").write_text("FRESH = True\n")
    assert run_python("native", "from crownhead import hot; print(hot.FRESH)") == "True\n"


def test_a_cython_error_names_the_module_and_the_line(library):
    (library / "crownhead/hot.pxd").write_text("cpdef nonsense shift(int n)\n")
    with pytest.raises(BuildError, match=r"(?s)hot\.pxd:1.*Cython on crownhead\.hot failed"):
        compile_in_place()


def test_a_process_in_pyodide_answers_line_by_line():
    with start_python("wasm", "for line in sys.stdin: print(line.upper(), end='')") as process:
        for word in ("dame", "шашки"):
            process.stdin.write(f"{word}\n")
            assert process.stdout.readline() == f"{word.upper()}\n"
    assert process.returncode == 0
