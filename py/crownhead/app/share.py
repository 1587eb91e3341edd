"""The view of the share dialog, on any screen. The page only copies and saves what is in it."""

import re
from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from crownhead.app.headline import headline
from crownhead.app.host import Host
from crownhead.correspondence.links import write_hand_link
from crownhead.links.games import LONGEST_LINK, LinkError, write_link, write_position_link
from crownhead.links.records import write_record_link
from crownhead.notation.diagram import diagram_svg
from crownhead.notation.fen import write_fen
from crownhead.pdn.limits import LONGEST_GAME
from crownhead.pdn.tree import Record, move_number
from crownhead.pdn.writer import joined_games, write_record
from crownhead.rules.position import Move, Position, Side
from crownhead.rules.variants import Rules
from crownhead.store.library import record_of_played
from crownhead.store.played_game import PlayedGame
from crownhead.text import say

EMBED = "embed.html"


class ShareLink(TypedDict):
    name: str
    label: str
    about: str
    address: str
    game: NotRequired[str]  # the key of a game that sending this link hands over to a friend


class ShareView(TypedDict):
    kind: Literal["share"]
    links: list[ShareLink]
    fen: str
    pdn: str
    svg: str
    stem: str  # of a saved file's name


class RefusedLink(TypedDict):
    """Why a link cannot be opened. It takes the place of the screen, whose board could be taken for the link's."""

    kind: Literal["refusal"]
    text: str


def refusal(error: LinkError) -> RefusedLink:
    return RefusedLink(kind="refusal", text=say("links.refused", reason=error))


def line_text(moves: Sequence[Move], first_ply: int) -> str:
    return " ".join(
        f"{move_number(ply)}\u00a0{move}" if ply == first_ply or ply % 2 == 0 else str(move)
        for ply, move in enumerate(moves, first_ply)
    )


def file_stem(record: Record) -> str:
    return "-".join(re.findall(r"\w+", headline(record.tags, record.rules)[0].lower()))[:60] or "crownhead"


def _links(**addresses: str | None) -> list[ShareLink]:
    """The first is the one that most people want."""
    return [
        ShareLink(name=name, label=say(f"share.link.{name}"), about=say(f"share.about.{name}"), address=address)
        for name, address in addresses.items()
        if address is not None and len(address.removeprefix(EMBED)) <= LONGEST_LINK
    ]


def exercise_links(address: str, kind: Literal["exercise", "set"]) -> list[ShareLink]:
    """With no address, they are blank."""
    return _links(**{kind: address}, embed=address and EMBED + address)


def share_exercise(address: str) -> ShareView:
    """With no PDN, which would give the answer away."""
    return ShareView(kind="share", links=exercise_links(address, "exercise"), fen="", pdn="", svg="", stem="")


def share_view(host: Host, record: Record, position: Position, bottom: Side, to_play: str | None = None) -> ShareView:
    pdn, fen = write_record(record), write_fen(position, record.rules)
    game = write_record_link(pdn) if record.root.children and len(pdn.encode()) < LONGEST_GAME else ""
    game, here = game * (len(game) <= LONGEST_LINK), write_position_link("analyse", record.rules, fen)
    if not record.root.children and record.root.comment:  # a position with its notes and arrows
        here = write_record_link(pdn) if len(pdn.encode()) < LONGEST_LINK // 2 else here
    return {
        "kind": "share",
        "links": _links(to_play=to_play, game=game or None, position=here, embed=EMBED + (game or here)),
        "fen": fen,
        "pdn": joined_games([pdn]),
        "svg": diagram_svg(record.rules, position, bottom, numbers=host.settings["numbers"]),
        "stem": file_stem(record),
    }


def share_played(host: Host, played: PlayedGame, ply: int, bottom: Side, to_play: str | None = None) -> ShareView:
    """`to_play` is the link of a game that goes through relays. Any other game between friends can go on by hand."""
    at_one_board = not (played.computer or played.remote or played.game.outcome)
    if at_one_board or (played.remote and not played.pairing.secret):
        to_play = write_hand_link(played)
    view = share_view(host, record_of_played(played), played.game.positions[ply], bottom, to_play)
    if at_one_board and view["links"][0]["name"] == "to_play":
        view["links"][0]["game"] = played.key
    view["links"].insert(1, _game_to_embed(played.game.rules, played.level or host.settings["level"]))
    return view


def _game_to_embed(rules: Rules, level: int) -> ShareLink:
    """It has no checksum, so that whoever pastes it can change it by hand."""
    values = {"opponent": str(level), "variant": rules.variant, "rules": ",".join(rules.house_rules)}
    return ShareLink(
        name="embed_play",
        label=say("share.link.embed_play"),
        about=say("share.about.embed_play", name=say(f"levels.nickname_{level}")),
        address=EMBED + write_link("play", values),
    )
