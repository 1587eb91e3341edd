import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from sitebuild import paths
from sitebuild.cache import cached, digest, locked, mirror, read_files


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "CACHE", tmp_path / "cache")


def test_digest_tells_apart_names_contents_and_boundaries():
    inputs = [("ab", "c"), ("a", "bc"), ({"a": b"1"},), ({"b": b"1"},), ({"a": b"2"},)]
    assert len({digest(*parts) for parts in inputs}) == len(inputs)
    assert digest({"a": b"1", "b": b"2"}) == digest({"b": b"2", "a": b"1"})


def test_concurrent_builds_make_a_result_once():
    made = []

    def make(folder):
        made.append(folder)
        (folder / "result").write_text("done")

    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda _: (cached("kind", "key", make) / "result").read_text(), range(8)))
    assert results == ["done"] * 8
    assert len(made) == 1


def test_a_failed_step_leaves_nothing_behind():
    def fail(folder):
        (folder / "half").touch()
        raise RuntimeError("interrupted")

    with pytest.raises(RuntimeError):
        cached("kind", "key", fail)
    assert read_files(cached("kind", "key", lambda folder: (folder / "whole").touch())) == {"whole": b""}


def test_mirror_removes_what_is_no_longer_wanted(tmp_path):
    folder = mirror(tmp_path / "copy", {"kept": b"1", "old/gone": b"2"})
    mirror(folder, {"kept": b"3", "new/file": b"4"})
    assert read_files(folder) == {"kept": b"3", "new/file": b"4"}
    assert not (folder / "old").exists()


def test_the_results_used_longest_ago_are_forgotten():
    def use(key, when):
        folder = cached("kind", key, lambda _: None, keep=2)
        os.utime(folder.with_suffix(".lock"), (when, when))
        return folder

    folders = [use("first", 1), use("second", 2), use("first", 3), use("third", 4)]
    assert [folder.exists() for folder in folders] == [True, False, True, True]


def test_a_result_can_be_made_while_the_checkout_holds_a_lock_of_the_same_name(tmp_path, monkeypatch):
    """With no CROWNHEAD_CACHE, the checkout's locks and the cache's are both under .cache."""
    monkeypatch.setattr(paths, "CACHE", tmp_path / ".cache")
    with ThreadPoolExecutor(1) as pool, locked(tmp_path / paths.WORK.relative_to(paths.ROOT) / "native.lock"):
        assert pool.submit(cached, "native", "key", lambda _: None).result(timeout=30).exists()
