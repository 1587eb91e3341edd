"""Telling the player what has arrived from a friend."""

from crownhead.app.host import Host
from crownhead.app.protocol import Notice, Option
from crownhead.app.routes import To
from crownhead.correspondence.game import FarGame, key_of, next_secret
from crownhead.store.saved_game import GAME
from crownhead.store.stored import PLAYED, field_in
from crownhead.text import say


def _in_sight(host: Host, played: FarGame) -> bool:
    return host.on_show == "play" and field_in(host.storage.own.get(GAME.key), "key") == played.key


def question_text(played: FarGame) -> str:
    """What the friend has asked, if anything."""
    question = played.course.question(played.side.other)
    return question and say(f"far.asks.{question}", name=played.friend_name)


def tell(host: Host, before: FarGame, after: FarGame) -> None:
    """The board speaks for a game that is in sight, except of a phrase, which is only drawn."""
    friend, name = after.side.other, after.friend_name
    said, text = after.course.said.get(friend), ""
    if after.course.rematch > before.course.rematch:
        text = say("far.news.rematch", name=name)
        rematch = key_of(next_secret(after.pairing.secret))
        return host.notify(text) if _in_sight(host, after) else _lead_to(host, rematch, text)
    if said and said != before.course.said.get(friend):
        text = say("far.news.said", name=name, phrase=say(f"far.phrases.{said.topic}"))
    if _in_sight(host, after):
        return host.announce(text) if text else None
    if question_text(after) not in ("", question_text(before)):
        text = question_text(after)
    elif after.game.outcome and not before.game.outcome:
        text = say("far.news.over", name=name)
    elif after.awaits_player and after.game.moves != before.game.moves:
        text = say("far.news.your_move", name=name)
    elif after.pairing.inviter and after.pairing.seated > before.pairing.seated:
        text = say("far.news.joined", name=name)
    return _lead_to(host, after.key, text) if text else None


def _lead_to(host: Host, key: str, text: str) -> None:
    host.post(Notice(text=text, link=Option(value=f"#play?resume={key}", label=say("far.open"))))


def seat_taken(host: Host, played: FarGame, name: str) -> None:
    text, in_sight = say("far.seat_taken", name=name or say("far.no_name")), _in_sight(host, played)
    host.storage.put(PLAYED, played.key, None)
    if in_sight:
        host.go(To("play", text))
    else:
        host.post(Notice(text=text, stays=True))
