"""The code that is loaded while the player rests."""

from pathlib import Path

from sitebuild.builds import run_python

_VISIT = """
sys.path.append({support!r})
from fake_page import FakePage
page = FakePage("#play?opponent=1&fen=B:W18:B14").tell("prefetch").click(14, 23).wait(0.5)
before = set(sys.modules)
print(page.go("#progress").screen, page.go("#games").screen, *sys.modules.keys() - before)
"""


def test_a_moment_after_a_game_progress_and_games_open_with_nothing_to_import():
    support = str(Path(__file__).parents[1] / "support")
    assert run_python("native", _VISIT.format(support=support)).split() == ["progress", "games"]
