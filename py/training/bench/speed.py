"""The speed of search and move generation."""

import json
import re
from collections.abc import Iterator
from functools import partial

from playwright.sync_api import Browser

from crownhead import Rules
from crownhead.rules.movegen import MoveGenerator
from sitebuild.cache import Files
from sitebuild.paths import ROOT
from sitebuild.shell import BuildError
from sitebuild.sources import hot_modules
from sitebuild.wheels import browser_sources, wasm_wheel
from training.bench.lab import Timed, fastest, in_chromium, natively
from training.bench.results import Result

# The start, a middle game and a late middle game.
ENGLISH = [
    "B:W21-32:B1-12",
    "B:W18,19,21,23,24,26,29,30,31,32:B1,2,3,4,6,7,9,10,11,12",
    "B:W21,22,24,27,28,30,32:B1,3,5,8,10,12,13",
]
INTERNATIONAL = [
    "W:W31-50:B1-20",
    "W:W27,28,32,33,34,35,36,37,38,39,40,42,43,45,48:B3,6,8,9,11,12,13,14,15,16,18,19,23,24,26",
    "W:W25,27,28,30,32,33,34,35,37,38:B12,13,14,16,18,19,21,23,24,26",
]
NODES = 2_000_000
INTERPRETED_NODES = 10_000
SLICED_DEPTH = 24


def search(browser: Browser) -> Iterator[Result]:
    wheel = wasm_wheel(browser_sources())
    with (
        in_chromium(browser, wheel) as compiled,
        in_chromium(browser, wheel, interpreted=True) as interpreted,
        natively() as native,
    ):
        times = fastest(
            {
                "compiled": partial(compiled, "search", "english", ENGLISH, NODES),
                "interpreted": partial(interpreted, "search", "english", ENGLISH, INTERPRETED_NODES),
                "native": partial(native, "search", "english", ENGLISH, NODES),
            }
        )
    yield _compare("Search, compiled ÷ interpreted", times["compiled"], times["interpreted"], "nodes", 100)
    yield _compare("Search, Chromium ÷ native", times["compiled"], times["native"], "nodes", 0.5)


def perft(browser: Browser) -> Iterator[Result]:
    with in_chromium(browser, wasm_wheel(browser_sources())) as chromium:
        ours = partial(chromium, "perft", "english", [], ENGLISH[0], 9)
        times = fastest({"ours": ours, "theirs": partial(chromium.ask, "rapidPerft", 9)})
    _require_same_work(*times.values())
    yield _compare("Perft ÷ rapid-draughts", times["ours"], times["theirs"], "leaves", 30)


def international(browser: Browser) -> Iterator[Result]:
    with in_chromium(browser, wasm_wheel(browser_sources())) as chromium, natively() as native:
        times = fastest(
            {
                "search": partial(chromium, "search", "international", INTERNATIONAL, NODES),
                "their search": partial(native, "dame_search", INTERNATIONAL, NODES),
                "perft": partial(chromium, "perft", "international", [], INTERNATIONAL[0], 9),
                "their perft": partial(native, "dame_perft", INTERNATIONAL[0], 9),
            }
        )
    _require_same_work(times["perft"], times["their perft"])
    yield _compare("10×10 search ÷ native dame-rs", times["search"], times["their search"], "nodes", 1)
    yield _compare("10×10 perft ÷ native dame-rs", times["perft"], times["their perft"], "leaves")


def generality(browser: Browser) -> Iterator[Result]:
    """What English pays for sharing its code with the other variants."""
    sources = browser_sources()
    with (
        in_chromium(browser, wasm_wheel(sources)) as general,
        in_chromium(browser, wasm_wheel(pinned_to_english(sources))) as pinned,
    ):
        call = ("search", "english", ENGLISH, NODES)
        times = fastest({"general": partial(general, *call), "pinned": partial(pinned, *call)})
    _require_same_work(*times.values())
    yield _compare("English search ÷ an English-only build", times["general"], times["pinned"], "nodes", 0.9)


def pinned_to_english(sources: Files) -> Files:
    """The sources with each read of a variant switch in a hot module replaced by its value in English."""
    generator = MoveGenerator(Rules.named("english"))
    switches = {name: value for name in dir(generator) if isinstance(value := getattr(generator, name), bool)}
    read = re.compile(rf"\bself(?:\.\w+)*\.({'|'.join(switches)})\b(?! =[^=])")
    hot = [f"{module.stem}.py" for module in hot_modules(sources)]
    return {
        **sources,
        **{name: read.sub(lambda use: str(switches[use[1]]), sources[name].decode()).encode() for name in hot},
    }


def slicing(browser: Browser) -> Iterator[Result]:
    with in_chromium(browser, wasm_wheel(browser_sources())) as chromium:
        work = (ENGLISH[0], SLICED_DEPTH)
        times = fastest(
            {"sliced": partial(chromium.ask, "sliced", *work), "whole": partial(chromium, "unsliced", *work)}
        )
    (sliced_nodes, sliced), (whole_nodes, whole) = times.values()
    detail = f"{sliced:.2f} s ({sliced_nodes:,} nodes) and {whole:.2f} s ({whole_nodes:,})"
    yield Result(f"Time to depth {SLICED_DEPTH}, sliced ÷ unsliced", sliced / whole, detail, at_most=1.15)


def tables(browser: Browser) -> Iterator[Result]:
    """Every count of every perft table."""
    groups = json.loads((ROOT / "tests/data/perft.json").read_bytes())
    rows = [row for group in groups.values() if isinstance(group, list) for row in group]
    wrong, counts, leaves, seconds = [], 0, 0, 0.0
    with in_chromium(browser, wasm_wheel(browser_sources())) as chromium:
        for row in rows:
            for depth, expected in enumerate(row["counts"], 1):
                found, took = chromium("perft", row["variant"], row.get("switches", []), row["fen"], depth)
                counts, leaves, seconds = counts + 1, leaves + found, seconds + took
                if found != expected:
                    wrong.append(f"{row['variant']} {row['fen']} at depth {depth}: {found:,}, not {expected:,}")
    summary = f"{counts} counts in {len(rows)} tables, {leaves:,} leaves in {seconds:.0f} s"
    yield Result("Wrong perft counts", len(wrong), "; ".join([summary, *wrong]), at_most=0)


def _compare(name: str, ours: Timed, other: Timed, unit: str, at_least: float | None = None) -> Result:
    our_rate, other_rate = ours[0] / ours[1], other[0] / other[1]
    return Result(name, our_rate / other_rate, f"{our_rate:,.0f} and {other_rate:,.0f} {unit}/s", at_least)


def _require_same_work(one: Timed, other: Timed) -> None:
    if one[0] != other[0]:
        raise BuildError(f"The two sides of a comparison did different work: {one[0]:,} and {other[0]:,}.")
