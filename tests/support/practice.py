"""What a person does in Practise, without a browser."""

from fake_page import FakePage
from library import upload

DAY_MS = 86_400_000
# Dark gives one man and takes two.
SHOT = (
    '[Event "Shot"] [Result "1-0"] [FEN "B:W13,K15,28:BK1,5,20"] 1. 5-9 {The bait.} 13x6 2. 1x19 {Two for one.} 1-0\n'
)
REPERTOIRE = '[Event "Mine"] 1. 11-15 {My main move.} 22-18 (1... 23-19 2. 8-11) 2. 15x22 *\n'


def imported(text, name="book.pdn"):
    return upload(FakePage("#games"), text.encode(), name)


def practising(text, mode=None):
    page = imported(text).send("practise_report", index=0)
    return (page.send("mode", mode=mode) if mode else page).send("start")


def play(page, *moves):
    """Each move, with time for the verdict and the reply."""
    for move in moves:
        page.send("typed", text=move).wait(3)
    return page


def days_later(page, days):
    """A new visit, on the practice screen."""
    later = page.reload("#games")
    host, now = later.shell.host, page.shell.host.now() + days * DAY_MS
    host.now = lambda: now
    return later.go("#practise").wait(1)


def title(page):
    return page.view["card"]["title"]


def solution(page):
    """The moves of the puzzle or the problem on the board."""
    return page.controller.attempt.challenge.lines[0].moves
