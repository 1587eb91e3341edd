"""What a worker died or hung in is not done again until the player asks."""

import pytest

from crownhead.app.analyse import screen as analyse
from crownhead.app.navigation import SCREENS
from crownhead.app.play.screen import PlayScreen
from crownhead.app.scheduler import Job, Pause, Scheduler
from crownhead.coach.review.report import Review
from fake_page import FakePage, place
from library import backup_of

FRIEND = "#play?opponent=friend"
HELD = "The engine stopped while it was working on this, so that work has not been started again. Your games are safe."


class HungError(BaseException):
    """Stands for a call that never returns."""


def hang(*_):
    raise HungError


def stall(page):
    """Tick until Python hangs, and return the name that the worker would have given the page."""
    with pytest.raises(HungError):
        page.wait(5)
    return page.work


def offered(page):
    return [notice["text"] for notice in page.offers.values()]


def reviewing():
    page = FakePage(f"{FRIEND}&fen=B:W17,22:B6,11").click(6, 9, 17, 14).go("#games")
    return page.send("review", **place(page.view["rows"][0]))


def test_the_work_that_is_named_is_the_one_that_runs_though_another_has_come_due():
    clock, ran = [0.0], []
    scheduler = Scheduler(lambda: clock[0])

    def timer():
        yield Pause(1)
        ran.append("timer")

    def search():
        ran.append("search")
        yield

    Job(scheduler).start(timer())
    scheduler.tick()
    Job(scheduler).start(search())
    assert scheduler.choose_next().endswith(".search")
    clock[0] = 2
    scheduler.tick()
    assert ran == ["search"]


def test_a_review_is_held_at_every_start_until_it_is_asked_for(monkeypatch):
    page = reviewing()
    with monkeypatch.context() as patch:
        patch.setattr(Review, "work", hang)
        assert stall(page.reload("#review")) == stall(page)
        again = page.reload("#review", stalled=[page.work]).wait(5).reload("#review").wait(5)
        assert (offered(again), again.controller.review, again.stores) == ([HELD], None, page.stores)
        assert again.send("step", plies=1).wait(5).controller.ply == 1
    assert again.accept("Try again").wait(5).controller.review.done
    assert again.stalled == []


def test_a_deep_review_does_not_resume_when_its_game_is_opened_again(monkeypatch):
    page = reviewing().wait(5)

    def work(_):
        yield
        hang()

    monkeypatch.setattr(Review, "work", work)
    monkeypatch.setattr("crownhead.app.scheduler.SLICE_STEPS", 1)
    page = page.reload("#games", stalled=[stall(page.send("deepen"))])
    page.send("review", **place(page.view["rows"][0])).wait(5)
    assert (page.screen, page.controller.review.deep) == ("review", False)


def test_analysis_is_held_while_the_other_screens_work_and_goes_on_in_another_position(monkeypatch):
    def think(_):
        yield hang()

    monkeypatch.setattr(analyse.Opinion, "think", think)
    page = FakePage("#analyse")
    page = page.reload("#analyse", stalled=[stall(page)]).wait(5)
    assert offered(page) == [HELD]
    assert (len(page.go("#play").click(11, 15).wait(5).moves), offered(page)) == (2, [])
    assert offered(page.go("#analyse").wait(5)) == [HELD]
    assert stall(page.click(11, 15)).endswith("think")
    assert offered(page) == []


def test_the_computers_turn_is_held_and_the_move_can_be_taken_back():
    page = FakePage("#play?opponent=5").click(11, 15)
    page = page.reload(stalled=[page.work]).wait(5)
    assert (page.moves, offered(page)) == (["11-15"], [HELD])
    assert len(page.reload().accept("Try again").wait(5).moves) == 2
    assert (len(page.send("undo").click(9, 13).wait(5).moves), offered(page), page.stalled) == (2, [], [])


def test_a_link_is_left_out_and_offered():
    link = f"{FRIEND}&fen=B:W17,22:B6,11"
    page = FakePage(FRIEND).click(11, 15).reload(link, stalled=[link])
    assert (page.moves, page.reply["used_link"], page.stalled) == (["11-15"], [link, "#play"], [])
    assert "opening that link" in offered(page)[0]
    assert len(page.accept("Try again").board["pieces"]) == 4


@pytest.mark.parametrize(("address", "stalled"), [("", ["#"]), (FRIEND, [FRIEND, FRIEND])])
def test_a_screen_that_hangs_on_its_board_is_not_opened_and_can_be_cleared(monkeypatch, address, stalled):
    page = FakePage(FRIEND).click(11, 15)
    game, view = page.stores["state"]["game"], PlayScreen.view
    monkeypatch.setattr(PlayScreen, "view", lambda screen: hang() if screen.played.ply else view(screen))
    page = page.reload(address, stalled=stalled)
    assert (page.screen, page.reply["used_link"], page.stalled) == ("games", [address, "#games"], ["#play"])
    assert page.tell("click", screen="play", square=22).go("#learn").go("#play").screen == "learn"
    with pytest.raises(HungError):
        page.reload().accept("Try again")
    page.accept("Open it with a new board")
    assert (page.screen, page.moves, page.stalled) == ("play", [], [])
    assert [*page.stores["games"].values(), *page.stores["unreadable"].values()] == [game, game]
    assert b'"store":"unreadable"' in backup_of(page)


def test_a_start_with_nothing_to_hold_says_nothing_more():
    page = FakePage(stalled=[""])
    assert (page.screen, page.notices, page.stalled) == ("play", [], [])


@pytest.mark.parametrize("name", sorted(set(SCREENS) - {"viewer"}))
def test_any_screen_that_stalled_is_named_and_another_opens(name):
    page = FakePage(f"#{name}", stalled=[f"#{name}"])
    assert (page.screen == name, "The engine stopped in “" in offered(page)[0]) == (False, True)
    assert page.accept("Try again").screen == name
