"""The position editor."""

from crownhead.app.board_view import board_view
from crownhead.app.host import Json
from crownhead.app.play.new_game import chosen_rules
from crownhead.app.wording import house_rule_options, option, outcome_text, side_option
from crownhead.game import Game
from crownhead.notation.fen import FenError, Setup, read_setup, write_fen
from crownhead.rules.position import Position, Side
from crownhead.rules.variants import HOUSE_RULES, VARIANTS, Rules
from crownhead.text import say

TOOLS = ("dark-man", "dark-king", "light-man", "light-king", "erase")


class Editor:
    def __init__(self, rules: Rules, position: Position, bottom: Side) -> None:
        self.choices: Json = {"variant": rules.variant} | {name: name in rules.house_rules for name in HOUSE_RULES}
        self.setup = Setup(*position)
        self.bottom = bottom
        self.tool = TOOLS[0]
        self.typed: tuple[str, str] | None = None  # a FEN that could not be read, and why

    @property
    def rules(self) -> Rules:
        return chosen_rules(self.choices)

    def click(self, square: int | None) -> None:
        """Put down the chosen piece, or pick it up if it is there already."""
        bit = self.rules.board.bit.get(square or 0, 0)
        emptied = Setup(self.setup.dark & ~bit, self.setup.light & ~bit, self.setup.kings & ~bit, self.setup.turn)
        placed = Setup(
            emptied.dark | bit * self.tool.startswith("dark"),
            emptied.light | bit * self.tool.startswith("light"),
            emptied.kings | bit * self.tool.endswith("king"),
            emptied.turn,
        )
        self.setup, self.typed = emptied if placed == self.setup else placed, None

    def choose(self, name: str, value: object) -> None:
        before, self.typed = self.rules, None
        if name == "tool" and value in TOOLS:
            self.tool = str(value)
        elif name == "turn":
            self.setup = self.setup._replace(turn=Side(str(value)))
        elif name == "fen":
            self._read(str(value))
        elif name == "fill":
            self.setup = Setup(*before.start) if value else Setup(0, 0, 0, self.setup.turn)
        elif name in self.choices:
            self.choices[name] = value
            rules = self.rules
            if rules.size != before.size or (self.setup == Setup(*before.start) and rules.variant != before.variant):
                self.setup, self.bottom = Setup(*rules.start), rules.first

    def _read(self, fen: str) -> None:
        try:
            self.setup = read_setup(fen, self.rules)
        except FenError as error:
            self.typed = fen, str(error)

    def game(self) -> Game:
        """Raises a ValueError that says what is wrong with the position."""
        if self.typed:
            raise FenError(self.typed[1])
        game = Game(self.rules, write_fen(self.setup, self.rules))
        if absent := [side for side in Side if not game.position.pieces(side)]:
            raise FenError(say("analyse.no_pieces", side=absent[0]))
        if game.outcome:
            raise FenError(say("analyse.already_over", ending=outcome_text(game)))
        return game

    def view(self) -> Json:
        rules, setup = self.rules, self.setup
        try:
            fault, text = False, say("analyse.ready", side=self.game().turn.label)
        except FenError as error:
            fault, text = True, str(error)
        fen = self.typed[0] if self.typed else write_fen(setup, rules)
        return {
            "board": board_view(rules, Position(*setup), self.bottom)
            | {"forced": rules.board.squares_in(setup.uncrowned(rules))},
            "values": self.choices | {"tool": self.tool, "turn": setup.turn, "fen": fen},
            "tools": [option(tool, say(f"analyse.{tool}")) for tool in TOOLS],
            "turns": [side_option(side) for side in Side],
            "variants": [option(name, variant.label) for name, variant in VARIANTS.items()],
            "house_rules": house_rule_options(rules),
            "status": {"text": text, "fault": fault},
        }
