"""What the games screen says of games with a friend far away."""

from crownhead.pdn.tree import UNFINISHED
from crownhead.store.library import Entry
from crownhead.store.saved_game import read_game
from crownhead.text import say


def far_title(entry: Entry, name: str) -> str:
    far = entry.stored["far"]
    if far["friend"]:
        return say("far.against", name=name)
    return say("far.lapsed" if far.get("settled") else "far.not_accepted")


def far_verdict(entry: Entry) -> tuple[str, str] | None:
    """Who is to act, if anyone is, and the tone to say it in."""
    if entry.awaits_player:
        game = read_game(entry.stored).game
        asked = game.outcome or game.turn is entry.opponent
        return say("far.your_answer" if asked else "far.your_move"), "awaiting"
    if entry.result != UNFINISHED:
        return None
    return (say("far.their_move"), "plain") if entry.stored["far"]["friend"] else (say("far.open"), "open")


def cost_of_deleting(entry: Entry) -> str:
    """Empty unless a friend would be left waiting. The stored game holds the only key to the player's seat."""
    if not entry.friend:
        return ""
    far, name = entry.stored["far"], entry.friend[0]
    if entry.result == UNFINISHED:
        return say("far.delete_live", name=name) if far["friend"] else say("far.delete_invitation")
    return say("far.delete_unreceived", name=name) if far["friend"] and not far.get("settled") else ""
