"""The play screen's view."""

from crownhead.app.board_view import board_at, entry_view, piece_on
from crownhead.app.host import Json
from crownhead.app.play.table import Table
from crownhead.app.wording import countdown_text, entry_text, level_label, outcome_text, rules_label
from crownhead.clock import clock_text
from crownhead.game import Game
from crownhead.openings import opening_name
from crownhead.records.played_game import PlayedGame
from crownhead.rules.position import Side
from crownhead.text import say

LOW_TIME = 15_000


def play_view(table: Table, dialog: Json | None) -> Json:
    played, game, ply, bottom = table.played, table.played.game, table.ply_shown, table.bottom
    status = _status(table)
    coach = table.coaching.view() if table.browsing is None and not (game.outcome or status["refused"]) else None
    # The invitation and the hint button share the status line, so they show only while that has little to say.
    # A player whose move was refused needs the hint most.
    calm = table.players_turn and not (status["action"] or coach) and status["text"] == _turn_text(played)
    invitation = calm and played.ply < 2 and table.host.settings["invitation"]
    if calm or (status["refused"] and not status["action"]):
        status["action"] = "hint"
    return {
        "board": _board(table),
        "top": _player_view(played, bottom.other, ply),
        "bottom": _player_view(played, bottom, ply),
        "status": status,
        "coach": coach,
        "invitation": invitation,
        "countdown": countdown_text(game),
        "ending": _ending_view(played, table.suggested_level),
        "rules": rules_label(game.rules),
        "opening": _opening_text(played),
        "rows": _move_rows(game),
        "ply": ply,
        "plies": played.ply,
        "can": {
            "undo": played.can_undo,
            "redo": played.can_redo,
            "end": not game.outcome,
            "claim": game.can_claim_draw,
        },
        "dialog": dialog,
        "at_rest": not (table.entry.path or dialog or table.coaching.playback) and table.browsing is None,
    }


def _board(table: Table) -> Json:
    game, outcome = table.played.game, table.played.game.outcome
    board = board_at(game.rules, game.positions, game.moves, table.ply_shown, table.bottom)
    if playback := table.coaching.playback:
        return playback.board(table.bottom) | {"actual": board["pieces"]}
    if table.browsing is None and outcome:
        board["winner"] = outcome.winner
    elif table.players_turn:
        board |= entry_view(table.entry, board["pieces"])
        if not (table.entry.jumping or board["routes"]):
            board |= table.coaching.marks()
    board["motions"] = table.motions.take()
    return board


def _status(table: Table) -> Json:
    """The status line, the rule behind a refusal, and the one button that goes with them."""
    played, game, entry = table.played, table.played.game, table.entry
    refusal, action = None, None
    if table.browsing is not None:
        text, action = say("play.browsing"), "back_to_game"
    elif game.outcome:
        text, action = outcome_text(game), "send_link" if played.remote else None
    elif game.turn is played.remote:
        text, action = say("links.send"), "send_link"
    elif table.coaching.playback:
        text = say("coach.watch")
    elif played.computer_to_move:
        text, action = _turn_text(played), None if table.coaching.blunder else "move_now"
    else:
        text, refusal = entry_text(entry) or _turn_text(played), entry.refusal
        if entry.jumping:
            action = "cancel_jump"
        elif game.can_claim_draw and not refusal:
            text, action = f"{text} {say('play.repeated')}", "claim_draw"
    return {"text": table.remark or text, "refused": refusal and refusal.rule, "action": action}


def _player_view(played: PlayedGame, side: Side, ply: int) -> Json:
    """A player's name, clock, and the pieces that they had taken by this ply."""
    game = played.game
    taken = [
        piece_on(game.rules, before, square)
        for before, move in zip(game.positions, game.moves[:ply], strict=False)
        if before.turn is side
        for square in move.captured
    ]
    clock = None
    if played.clock:
        left = played.clock.left(side, played.ply, game.turn)
        clock = {"text": clock_text(left), "low": left <= LOW_TIME}
    opponent = played.computer or played.remote
    name = side.label
    if opponent:
        name = (
            say("play.you")
            if side is not opponent
            else level_label(played.level)
            if played.computer
            else say("links.friend")
        )
    return {
        "side": side,
        "name": name,
        "role": side.label if opponent else "",
        "to_move": side is game.turn and not game.outcome,
        "taken": sorted(taken),
        "clock": clock,
    }


def _move_rows(game: Game) -> list[Json]:
    """The move list, two plies a row. A game from a position may begin with the second."""
    plies: list[Json | None] = [{"ply": ply, "text": str(move)} for ply, move in enumerate(game.moves, 1)]
    if plies and game.positions[0].turn is not game.rules.first:
        plies.insert(0, None)
    return [{"number": index // 2 + 1, "plies": plies[index : index + 2]} for index in range(0, len(plies), 2)]


def _opening_text(played: PlayedGame) -> str:
    ballot = say("play.ballot", number=played.ballot) if played.ballot else None
    return " · ".join(filter(None, (ballot, opening_name(played.game))))


def _turn_text(played: PlayedGame) -> str:
    game = played.game
    if played.computer_to_move:
        return say("play.thinking", side=game.turn)
    must_jump = not game.rules.captures_optional and game.legal_moves[0].captured
    turn = say("play.your_turn" if played.computer or played.remote else "play.turn", side=game.turn)
    return f"{turn} {say('play.must_jump')}" if must_jump else turn


def _ending_view(played: PlayedGame, suggested_level: int | None) -> Json | None:
    if not (outcome := played.game.outcome):
        return None
    if not outcome.winner:
        title = say("play.title_draw")
    elif not played.computer:
        title = say("play.title_winner", side=outcome.winner)
    else:
        title = say("play.title_lost" if outcome.winner is played.computer else "play.title_won")
    suggestion = None
    if suggested_level:
        suggestion = {
            "text": say("play.move_up" if suggested_level > played.level else "play.move_down"),
            "label": say("play.try_level", number=suggested_level),
        }
    return {"title": title, "suggestion": suggestion, "review": played.ply > played.given_plies}
