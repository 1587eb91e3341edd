"""The games screen's controller."""

from crownhead.app.board_view import board_view
from crownhead.app.host import Host, Json
from crownhead.app.screen import Screen
from crownhead.app.wording import level_label, outcome_text, rules_label
from crownhead.records.played_game import PlayedGame
from crownhead.records.saved_game import read_game
from crownhead.records.stored import StoredDataError
from crownhead.text import say


class GamesScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.games: dict[str, PlayedGame] = {}

    def on_list(self, stored: Json) -> None:
        self.games = {}
        for key, saved in stored.items():
            try:
                self.games[key] = read_game(saved)
            except StoredDataError as error:
                self.host.notify(say("stored.cannot_open", reason=error))

    def on_open(self, key: str) -> None:
        self.host.go("play", "begin", played=self.games[key])

    def view(self) -> Json:
        return {"rows": [_row(played) for played in sorted(self.games.values(), key=lambda played: -played.updated)]}


def _row(played: PlayedGame) -> Json:
    game = played.game
    players = say("games.against", opponent=level_label(played.level)) if played.computer else say("games.friends")
    state = outcome_text(game) or say("games.unfinished", count=(played.ply + 1) // 2)
    return {
        "key": played.key,
        "title": players,
        "about": f"{rules_label(game.rules)}. {state}",
        "updated": played.updated,
        "board": board_view(game.rules, game.position, game.rules.first),
    }
