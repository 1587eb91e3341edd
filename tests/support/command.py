"""Running the `crownhead` command."""

import sys
from typing import NamedTuple

import pytest

from crownhead import text
from crownhead.cli import main
from sitebuild.builds import python_command

# Dark walks into a shot at move 1, and Light plays it.
SHOT = '[Black "Ash, Ann"][White "Birch"][FEN "B:W17,22,25:B1,6,11"] 1. 6-9 17-14 2. 9x18 22x8 0-1\n'


class Done(NamedTuple):
    status: int
    out: str
    err: str


def command_line(*arguments, before="pass"):
    code = f"from crownhead.cli import main, parts; {before}; main.main()"
    return [*python_command("native", code), *map(str, arguments)]


@pytest.fixture
def crownhead(monkeypatch, capfd, tmp_path):
    """Runs it in this process, on one core, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(main, "exit_on_signals", lambda: None)
    monkeypatch.setattr("crownhead.cli.arguments._cores", lambda: 1)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["crownhead", *map(str, arguments)])
        with text.speaking(text.ENGLISH), pytest.raises(SystemExit) as ended:
            main.main()
        return Done(ended.value.code, *capfd.readouterr())

    return run
