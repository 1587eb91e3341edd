"""What embed.html shows for an address. A game there is Play itself, set up by the link in place of stored settings."""

from crownhead.app.host import Host
from crownhead.app.navigation import HOME, VIEWER
from crownhead.links.games import FRIEND, LinkError, read_position_link, read_query
from crownhead.notation.squares import excerpt
from crownhead.store.played_game import PACE
from crownhead.store.settings import SIDES
from crownhead.text import say

# Links to somebody's own game, which a reader may only look at.
_PERSONAL = {"game", "far", "resume"}
_OTHER_OPPONENTS: dict[int, dict[str, object]] = {FRIEND: {"opponent": "friend"}, PACE: {"pace": True}}


def embedded_screen(host: Host, address: str) -> tuple[str, str]:
    """The screen, and the query that it has yet to follow."""
    path, _, query = address.removeprefix("#").partition("?")
    values = read_query(query)
    if path in ("exercise", "puzzles"):
        return "exercise", query
    if path != HOME or values.keys() & _PERSONAL or values.get("opponent") == "far":
        return VIEWER, query
    for name in ("invitation", "rules_offer"):
        host.change_setting(name, False)
    try:
        link = read_position_link(query)
    except LinkError:
        return HOME, query  # which says why
    rules = link.game.rules
    choices: dict[str, object] = {"variant": rules.variant, **dict.fromkeys(rules.house_rules, True)}
    if link.level is not None:
        choices |= _OTHER_OPPONENTS.get(link.level, {"level": link.level})
    if (side := values.get("side", "first")) in SIDES:
        choices["side"] = side
    else:
        host.notify(say("share.unknown_side", name=excerpt(side), known=", ".join(SIDES)))
    for name, value in choices.items():
        host.change_setting(name, value)
    return HOME, query if values.keys() & {"fen", "moves"} else ""
