"""The play screen's view."""

from functools import partial
from typing import TYPE_CHECKING, NotRequired, TypedDict

from crownhead.app.board.view import BoardView, Piece, pieces_of
from crownhead.app.play.dialogs import PlayDialog
from crownhead.app.play.seats import LinkSeat
from crownhead.app.play.table import Table
from crownhead.app.play.usual_rules import offered_rules
from crownhead.app.protocol import Button, button
from crownhead.app.wording import countdown_text, opening_label, outcome_text, rules_label
from crownhead.clock import clock_text
from crownhead.coach.explain.tactics import in_danger
from crownhead.game import Game
from crownhead.rules.position import Side
from crownhead.store.stored import PLAYED
from crownhead.text import say

if TYPE_CHECKING:
    from crownhead.app.play.ending import Ending, EndingView
    from crownhead.app.play.screen import PlayScreen

LOW_TIME = 15_000


class PlayerView(TypedDict):
    side: Side
    name: str
    role: str
    face: int  # the computer's level, or 0
    says: NotRequired[str]
    to_move: bool
    taken: list[Piece]
    clock: str
    clock_low: bool


class Status(TypedDict, total=False):
    title: str  # of a game that has ended
    text: str
    refused: str  # the rule that a move broke
    coach: str
    lesson: str | None
    delivery: str  # whether the last move has reached a friend far away
    invitation: bool  # to the guide
    usual_rules: Button  # which stands in for that invitation until it is answered
    review: bool  # whether there are moves to review
    buttons: list[Button]


class PlayView(TypedDict):
    board: BoardView
    top: PlayerView
    bottom: PlayerView
    status: Status
    ending: "EndingView | None"
    countdown: str
    rules: str
    opening: str
    waiting: list[Button]  # to the first of the friends who wait, other than on this board
    rows: list[list[tuple[int, str] | None]]  # each move's two plies, with their numbers
    ply: int  # the one on show
    plies: int
    can_undo: bool
    can_redo: bool
    can_claim: bool
    can_offer_draw: bool
    can_analyse: bool
    talk: bool  # whether the opponent has a screen of their own to answer on
    ended: bool
    dialog: PlayDialog | None
    at_rest: bool  # a reload would show the same


def play_view(screen: "PlayScreen") -> PlayView:
    table, played, game = screen.table, screen.played, screen.played.game
    board = table.board.view(table.bottom)
    if table.players_turn and table.coach.on and not (table.board.entry.jumping or table.board.imagined):
        board["danger"] = sorted(in_danger(game.rules, game.position))
    ending = None if table.browsing else table.ending
    status = _ended(screen, ending) if ending else _status(screen)
    status["text"] = f"{screen.remark} {status['text']}".strip()
    ballot = played.ballot and say("play.ballot", number=played.ballot)
    # The game may end while a question about it is open.
    dialog = None if game.outcome and screen.dialog and screen.dialog["kind"] == "question" else screen.dialog
    view: PlayView = {
        "board": board,
        "top": _player_view(table, table.bottom.other),
        "bottom": _player_view(table, table.bottom),
        "status": status,
        "ending": ending.view() if ending and ending.on_show else None,
        "countdown": countdown_text(game),
        "rules": rules_label(game.rules),
        "opening": " · ".join(name for name in (ballot, opening_label(game)) if name),
        "waiting": _waiting(screen)[:1],
        "rows": _move_rows(game),
        "ply": table.ply_shown,
        "plies": played.ply,
        "can_undo": table.opponent.can_take_back,
        "can_redo": played.can_redo,
        "can_claim": game.can_claim_draw,
        "can_offer_draw": not game.outcome,
        "can_analyse": table.opponent.allows_help,
        "talk": False,
        "ended": game.outcome is not None,
        "dialog": dialog,
        "at_rest": not (table.board.entry.path or dialog or table.board.imagined or table.browsing),
    }
    table.opponent.amend(view)
    return view


def _waiting(screen: "PlayScreen") -> list[Button]:
    links = [
        (say("far.join_title", name=name or say("far.no_name")), query)
        for query, (key, name) in screen.invitations.items()
        if key not in screen.storage.values[PLAYED]
    ]
    if screen.host.settings["far_games"]:
        from crownhead.app.far.outbox import Outbox

        for played in screen.host.service(Outbox).awaiting():
            if played.key != screen.played.key:
                links.append((say("far.waiting", name=played.names[played.side.other]), f"resume={played.key}"))
    return [button(label, partial(screen.on_follow, query=query), "primary") for label, query in links]


def _status(screen: "PlayScreen") -> Status:
    table, board, entry, blunder = screen.table, screen.board, screen.board.entry, screen.table.coach.blunder
    status = Status(text=entry.text or table.to_move.turn_text if not table.browsing else say("play.browsing"))
    take_back = button(say("coach.take_back"), screen.on_undo, "primary")
    small_hint = button(say("play.hint"), screen.on_hint, "small")
    if table.browsing:
        buttons = [button(say("play.back_to_game"), screen.on_cancel)]
    elif blunder and board.imagined and not board.hint_step:
        status = Status(text=say("coach.watch"), coach=blunder.words(table.coach.plain), lesson=blunder.lesson)
        buttons = [take_back, button(say("coach.play_on"), screen.on_cancel)]
    elif entry.jumping:
        buttons = [button(say("play.cancel_jump"), screen.on_cancel)]
    elif entry.refusal:
        buttons = [small_hint]  # a player whose move was refused needs it most
    elif board.hint_step:
        status["coach"], buttons = board.hint_words(screen.on_hint)
    elif blunder:
        status |= Status(coach=table.coach.offer(blunder), lesson=blunder.lesson)
        buttons = [take_back, *[small_hint] * table.players_turn, button(say("page.close"), screen.on_dismiss, "icon")]
    elif not table.to_move.is_person:
        buttons = [button(say("play.move_now"), screen.on_move_now)]
    elif not table.to_move.is_here:
        buttons = [button(say("play.send_link"), screen.on_share)]
    elif table.played.game.can_claim_draw:
        status["text"] += f" {say('play.repeated')}"
        buttons = [button(say("play.claim_draw"), screen.on_draw), small_hint]
    elif (usual := offered_rules(screen.host.settings, table.played)) and not (screen.remark or entry.text):
        status["usual_rules"] = button(say("learn.usual_rules", variant=usual), screen.on_usual_rules, "link")
        buttons = [button(say("learn.dismiss"), screen.on_keep_rules, "icon"), small_hint]
    elif _invites_to_guide(screen) and not (screen.remark or entry.text):
        status["invitation"] = True
        buttons = [button(say("learn.dismiss"), screen.on_dismiss, "icon"), small_hint]
    else:
        buttons = [button(say("play.hint"), screen.on_hint)]
    return status | Status(buttons=buttons, refused=entry.refusal.rule if entry.refusal else "")


def _invites_to_guide(screen: "PlayScreen") -> bool:
    """Not beside another kind of draughts, which the guide does not teach."""
    played = screen.played
    return played.ply < 2 and screen.host.settings["invitation"] and played.game.rules.variant == "english"


def _ended(screen: "PlayScreen", ending: "Ending") -> Status:
    played, buttons = screen.played, ending.buttons()
    if isinstance(screen.table.opponent, LinkSeat):
        buttons = [button(say("play.send_link"), screen.on_share)]
    return Status(title=ending.title, text=outcome_text(played.game), review=played.begun, buttons=buttons)


def _player_view(table: Table, side: Side) -> PlayerView:
    """A player's name, clock, and the pieces that they had taken by the ply on show."""
    game, shown = table.played.game, table.board.game
    taken = [
        pieces_of(game.rules, before)[square]
        for before, move in zip(shown.positions, shown.moves, strict=False)
        if before.turn is side
        for square in move.captured
    ]
    return {
        "side": side,
        "name": table.seats[side].name,
        "role": table.seats[side].role,
        "face": table.played.level if side is table.played.computer else 0,
        "to_move": side is game.turn and not game.outcome,
        "taken": sorted(taken),
        "clock": clock_text(table.time_left(side)) if table.played.clock else "",
        "clock_low": table.time_left(side) <= LOW_TIME,
    }


def _move_rows(game: Game) -> list[list[tuple[int, str] | None]]:
    """A game from a position may begin with a move's second ply."""
    plies: list[tuple[int, str] | None] = list(enumerate(map(str, game.moves), 1))
    if plies and game.positions[0].turn is not game.rules.first:
        plies.insert(0, None)
    return [plies[index : index + 2] for index in range(0, len(plies), 2)]
