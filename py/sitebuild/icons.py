"""The app's icons, all drawn from web/icon.svg."""

from pathlib import Path

from PIL import Image

from sitebuild.cache import cached, digest, read_files
from sitebuild.paths import HERE
from sitebuild.shell import run
from sitebuild.tools import program


def icon_files() -> dict[str, bytes]:
    rounded = (HERE / "web/icon.svg").read_text(encoding="utf-8")
    # Phones cut their own shape out of a full square, and Android's may be a circle four fifths as wide.
    square = rounded.replace(' clip-path="url(#corners)"', "")
    padded = square.replace('viewBox="0 0 512 512"', 'viewBox="-40 -40 592 592"')
    pictures = {
        "icon-64.png": (rounded, 64),
        "icon-192.png": (rounded, 192),
        "icon-512.png": (rounded, 512),
        "icon-maskable.png": (padded, 512),
        "apple-touch-icon.png": (square, 180),
    }

    def draw(folder: Path) -> None:
        for name, (svg, width) in pictures.items():
            run(f"Drawing {name}", program("node"), HERE / "rasterize.js", str(width), folder / name, stdin=svg)
            with Image.open(folder / name) as picture:
                picture.copy().save(folder / name, optimize=True)  # resvg packs it loosely

    return {
        "icon.svg": rounded.encode(),
        **read_files(cached("icons", digest(repr(pictures), Path(__file__).read_bytes()), draw)),
    }
