"""The play screen's view."""

from typing import TYPE_CHECKING, TypedDict

from crownhead.app.board.session import REASON
from crownhead.app.board.view import BoardView, Piece, pieces_of
from crownhead.app.play.dialogs import PlayDialog, on_its_own
from crownhead.app.play.match import Match
from crownhead.app.play.new_game import offered_rules
from crownhead.app.play.seats import Status
from crownhead.app.protocol import Button, Mood, button
from crownhead.app.visit import BREAK_MS
from crownhead.app.wording import GameSwitch, countdown_text, game_switch, opening_label, outcome_text
from crownhead.clock import clock_text
from crownhead.coach.explain.tactics import in_danger
from crownhead.game import Game
from crownhead.rules.position import Side
from crownhead.text import say

if TYPE_CHECKING:
    from crownhead.app.play.ending import EndingView

LOW_TIME = 15_000


class PlayerView(TypedDict):
    side: Side
    name: str
    role: str
    face: int  # the computer's character, or 0
    mood: Mood
    says: str
    to_move: bool
    taken: list[Piece]
    clock: str
    clock_low: bool


class PlayView(TypedDict):
    board: BoardView
    top: PlayerView
    bottom: PlayerView
    status: Status
    ending: "EndingView | None"
    countdown: str
    game: GameSwitch
    opening: str
    waiting: list[Button]  # to the first of the friends who wait, other than on this board
    may_leave: bool  # for that friend. It is only a caption while the status offers two things
    rows: list[list[tuple[int, str] | None]]  # each move's two plies, with their numbers
    ply: int  # the one on show
    plies: int
    can_undo: bool
    can_hint: bool
    can_claim: bool
    can_offer_draw: bool
    can_analyse: bool
    talk: bool  # whether the opponent has a screen of their own to answer on
    under_way: bool  # the page then puts away what a game does not need
    ended: bool
    embedded: bool  # in another site's page, where nothing leads to another screen
    dialog: PlayDialog | None
    stale_from: int | None  # the time from which a finished game greets nobody
    at_rest: bool  # a reload would show the same


def play_view(match: Match, dialog: PlayDialog | None, remark: str, waiting: list[Button]) -> PlayView:
    played, game, seat, session = match.played, match.played.game, match.seat, match.board
    board = session.view(match.bottom)
    if match.players_turn and match.coach.on and not (session.entry.jumping or session.imagined):
        board["danger"] = sorted(in_danger(game.rules, game.position))
    if ending := None if match.browsing else match.ending:
        review = played.begun and not match.host.embedded
        status = Status(title=ending.title, text=outcome_text(game), review=review, buttons=ending.buttons())
    else:
        status = _status(match, remark)
    status["text"] = f"{remark} {status['text']}".strip()
    if not match.browsing:
        seat.amend(status)
    ballot = played.ballot and say("play.ballot", number=played.ballot)
    if match.far and dialog and dialog["kind"] == "invitation":  # its link follows the game
        dialog = match.far.invitation()
    if match.host.embedded and dialog and dialog["kind"] == "setup":
        dialog = on_its_own(dialog)
    return {
        "board": board,
        "top": _player_view(match, match.bottom.other),
        "bottom": _player_view(match, match.bottom),
        "status": status,
        "ending": ending.view() if ending and ending.on_show else None,
        "countdown": countdown_text(game),
        "game": game_switch(game.rules),
        "opening": " · ".join(name for name in (ballot, opening_label(game)) if name),
        "waiting": waiting[:1],
        "may_leave": len(status["buttons"]) + bool(status.get("lesson") or status.get("refused")) < 2,
        "rows": _move_rows(game),
        "ply": match.ply_shown,
        "plies": played.ply,
        "can_undo": seat.can_take_back,
        "can_hint": match.players_turn and seat.allows_help,
        "can_claim": game.can_claim_draw,
        "can_offer_draw": seat.can_offer_draw or game.can_claim_draw,
        "can_analyse": seat.allows_help,
        "talk": bool(match.far),
        "under_way": played.begun and not game.outcome,
        "ended": game.outcome is not None,
        "embedded": match.host.embedded,
        "dialog": dialog,
        "stale_from": played.updated + BREAK_MS if game.outcome else None,
        "at_rest": not (session.entry.path or dialog or session.imagined or match.browsing),
    }


def _status(match: Match, remark: str) -> Status:
    """It offers two things at most, so that a phone's screen stays calm."""
    played, board, entry, blunder = match.played, match.board, match.board.entry, match.coach.blunder
    status = Status(text=say("play.browsing") if match.browsing else entry.text or _turn_text(match))
    take_back, buttons = button(say("coach.take_back"), "undo", "primary"), []
    may_suggest = match.seat.allows_help and not (remark or entry.text)
    if match.browsing:
        buttons = [button(say("play.back_to_game"), "cancel")]
    elif blunder and board.imagined and not board.hint_step:
        status = Status(text=say("coach.watch"), coach=blunder.words(match.coach.plain))
        buttons = [take_back, button(say("coach.play_on"), "cancel")]
    elif entry.jumping:
        buttons = [button(say("play.cancel_jump"), "cancel")]
    elif entry.refusal:
        buttons = []
    elif board.hint_step:
        status["coach"], buttons = board.hint_words()
        status["lesson"] = board.hint_lesson
    elif blunder:
        status |= Status(coach=match.coach.offer(blunder), lesson=blunder.lesson)
        buttons = [take_back]
    elif not match.players_turn:
        buttons = [button(say("play.move_now"), "move_now")] * played.computer_to_move
    elif played.game.can_claim_draw:
        status["text"] += f" {say('play.repeated')}"
        buttons = [button(say("play.claim_draw"), "draw")]
    elif played.can_redo:
        buttons = [button(say("play.redo"), "redo")]
    elif may_suggest and (usual := offered_rules(match.host, played)):
        status["usual_rules"] = button(say("learn.usual_rules", variant=usual), "usual_rules", "link")
        buttons = [button(say("learn.dismiss"), "keep_rules", "icon")]
    elif may_suggest and _invites_to_guide(match):
        status["invitation"] = True
        buttons = [button(say("learn.dismiss"), "dismiss", "icon")]
    # The lesson on a rule must be of the game on the board.
    variant = played.game.rules.variant
    query = f"?variant={variant}" * (variant != match.host.my_game.variant)
    return status | Status(buttons=buttons, refused=entry.refusal.rule + query if entry.refusal else "")


def _turn_text(match: Match) -> str:
    game = match.played.game
    if not match.is_here(game.turn):
        return match.far.turn_text if match.far else say("play.thinking", side=game.turn)
    turn = say("play.turn" if match.is_here(match.opponent) else "play.your_turn", side=game.turn)
    if match.is_here(match.opponent) and (name := match.played.friends.get(game.turn)):
        turn = say("play.named_turn", name=name)
    must_jump = not game.rules.captures_optional and game.legal_moves[0].captured
    hint_says_so = match.board.hint_step == REASON and len({move.effect for move in game.legal_moves}) == 1
    return f"{turn} {say('play.must_jump')}" if must_jump and not hint_says_so else turn


def _invites_to_guide(match: Match) -> bool:
    """Only beside the game that the guide teaches, and until a win. After a first visit, Today leads there."""
    played, settings = match.played, match.host.settings
    is_new = played.ply < 2 and settings["invitation"] and not match.host.returning
    has_won = any(result.score == 1 for result in match.results)
    return is_new and not has_won and played.game.rules.variant == settings["variant"]


def _player_view(match: Match, side: Side) -> PlayerView:
    """A player's name, clock, and the pieces that they had taken by the ply on show."""
    game, shown = match.played.game, match.board.game
    mood, says = match.seat.reaction(side)
    taken = [
        pieces_of(game.rules, before)[square]
        for before, move in zip(shown.positions, shown.moves, strict=False)
        if before.turn is side
        for square in move.captured
    ]
    return {
        "side": side,
        "name": match.seat.name(side),
        "role": match.seat.role(side),
        "says": says,
        "mood": mood,
        "face": match.played.character if side is match.played.computer else 0,
        "to_move": side is game.turn and not game.outcome,
        "taken": sorted(taken),
        "clock": clock_text(match.time_left(side)) if match.played.clock else "",
        "clock_low": match.time_left(side) <= LOW_TIME,
    }


def _move_rows(game: Game) -> list[list[tuple[int, str] | None]]:
    """A game from a position may begin with a move's second ply."""
    plies: list[tuple[int, str] | None] = list(enumerate(map(str, game.moves), 1))
    if plies and game.positions[0].turn is not game.rules.first:
        plies.insert(0, None)
    return [plies[index : index + 2] for index in range(0, len(plies), 2)]
