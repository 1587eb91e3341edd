"""The command line of build.py: install what a command needs, then run it with the Python in .tools."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from sitebuild import tools
from sitebuild.paths import ROOT, SOURCE, TOOLS
from sitebuild.shell import BuildError, say

# These commands hand the rest of the line to a module.
_FORWARDED = {
    "test": ("pytest", "run the linters and every test; with arguments, only pytest on those"),
    "bench": ("training.bench", "measure speed and size against their targets"),
    "train": ("training.train", "make the engine's data"),
    "match": ("training.match", "play engines against each other"),
}


def main(arguments: list[str]) -> int:
    if arguments and arguments[0] in _FORWARDED:
        options = argparse.Namespace(command=arguments[0], rest=arguments[1:])
    else:
        options = _parser().parse_args(arguments or ["build"])
    try:
        _install_tools(options.command)
        if Path(sys.prefix).resolve() != TOOLS.resolve():
            return _become_python(str(ROOT / "build.py"), *arguments)
        return _run(options)
    except BuildError as error:
        say(str(error))
        return 1
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="build.py", description="Each command installs the tools that it needs.")
    commands = parser.add_subparsers(dest="command", metavar="command")
    commands.add_parser("build", help="write the site to dist/ (the default)")
    serve = commands.add_parser("serve", help="build the site and serve it on this computer")
    serve.add_argument("--port", metavar="N", help="0 takes any free port")
    wheel = commands.add_parser("wheel", help="build the wheel that pip installs: the library and the site")
    wheel.add_argument("folder", nargs="?", type=Path, default=ROOT / "build", help="build/ by default")
    commands.add_parser("native", help="compile the hot modules in place")
    lint = commands.add_parser("lint", help="run Ruff, Biome, mypy and tsc")
    lint.add_argument("--fix", action="store_true", help="format, and repair what can be repaired")
    for name, (_, summary) in _FORWARDED.items():
        commands.add_parser(name, help=summary)
    return parser


def _install_tools(command: str) -> None:
    if command not in ("native", "train"):
        tools.install_node_tools()
    tools.install_python_tools("build", *(() if command in ("build", "serve", "wheel") else ("develop",)))


def _run(options: argparse.Namespace) -> int:
    # These need the tools.
    from sitebuild.builds import compile_in_place, python_command
    from sitebuild.lint import lint
    from sitebuild.site import build_site, site_files
    from sitebuild.wheels import host_wheel

    match options.command:
        case "build":
            say(f"The site is in {build_site()}")
        case "serve":
            port = [] if options.port is None else ["--port", options.port]
            code = f"from crownhead.cli import main; main.main(main.Path({str(build_site())!r}))"
            return _become_python(*python_command("interpreted", code)[1:], "--no-browser", *port)
        case "wheel":
            options.folder.mkdir(parents=True, exist_ok=True)
            print(shutil.copy(host_wheel(site_files()), options.folder))
        case "native":
            compile_in_place()
        case "lint":
            lint(fix=options.fix)
        case command:
            if command == "test" and not options.rest:
                lint()
                os.chdir(ROOT)
                # Two workers for each core, since a browser test spends part of its time waiting.
                options.rest = [f"--numprocesses={2 * (os.cpu_count() or 1)}", "--maxschedchunk=1"]
            compile_in_place()
            os.environ["PYTHONPATH"] = str(SOURCE)
            return _become_python("-P", "-m", _FORWARDED[command][0], *options.rest)
    return 0


def _become_python(*arguments: str) -> int:
    """Replace this process with the Python in .tools, so that signals and the exit status are its own."""
    command = [str(tools.python_in(TOOLS)), *arguments]
    if sys.platform != "win32":
        os.execv(command[0], command)
    return subprocess.call(command)
