"""What Pyodide's start-up reads of its package loader, which would import zipfile, tempfile and shutil."""

import site
from pathlib import Path

SITE_PACKAGES = Path(site.getsitepackages()[0])
DSO_DIR = Path("/usr/lib")


def init_loaded_packages() -> None:
    """The worker writes the library's files itself."""
