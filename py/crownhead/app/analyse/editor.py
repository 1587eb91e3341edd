"""The position editor."""

from typing import TypedDict

from crownhead.app.board.view import BoardView, board_view
from crownhead.app.protocol import Option
from crownhead.app.wording import house_rule_options, option, outcome_text, side_option
from crownhead.game import Game
from crownhead.notation.fen import FenError, Setup, read_setup, write_fen
from crownhead.rules.position import Position, Side
from crownhead.rules.variants import VARIANTS, Rules
from crownhead.store.drafts import TOOLS, SetupDraft
from crownhead.text import say


class EditorView(TypedDict):
    board: BoardView
    values: dict[str, str | bool]
    tools: list[Option]
    turns: list[Option]
    variants: list[Option]
    house_rules: list[Option]
    status: str
    fault: bool


class Editor:
    def __init__(self, draft: SetupDraft) -> None:
        self.variant, self.tool, self.bottom, self.house_rules, _ = draft
        self.setups = dict(draft.fens)
        self.setups.setdefault(self.rules.size, Setup(*self.rules.start))
        self.typed: tuple[str, str] | None = None  # a FEN as it stands in its field, and why it cannot be read

    @staticmethod
    def of(rules: Rules, position: Position, bottom: Side) -> "Editor":
        setups = {rules.size: Setup(*position)}
        return Editor(SetupDraft(rules.variant, TOOLS[0], bottom, frozenset(rules.house_rules), setups))

    def draft(self) -> SetupDraft:
        return SetupDraft(self.variant, self.tool, self.bottom, self.house_rules, dict(self.setups))

    @property
    def rules(self) -> Rules:
        return Rules.with_house_rules(self.variant, dict.fromkeys(self.house_rules, self.variant == "english"))

    @property
    def setup(self) -> Setup:
        return self.setups[self.rules.size]

    @property
    def position(self) -> Position:
        return Position(*self.setup)

    def _set(self, setup: Setup) -> None:
        self.setups[self.rules.size], self.typed = setup, None

    def click(self, square: int | None) -> None:
        """Put down the chosen piece, or pick it up if it is there already."""
        bit, (dark, light, kings, turn) = self.rules.board.bit.get(square or 0, 0), self.setup
        emptied = Setup(dark & ~bit, light & ~bit, kings & ~bit, turn)
        added = (bit * (part in self.tool) for part in ("dark", "light", "king"))
        dark, light, kings = (bits | more for bits, more in zip(emptied[:3], added, strict=True))
        self._set(emptied if (dark, light, kings, turn) == self.setup else Setup(dark, light, kings, turn))

    def choose(self, name: str, value: str | bool) -> None:
        before, untouched = self.rules, self.position == self.rules.start
        if name == "tool" and value in TOOLS:
            self.tool = str(value)
        elif name == "turn":
            self._set(self.setup._replace(turn=Side(str(value))))
        elif name == "fill":
            self._set(Setup(*before.start) if value else Setup(0, 0, 0, self.setup.turn))
        elif name == "fen":
            try:
                self._set(read_setup(str(value), before))
                self.typed = str(value), ""
            except FenError as error:
                self.typed = str(value), str(error)
        elif name == "variant":
            if untouched:
                del self.setups[before.size]
            self.variant, self.typed = str(value), None
            if self.rules.size not in self.setups:
                self.setups[self.rules.size], self.bottom = Setup(*self.rules.start), self.rules.first
        else:
            self.house_rules = self.house_rules | {name} if value else self.house_rules - {name}

    def game(self) -> Game:
        """Raises a FenError that says what is wrong with the position."""
        if self.typed and self.typed[1]:
            raise FenError(self.typed[1])
        game = Game(self.rules, write_fen(self.setup, self.rules))
        if absent := [side for side in Side if not game.position.pieces(side)]:
            raise FenError(say("analyse.no_pieces", side=absent[0]))
        if game.outcome:
            raise FenError(say("analyse.already_over", ending=outcome_text(game)))
        return game

    def view(self) -> EditorView:
        rules, setup = self.rules, self.setup
        try:
            fault, status = False, say("analyse.ready", side=self.game().turn)
        except FenError as error:
            fault, status = True, str(error)
        board = board_view(rules, self.position, self.bottom)
        board["forced"] = rules.board.squares_in(setup.uncrowned(rules))
        fen = self.typed[0] if self.typed else write_fen(setup, rules)
        chosen = dict.fromkeys(self.house_rules, True)
        return {
            "board": board,
            "values": {"variant": self.variant, "tool": self.tool, "turn": setup.turn, "fen": fen, **chosen},
            "tools": [option(tool, say(f"analyse.tool.{tool}")) for tool in TOOLS],
            "turns": [side_option(side) for side in Side],
            "variants": [option(name, variant.label) for name, variant in VARIANTS.items()],
            "house_rules": house_rule_options(rules),
            "status": status,
            "fault": fault,
        }
