"""The controller of the browser of a game's openings: its ballots, or else its named and its book's openings."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple, TypedDict

from crownhead.app.board.session import BoardSession
from crownhead.app.board.view import BoardView, Marks
from crownhead.app.host import Host
from crownhead.app.library import Library
from crownhead.app.play import new_game
from crownhead.app.practise.sets import opening_source
from crownhead.app.routes import Route, ToAnalyse, ToExercise, ToNewGame, ToPlay
from crownhead.app.scheduler import Steps
from crownhead.app.screen import BoardScreen
from crownhead.app.share import line_text
from crownhead.app.wording import GameSwitch, game_switch, opening_label
from crownhead.coach.exercises.book_lines import book_line, forced_moves, played_out
from crownhead.engine.scores import MAN
from crownhead.game import Game
from crownhead.links.games import LinkError, read_values
from crownhead.openings import ballot_game, deck, named_lines, opening_name
from crownhead.pdn.tree import Record
from crownhead.rules.position import Position, Side
from crownhead.rules.variants import VARIANTS, Rules
from crownhead.store.library import plain_words
from crownhead.store.openings_place import OPENINGS_PLACE, OpeningsPlace
from crownhead.store.query import Query
from crownhead.store.stored import PLAYED
from crownhead.text import say

LEVEL = 8  # points: a ballot that is no more uneven than this favours neither side
LINE_PLIES = 8


class Opening(NamedTuple):
    moves: str
    name: str
    game: Game


class OpeningsView(TypedDict):
    board: BoardView
    game: GameSwitch
    has_ballots: bool  # only they are known by their numbers
    number: int
    title: str
    moves: str
    name: str
    favours: str
    results: str
    lines: list[str]  # the book's, the best first
    words: str  # being searched for
    found: list[tuple[int, str, str]]  # number, moves and name


class OpeningsScreen(BoardScreen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.board = BoardSession(self, lambda _: None, lambda: False)
        self._awaiting = self.job()
        place = self.storage.load(OPENINGS_PLACE)
        if place and place.own_game == host.my_game.variant:
            self._open(VARIANTS[place.variant], place.number, place.words)
        else:
            self._open(host.my_game)

    def hear(self, kind: str, fields: dict[str, Any]) -> None:
        super().hear(kind, fields)
        self._keep_place()

    def _keep_place(self) -> None:
        place = OpeningsPlace(self.rules.variant, self.host.my_game.variant, self._wanted, self.words)
        self.storage.keep(OPENINGS_PLACE, place)

    def _open(self, rules: Rules, number: int = 0, words: str = "") -> None:
        chosen = self.host.settings["ballot"]
        self.rules, self.words = rules, words
        # The one to show may not be listed until the book has come.
        self._wanted = number or (int(chosen) if chosen.isdigit() and deck(rules) else 0)
        self._list()
        self._awaiting.stop()
        if self.host.assets.is_missing("book", rules):
            self._awaiting.start(self._await_book())

    def _await_book(self) -> Steps[None]:
        """On a first visit it comes after the page has started, and perhaps only at a later try."""
        yield from self.host.assets.arrived("book", self.rules)
        self._list()

    def _list(self) -> None:
        games = {number: ballot_game(number, self.rules) for number in deck(self.rules)}
        if not games:
            distinct: dict[Position, Game] = {}
            named = (played_out(self.host.engine, game) for game in named_lines(self.rules))
            for game in [*named, *self._first_moves()] or [Game(self.rules)]:
                distinct.setdefault(game.position, game)
            games = dict(enumerate(distinct.values(), 1))
        self._openings = {
            number: Opening(" ".join(map(str, game.moves)), opening_name(game) or "", game)
            for number, game in games.items()
        }
        self._show(self._wanted if self._wanted in games else next(iter(games)))

    def _first_moves(self) -> Iterator[Game]:
        """Each first move of the book with each of its answers."""
        engine, start = self.host.engine, Game(self.rules)
        for first, _ in engine.book_moves(start):
            begun = start.copy()
            begun.replay([first])
            for answer, _ in engine.book_moves(begun):
                game = begun.copy()
                game.replay(book_line(engine, begun, answer, 1))
                yield game

    def game_changed(self) -> None:
        if self.rules != self.host.my_game:
            self._open(self.host.my_game)
            self._keep_place()

    def on_game(self, variant: str) -> None:
        super().on_game(variant)
        self.game_changed()  # a link's ballot may have been on show

    def enter(self, route: Route) -> None:
        """New game sends the player here for a ballot."""
        self._open(Rules())
        self._keep_place()

    def language_changed(self) -> None:
        super().language_changed()
        self._list()

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        if active:
            self.host.service(Library).refresh()
        elif not self.host.hidden:
            self.game_changed()  # a ballot that was asked for is not what the next visit is for

    def follow_link(self, query: str) -> bool:
        try:
            values = read_values(query)
            if "ballot" not in values and "variant" in values:  # the shell has chosen the game
                self.game_changed()
            elif values.get("ballot", "") in map(str, deck()):
                self._open(Rules(), int(values["ballot"]))
                self._keep_place()
                return True
            else:
                raise LinkError(say("links.damaged"))
        except LinkError as error:
            self.host.notify(say("links.refused", reason=error))
        return False

    def on_pick(self, number: int) -> None:
        """The list may have been drawn for another game."""
        if number in self._openings:
            self._wanted = number
            self._show(number)

    def _show(self, number: int) -> None:
        self.number, self.game = number, self._openings[number].game
        self.board.set_out(self.game)
        engine, choice = self.host.engine, self.game.copy()
        choice.replay(forced := forced_moves(choice))
        book = engine.book_moves(choice)
        self.lines = [forced + book_line(engine, choice, move, LINE_PLIES - len(forced)) for move, _ in book]
        self.darks_lead = book[0].score * (1 if choice.turn is Side.DARK else -1) if book else 0

    def on_step(self, places: int) -> None:
        numbers = [number for number, _, _ in self._found()]
        if numbers:
            self.on_pick(numbers[(numbers.index(self.number) + places) % len(numbers) if self.number in numbers else 0])

    def on_search(self, words: str) -> None:
        self.words = words

    def on_line(self, index: int) -> None:
        for line in self.lines[index : index + 1]:
            self.board.demonstrate(self.game, line, Marks(numbered=True))

    def on_play(self) -> None:
        host, rules = self.host, self.rules
        if deck(rules):
            host.go(ToNewGame(ballot=self.number))
        else:
            game, computer = Game(rules, self.game.fen), new_game.chosen_side(host, rules).other
            host.go(ToPlay(new_game.begin(host, game, computer, host.settings["level"])))

    def on_analyse(self) -> None:
        self.host.go(ToAnalyse(Record.of_game(self.game), len(self.game.moves)))

    def on_drill(self, side: Side) -> None:
        if self.lines:
            source = f"ballot:{self.number}" if deck(self.rules) else opening_source(self.game)
            self.host.go(ToExercise(source, f"book_{Side(side)}"))

    def _found(self) -> list[tuple[int, str, str]]:
        """By a ballot's number, or by any of its moves and the words of its name."""
        rows = [(number, moves, name) for number, (moves, name, _) in self._openings.items() if moves]
        words = plain_words(self.words).replace(",", " ").split()
        if len(words) == 1 and words[0].isdigit() and deck(self.rules):
            return [row for row in rows if str(row[0]).startswith(words[0])]
        return [row for row in rows if all(f" {word}" in plain_words(f" {row[1]} {row[2]}") for word in words)]

    def _favours(self) -> str:
        if self.host.assets.is_missing("book", self.rules):
            return self.host.assets.excuse("book", self.rules)
        if not self.lines:
            return say("practise.out_of_book" if self.game.moves else "practise.not_offered")
        score = self.darks_lead
        side = Side.DARK if score > 0 else Side.LIGHT
        return (
            say("practise.favours", side=side, men=round(abs(score) / MAN, 2))
            if abs(score) > LEVEL
            else say("practise.level")
        )

    def _results(self) -> str:
        """Against the computer, by whatever order of moves."""
        query = Query(store=PLAYED, position=(self.game.rules, self.game.position))
        counts = Counter((entry.computer, entry.player_result) for entry in self.host.service(Library).matching(query))
        played = []
        for side in Side:
            won, drawn, lost = (counts[side.other, result] for result in ("won", "drawn", "lost"))
            if won or drawn or lost:
                played.append(say("practise.results", side=side, won=won, drawn=drawn, lost=lost))
        return " ".join(played) or say("practise.no_results")

    def view(self) -> OpeningsView:
        (moves, name, _), has_ballots = self._openings[self.number], bool(deck(self.rules))
        return {
            "board": {**self.board.view(self.rules.first), "numbered": True},
            "game": game_switch(self.rules),
            "has_ballots": has_ballots,
            "number": self.number,
            "title": say("play.ballot", number=self.number) if has_ballots else name or say("practise.openings"),
            "moves": moves,
            "name": opening_label(self.game) * has_ballots,
            "favours": self._favours(),
            "results": self._results(),
            "lines": [line_text(line, len(self.game.moves)) for line in self.lines],
            "words": self.words,
            "found": self._found(),
        }
