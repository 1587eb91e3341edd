"""The pytest option `--build`, which chooses the build of the library that the tests import, and the tests' order."""

import gc
import sys

import pytest

from sitebuild.builds import import_root


def pytest_addoption(parser):
    parser.addoption("--build", choices=["native", "checked", "interpreted"], default="native")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    # This is the last hook before a conftest.py can import the library.
    sys.path.insert(0, str(import_root(early_config.known_args_namespace.build)))


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    # The long ones go first, so that no core is left waiting for one at the end.
    items.sort(key=lambda item: (item.path.name != "test_checked_build.py", item.path.parent.name != "browser"))


def pytest_collection_finish():
    # The modules and the tests live for the whole run, so the collector need not scan them again and again.
    gc.freeze()
    gc.set_threshold(20_000)
