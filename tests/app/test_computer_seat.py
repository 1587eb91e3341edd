import pytest

from crownhead.app.play.seats import PAUSE
from crownhead.engine import book, player
from fake_page import FakePage
from scratch_packs import ScratchPacks


@pytest.fixture
def pondered(monkeypatch):
    """The thoughts that the engine has begun on the player's time, which are kept short."""
    thoughts, ponder = [], player.Engine.ponder
    monkeypatch.setattr(player, "LONGEST_PONDER", 0.1)
    monkeypatch.setattr(book, "book_prospects", lambda *_: {})  # the book's first moves leave nothing to think about
    monkeypatch.setattr(player.Engine, "ponder", lambda *args: thoughts.append(ponder(*args)) or thoughts[-1])
    return thoughts


def after_a_reply(level):
    page = FakePage()
    page.new_game(level=level, variant="pool", side="second")
    page.send("move_now")
    page.wait(0.1)
    assert len(page.moves) == 1
    return page


def test_the_top_level_thinks_on_the_players_time_while_the_tab_is_visible_and_then_rests(pondered):
    page = after_a_reply(10)
    page.tell("visibility", hidden=True)
    page.wait(5)
    assert pondered == []
    page.tell("visibility", hidden=False)
    page.wait(5)
    assert [(thought.done, thought.depth > 4) for thought in pondered] == [(True, True)]
    assert page.shell.host.scheduler.wake is None


def test_lower_levels_do_not(pondered):
    after_a_reply(9).wait(5)
    assert pondered == []


def test_the_pause_before_a_move_is_the_engines_to_think_in(monkeypatch):
    spares, think = [], player.Engine.think
    monkeypatch.setattr(player.Engine, "think", lambda *args, **kw: spares.append(kw["spare"]) or think(*args, **kw))
    FakePage().new_game(level=10, side="second").wait(2)
    assert [PAUSE[0] - 0.1 < spare <= PAUSE[1] for spare in spares] == [True]


@pytest.mark.parametrize("arrive", [True, False])
def test_the_computer_waits_a_while_for_a_variants_weights(arrive, tmp_path, monkeypatch):
    site = ScratchPacks(tmp_path, monkeypatch, "russian/weights")
    page = FakePage()
    page.new_game(level=4, variant="russian", side="second")
    page.wait(5)
    assert len(page.moves) == 0
    if arrive:
        site.serve(page)
    page.wait(0.1 if arrive else 6)
    assert len(page.moves) == 1


@pytest.mark.parametrize(("level", "waits"), [(8, False), (9, True)])
@pytest.mark.parametrize("arrives", [True, False])
def test_a_level_that_uses_the_book_waits_until_it_has_come_or_failed_to(level, waits, arrives, tmp_path, monkeypatch):
    site = ScratchPacks(tmp_path, monkeypatch, "english/book")
    page = FakePage().new_game(level=level, side="second").wait(3)
    assert len(page.moves) == (0 if waits else 1)
    site.serve(page, "fetched" if arrives else "failed")
    assert len(page.wait(0.1).moves) == 1
