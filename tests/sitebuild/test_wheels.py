import os
import subprocess
import sys
import tarfile
import urllib.request
import zipfile
from importlib.metadata import version

import pytest

from sitebuild import backend
from sitebuild.bundler import bundle
from sitebuild.paths import ROOT, SOURCE
from sitebuild.runtime import pinned_wheel
from sitebuild.shell import run
from sitebuild.sources import hot_modules
from sitebuild.tools import PIP, python_in
from sitebuild.wheels import browser_sources, wasm_wheel


def test_the_webassembly_wheel_has_every_hot_module_compiled():
    sources = browser_sources()
    with zipfile.ZipFile(wasm_wheel(sources)) as wheel:
        binaries = {name: wheel.read(name)[:4] for name in wheel.namelist() if name.endswith(".so")}
    assert "crownhead/rules/movegen.abi3.so" in binaries
    assert binaries == {f"{module.stem}.abi3.so": b"\0asm" for module in hot_modules(sources)}


def test_the_page_gets_nothing_of_the_command():
    assert [name for name, content in browser_sources().items() if "/cli" in name or b"tqdm" in content] == []


def test_the_host_wheel_gives_the_library_and_the_command_outside_the_checkout(tmp_path, monkeypatch):
    wheel = tmp_path / backend.build_wheel(str(tmp_path))
    monkeypatch.delenv("PYTHONPATH", raising=False)
    python = python_in(tmp_path / "venv")
    run("venv", sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    run("pip", sys.executable, *PIP, "download", "--no-deps", "--dest", tmp_path, f"tqdm=={version('tqdm')}")
    offline = "--no-index", "--find-links", pinned_wheel("chardet").parent
    run("pip", sys.executable, *PIP, "--python", python, "install", *offline, "--find-links", tmp_path, wheel)
    code = r"""import crownhead; print(ascii(crownhead.read_pdn(b'[White "M\xfcller"] *')[0].tags["White"]))"""
    assert run("Reading a file", python, "-c", code, cwd=tmp_path).strip() == ascii("Müller")

    code = "import crownhead, importlib.metadata as m; print(crownhead.__version__ == m.version('crownhead'))"
    assert run("The version", python, "-c", code, cwd=tmp_path).strip() == "True"
    with zipfile.ZipFile(wheel) as packed:
        licences = {name.rpartition("/")[2] for name in packed.namelist() if ".dist-info/licenses/" in name}
    assert licences >= {"LICENSE", "pyodide.txt", "mini-lz4.txt", "notices.html"}

    code = "from crownhead import *; from crownhead.rules import movegen; print(perft(Game(), 5), movegen.__file__)"
    leaves, module = run("The library", python, "-c", code, cwd=tmp_path).split(maxsplit=1)
    assert leaves == "7361"
    assert not module.startswith(os.fspath(SOURCE))
    assert not module.strip().endswith(".py")

    reviewed = run("A review", python.with_name("crownhead"), "review", "-", "-j2", stdin="1. 11-15 23-19 *\n" * 2)
    assert reviewed.count('[Annotator "Crownhead"]') == 2

    command = [python.with_name("crownhead"), "--no-browser", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[3]
            assert b"<title>Crownhead" in urllib.request.urlopen(address).read()
        finally:
            server.terminate()


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="the source distribution is the last commit")
def test_the_source_distribution_has_the_metadata_of_the_wheel(tmp_path):
    name = backend.build_sdist(str(tmp_path))
    stem = name.removesuffix(".tar.gz")
    with tarfile.open(tmp_path / name) as sdist, zipfile.ZipFile(wasm_wheel(browser_sources())) as wheel:
        info = sdist.extractfile(f"{stem}/PKG-INFO").read()
        assert info == wheel.read(f"{stem}.dist-info/METADATA")
    assert info.startswith(b"Metadata-Version: 2.4")


def test_a_constant_may_be_longer_than_any_command_line(tmp_path):
    (tmp_path / "main.js").write_text("console.log(LONG);")
    assert len(bundle(tmp_path / "main.js", {"LONG": "x" * 300_000}).code) > 300_000
