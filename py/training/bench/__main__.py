"""`python3 build.py bench [names]`: print a Markdown table, and fail if a target is missed."""

import argparse
import os
import platform
import sys

from playwright.sync_api import sync_playwright

from sitebuild.hosting import launch_options
from sitebuild.shell import BuildError
from training.bench import comfort, edges, speed
from training.bench.commands import commands
from training.bench.diagnosing import diagnosis
from training.bench.household import household
from training.bench.importing import importing
from training.bench.library import library
from training.bench.results import HEADING
from training.bench.reviewing import deep_review
from training.bench.startup import slow_link, startup, visits
from training.bench.years import years

BENCHMARKS = {
    benchmark.__name__: benchmark
    for benchmark in (
        startup,
        speed.search,
        speed.slicing,
        speed.perft,
        speed.international,
        speed.generality,
        speed.tables,
        library,
        commands,
        importing,
        deep_review,
        diagnosis,
        years,
        household,
        edges.against_release,
        edges.repertoire,
        edges.limits,
        slow_link,
        visits,
        comfort.slow_processor,
        comfort.memory,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="build.py bench", description="Measure speed and size against their targets.")
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(BENCHMARKS)}; all by default")
    names = parser.parse_args().names or BENCHMARKS
    if unknown := [name for name in names if name not in BENCHMARKS]:
        parser.error(f"there is no benchmark {unknown[0]!r}: choose from {', '.join(BENCHMARKS)}")

    missed = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        print(f"Chromium {browser.version}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
        print(HEADING, flush=True)
        for name in names:
            for result in BENCHMARKS[name](browser):
                print(result, flush=True)
                if result.missed:
                    missed.append(result.name)
    if missed:
        sys.exit(f"Missed: {'; '.join(missed)}.")


if __name__ == "__main__":
    try:
        main()
    except BuildError as error:
        sys.exit(str(error))
