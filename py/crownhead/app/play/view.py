"""The parts of the play screen's view that describe the game itself."""

from crownhead.app.board_view import piece_on
from crownhead.app.host import Json
from crownhead.app.wording import level_label
from crownhead.clock import clock_text
from crownhead.game import Game
from crownhead.openings import opening_name
from crownhead.records.played_game import PlayedGame
from crownhead.rules.position import Side
from crownhead.text import say

LOW_TIME = 15_000


def player_view(played: PlayedGame, side: Side, ply: int) -> Json:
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
    name = level_label(played.level) if side is played.computer else say("play.you") if played.computer else side.label
    return {
        "side": side,
        "name": name,
        "role": side.label if played.computer else "",
        "to_move": side is game.turn and not game.outcome,
        "taken": sorted(taken),
        "clock": clock,
    }


def move_rows(game: Game) -> list[Json]:
    """The move list, two plies a row. A game from a position may begin with the second."""
    plies: list[Json | None] = [{"ply": ply, "text": str(move)} for ply, move in enumerate(game.moves, 1)]
    if plies and game.positions[0].turn is not game.rules.first:
        plies.insert(0, None)
    return [{"number": index // 2 + 1, "plies": plies[index : index + 2]} for index in range(0, len(plies), 2)]


def opening_text(played: PlayedGame) -> str:
    ballot = say("play.ballot", number=played.ballot) if played.ballot else None
    return " · ".join(filter(None, (ballot, opening_name(played.game))))


def turn_text(played: PlayedGame) -> str:
    game = played.game
    if played.computer_to_move:
        return say("play.thinking", side=game.turn.label)
    must_jump = not game.rules.captures_optional and game.legal_moves[0].captured
    turn = say("play.your_turn" if played.computer else "play.turn", side=game.turn.label)
    return f"{turn} {say('play.must_jump')}" if must_jump else turn


def ending_view(played: PlayedGame, suggested_level: int | None) -> Json | None:
    if not (outcome := played.game.outcome):
        return None
    if not outcome.winner:
        title = say("play.title_draw")
    elif not played.computer:
        title = say("play.title_winner", side=outcome.winner.label)
    else:
        title = say("play.title_lost" if outcome.winner is played.computer else "play.title_won")
    suggestion = None
    if suggested_level:
        suggestion = {
            "text": say("play.move_up" if suggested_level > played.level else "play.move_down"),
            "label": say("play.try_level", number=suggested_level),
        }
    return {"title": title, "suggestion": suggestion}
