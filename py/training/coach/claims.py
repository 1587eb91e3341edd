"""Read what the coach says as a player would, and hold each claim to the board. It shares no code with the writer.

A claim is a phrase and a test. A sentence with no known phrase in it counts as false, so none goes unread.
"""

import re
from collections.abc import Callable, Sequence

from crownhead import Engine, Game, Move, Side, hint
from crownhead.notation.squares import read_square
from crownhead.openings import deck
from crownhead.rules.position import Position
from training.coach.witness import CLEAR, LOOKS, WON, Witness, ahead, plies_to_progress

_WORDS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_MOVE = r"\b[a-h]?\d+(?:[-x][a-h]?\d+)+\b"
_SACRIFICE = r"gives up|you give|and lost|loses at least|take something|take all"
_KING_LOST = r"(?:is|includes|gives up) a king|are kings|all that you have|game at once"
_SHORT = {
    "<side>": r"(Dark|Light|[Yy]ou|It|it|This)",
    "<n>": r"(a|one|two|three|four|five|\d+)",
    "<pieces>": r"(a|one|two|three|four|five|\d+) (?:pieces?|man|men|kings?)",
}


class Reading(Witness):
    """Some words about `move`, with the line that they tell and the square that is marked on the board."""

    is_solution = False  # the line is a puzzle's

    def __init__(self, game: Game, text: str, move: Move | str, line: Sequence[Move | str], marked: int | None) -> None:
        super().__init__(game, line)
        self.game, self.text, self.other = game, text, game.turn.other
        self.start, self.first = self.positions[0], self.moves[0]
        self.move = Witness(game, [move]).moves[0]
        self.played = self.after(self.start, self.move)
        named = re.search(r"(?:piece|man|king|crown) on ([a-h]?\d+)", text)
        self.square = read_square(named[1], game.rules) if named else marked or 0
        self.is_hint = text.startswith(("Play ", "Follow the arrow", "Yes! That is the move"))
        self.about_reply = self.first == self.move and not self.is_hint
        self.actor = self.other if self.about_reply else self.mover  # whose move is named or drawn

    def names_the_right_move(self, name: str) -> bool:
        return [name] == [str(move) for move in self.moves[self.about_reply :][:1]]

    def is_proved(self, side: Side, pieces: int) -> bool:
        """The line shows it, and no other defence does better."""
        shown = self.taken_by(side) - self.taken_by(side.other) == pieces and bool(self.positions[-1].pieces(side))
        if side is self.mover and pieces <= 0:
            return shown and self.nets(self.start, self.first) >= pieces
        return shown and self.forces(1 if side is self.mover else 2, side, pieces)

    def trades(self, side: Side, given: int, taken: int) -> bool:
        return self.taken_by(side) == taken and self.is_proved(side, taken - given)

    def jumps(self) -> list[int]:
        """The pieces that each ply takes, from the first move of the side whose play is told."""
        is_own = re.search("^(?:Well found|This gives up|Every move loses)", self.text) or self.is_solution
        is_punished = self.about_reply and not is_own
        return [len(move.captured) for move in self.moves[is_punished:]]

    def in_centre(self, square: int) -> bool:
        middle = (self.rules.size - 1) / 2
        row, column = self.rules.board.place[square]
        return abs(row - middle) < 1 and abs(column - middle) < middle - 1

    def on_edge(self, square: int) -> bool:
        return self.rules.board.place[square][1] % (self.rules.size - 1) == 0

    def holds_diagonal(self, position: Position) -> bool:
        """Whether the mover has a king on the one diagonal that joins two corners."""
        place, last = self.rules.board.place, self.rules.size - 1
        kings = self.rules.board.squares_in(position.pieces(self.mover) & position.kings)
        return any(
            row == (column if self.rules.mirrored else last - column) for row, column in map(place.__getitem__, kings)
        )

    def leaves_home(self) -> bool:
        home = 0 if self.mover is Side.DARK else self.rules.size - 1
        return self.rules.board.place[self.move.start][0] == home and not self.is_king(self.start, self.move.start)

    def is_behind_a_man(self) -> bool:
        (row, column), (front, beside) = map(self.rules.board.place.__getitem__, (self.move.end, self.square))
        is_own = self.square in self.rules.board.squares_in(self.played.pieces(self.mover) & ~self.played.kings)
        return is_own and front - row == (1 if self.mover is Side.DARK else -1) and abs(column - beside) == 1

    def king_comes_nearer(self) -> bool:
        place, enemies = self.rules.board.place, self.rules.board.squares_in(self.start.enemy)
        was, now = (
            min(max(abs(a - b) for a, b in zip(place[square], place[enemy], strict=True)) for enemy in enemies)
            for square in (self.move.start, self.move.end)
        )
        return self.is_king(self.start, self.move.start) and now < was

    def all_nets(self, ply: int = 0) -> list[int]:
        return [self.nets(self.positions[ply], move) for move in self.options(self.positions[ply])]

    def throws_away(self) -> bool:
        return self.move.effect not in [move.effect for move in self.keeping()]

    def has_a_free_king(self) -> bool:
        men = (move for move in self.keeping() if not self.is_king(self.start, move.start))
        return any(self.runs_through(self.after(self.start, move), move.end, 1) for move in men)

    def draws_by_repetition(self, plies: int) -> bool:
        game = self.game.copy()
        game.replay(self.moves[:plies])
        return game.positions.count(game.position) >= 3

    def distances(self) -> list[int]:
        game = self.game.copy()
        game.play(self.move)
        return plies_to_progress(game)

    def is_too_slow(self) -> bool:
        game = self.game.copy()
        game.play(self.move)
        return bool(game.outcome) or self.distances()[-1] > game.countdowns[0].plies_left

    def gets_a_king(self, nodes: int) -> bool:
        """In the line, or soon after it in a search's. A search may put off a crowning that is there to be made."""
        game = Game(self.rules, self.game.fen)
        for move in self.moves:
            game.play(move)
        while len(game.moves) < len(self.moves) + 16 and not game.outcome:
            if game.turn is self.mover and any(move.crowns for move in game.legal_moves):
                return True
            game.play(Engine().search(game, nodes=nodes).move)
        return bool(Witness(self.game, game.moves).crowned(self.mover))


Test = Callable[..., object]  # it takes a Reading, then the sides and numbers in the phrase

MATERIAL: dict[str, Test] = {
    "is called “": lambda r: any(r.jumps()[2::2]),  # tests/coach/test_shots.py holds each name to its mechanism
    "is called “Two for one”": lambda r: r.jumps()[:3] == [0, 1, 2],
    "is called “Three for two”": lambda r: r.jumps()[:3] == [0, 2, 3] or r.jumps()[:5] == [0, 1, 0, 1, 3],
    "lets <side> jump.* take <pieces> for nothing": lambda r, side, n: r.trades(side, 0, n),
    "<side> can jump .* and take <pieces>": lambda r, side, n: r.trades(side, 0, n),
    "was under attack, and still is": lambda r: r.square in r.victims(r.start, r.other) & r.victims(r.played, r.other),
    "lets? <side> jump|After it <side> can jump": lambda r, side: side is r.other and r.moves[1].captured,
    "<side> is <pieces> worse off": lambda r, side, n: r.is_proved(side.other, n),
    "<side> (?:has|have) taken <n> and lost (?:only )?<n>": lambda r, side, taken, given: r.trades(side, given, taken),
    "<side> gives? <n> and takes? <n>": lambda r, side, given, taken: r.trades(side, given, taken),
    "taking <pieces> and losing only <pieces>": lambda r, taken, given: r.trades(r.mover, given, taken),
    "a shot": lambda r: not r.moves[r.about_reply].captured and r.moves[r.about_reply + 1].captured,
    "a shot|a fight that you win": lambda r: r.taken_by(r.actor) > r.taken_by(r.actor.other),
    "is trapped": lambda r: r.cannot_escape(r.positions[2], r.square),
    "(?:have|and) trapped|It traps": lambda r: r.cannot_escape(r.positions[1], r.square),
    "<side> (?:wins|can win|could have won) <pieces> by force": lambda r, side, n: r.is_proved(side, n),
    "<side> gives up a king without": lambda r, side: r.kings_taken_by(side.other) and not r.kings_taken_by(side),
    "best play found, <side> comes out <pieces> better off within <n> moves": lambda r, side, n, turns: (
        r.taken_by(side) - r.taken_by(side.other) == n and len(r.plies_of(side)) <= turns
    ),
    "taken <pieces>.* lost none": lambda r, n: r.trades(r.mover, 0, n),
    "Every move loses at least <pieces>": lambda r, n: max(r.all_nets()) == -n,
    "Every other move loses a piece": lambda r: sorted(r.all_nets())[-2] < 0 <= r.nets(r.start, r.move),
    "only <n> moves? do(?:es)? not lose a piece": lambda r, n: sum(net >= 0 for net in r.all_nets(-1)) == n,
    "<side> (?:is|runs) short of room": lambda r, side: r.positions[-1].turn is side,
    "after <n> moves": lambda r, turns: len(r.moves) == 2 * turns,
    "(?:It|This) gives up <pieces>": lambda r, n: r.nets(r.start, r.move) == -n,
    "It takes <pieces>": lambda r, n: len(r.move.captured) == n,
    "<side> has no jump in reply|gives <side> no jump": lambda r, side: not r.victims(r.played, side),
    "<side> (?:can )?jump (?:back|too)": lambda r, side: r.moves[1 + (side is r.mover)].captured,
    "take something on the way": lambda r: r.taken_by(r.other) or r.victims(r.played, r.other),
    "best play found, you soon win as much back": lambda r: r.taken_by(r.mover) >= r.taken_by(r.other) > 0,
    "best play found, you soon win more back": lambda r: r.taken_by(r.mover) > r.taken_by(r.other) > 0,
    "take all that you have left": lambda r: not r.positions[-1].pieces(r.mover),
    "starts with a sacrifice": lambda r: r.moves[1].captured and not r.move.captured,
    "includes a king": lambda r: r.kings_taken_by(r.other) and r.taken_by(r.other) > 1,
    "piece that <side> loses? is a king": lambda r, side: r.kings_taken_by(side.other) == r.taken_by(side.other) == 1,
    "pieces that <side> loses? are kings": lambda r, side: r.kings_taken_by(side.other) == r.taken_by(side.other) > 1,
    "<side> was about to (?:jump|win)": lambda r, side: r.square in r.victims(r.start, side),
    "moves (?:it )?away": lambda r: r.move.start == r.square and r.move.end not in r.victims(r.played, r.other),
    "stops that": lambda r: r.square not in r.victims(r.played, r.other),
    "jumps it": lambda r: r.square in r.moves[1].captured,
    "It attacks": lambda r: r.square in r.victims(r.played, r.mover) - r.victims(r.start, r.mover),
    "lets <side> .*attack the": lambda r, side: r.square in r.victims(r.positions[2], side),
    "swaps pieces|offered a swap": lambda r: r.taken_by(r.mover) == r.taken_by(r.other) > 0,
    "while <side> has fewer": lambda r, side: ahead(r.start, side) < 0,
    "<side> (?:has|have) more pieces": lambda r, side: ahead(r.start, side) > 0,
    "You are <pieces> ahead": lambda r, n: ahead(r.start, r.mover) == n,
    "You are <pieces> behind": lambda r, n: ahead(r.start, r.mover) == -n,
    "Nothing is won or lost": lambda r: ahead(r.start, r.mover) == 0,
}
KINGS: dict[str, Test] = {
    "<side> (?:soon )?gets? a king": lambda r, side: r.crowned(side),
    "you soon get a king": lambda r: not r.has_a_free_king(),
    "<side> gets a king within <n> moves": lambda r, side, turns: len(r.plies_of(side)) <= turns,
    "<side> gets a king on": lambda r, side: r.square in [square for _, square in r.crowned(side)],
    "It makes a king|got a king": lambda r: (r.first.start, r.first.end) in r.crowned(r.mover),
    "gets you through to crown on": lambda r: (r.move.start, r.square) in r.crowned(r.mover),
    "But you take a king": lambda r: r.kings_taken_by(r.mover) > r.kings_taken_by(r.other),
    "worth about three men": lambda r: r.rules.flying_kings,
    "nothing (?:can|could) stop": lambda r: r.runs_through(r.positions[1], r.first.end),
}
PLACES: dict[str, Test] = {
    "opens the back row|guard off the back row": lambda r: r.leaves_home(),
    "keeps it at home": lambda r: r.first.start != r.move.start,
    "goes to the edge|On the edge": lambda r: r.on_edge(r.move.end),
    "takes a square in the centre": lambda r: r.in_centre(r.first.end) and not r.in_centre(r.first.start),
    "gives up a square in the centre": lambda r: r.in_centre(r.move.start) and not r.in_centre(r.move.end),
    "king on the long diagonal": lambda r: r.holds_diagonal(r.positions[1]) and not r.holds_diagonal(r.start),
    "gives up the long diagonal": lambda r: r.holds_diagonal(r.start) and not r.holds_diagonal(r.played),
    "which keeps it\\.": lambda r: r.holds_diagonal(r.positions[1]),
    "backs up": lambda r: r.is_behind_a_man(),
    "brings your king nearer": lambda r: r.king_comes_nearer(),
    "the only move(?: that you have)?\\.|the only way": lambda r: len(r.options(r.start)) == 1,
    "You must jump": lambda r: all(move.captured for move in r.options(r.start)),
    "standard tournament opening": lambda r: any(
        ballot.moves[: len(r.game.moves) + 1] == tuple(map(str, [*r.game.moves, r.move])) for ballot in deck().values()
    ),
}
RESULTS: dict[str, Test] = {
    "<side> (?:win|could have won) the game at once|<side> wins the game\\.": lambda r, side: (
        len(r.plies_of(side)) == 1 and r.positions[-1].turn is not side and not r.options(r.positions[-1])
    ),
    "wins the game within <n> moves": lambda r, n: any(
        r.score(r.played, r.mover, nodes) >= 3 * WON - 2 * (n - 1) for nodes in LOOKS
    ),
    "<side> can (?:now |still )?force a win|<side> can still win": lambda r, side: r.wins(r.played, side),
    "could have forced a win": lambda r: r.wins(r.positions[1], r.mover),
    "game (?:is|was) lost": lambda r: r.wins(r.start, r.other),
    "may still go wrong": lambda r: r.can_last(r.played, r.mover, 4),
    "That loses": lambda r: r.wins(r.played, r.other),
    "wins too|keeps the win": lambda r: r.wins(r.played, r.mover),
    "does not win|is not it": lambda r: r.score(r.played, r.mover, LOOKS[1]) < WON,
    "lets the win go": lambda r: r.result(r.start, r.mover) in (1, None) and r.result(r.played, r.mover) == 0,
    "hold a draw|Still a draw": lambda r: r.result(r.played, r.mover) == 0,
    "repeat(?:s|ed) the position a third time": lambda r: r.draws_by_repetition(1),
    "lets <side> .*repeat the position a third time": lambda r, side: side is r.other and r.draws_by_repetition(2),
    "this is a draw": lambda r: abs(r.score(r.played, r.mover, LOOKS[1])) <= 10 and r.is_sound(r.move),
    "too slow|hold out for a draw": lambda r: r.is_too_slow(),
    "getting closer": lambda r: r.distances()[-1] < min(r.distances()[:-1]),
    "no closer": lambda r: r.distances()[-1] >= r.distances()[-3],
}
OPINIONS: dict[str, Test] = {
    "no better move|nothing much better|Nothing wrong": lambda r: r.is_sound(r.move) and not r.throws_away(),
    "best move that I can find|looks best|costs nothing|on purpose": lambda r: r.is_sound(r.move),
    "Well found|finds no fault|move that the review prefers": lambda r: r.is_sound(r.move),
    "(?:review|It) (?:prefers|rates) ": lambda r: r.first.effect != r.move.effect and r.is_no_worse(r.first, r.move),
    "review sees <side> losing": lambda r, side: any(r.score(r.played, side, nodes) < 0 for nodes in LOOKS),
    "so far ahead that this changes little": lambda r: (
        r.is_sound(r.move) and any(r.wins(r.played, side) for side in Side)
    ),
    "a hint gives": lambda r: hint(r.game).move.effect == r.move.effect,
    "found something better": lambda r: len(r.options(r.start)) > 1,
}
# Who is said to do a thing.
SIDES: dict[str, Test] = {
    "<side> (?:can answer|answers|(?:can )?follows? the arrow|can (?:now )?hold)": lambda r, side: side is r.other,
    "<side> (?:could have|had a shot)": lambda r, side: side is r.mover and not r.about_reply,
}
# Of a puzzle's whole solution.
THEMES: dict[str, Test] = {
    "give <pieces>, and take <n>": lambda r, given, taken: (r.taken_by(r.other), r.taken_by(r.mover)) == (given, taken),
    "take more than you give": lambda r: r.taken_by(r.mover) > r.taken_by(r.other),
    "takes no more pieces than it gives": lambda r: r.taken_by(r.mover) <= r.taken_by(r.other),
    "much the better position": lambda r: any(r.score(r.start, r.mover, nodes) >= 0.9 * CLEAR for nodes in LOOKS),
    "it comes out <pieces> better off": lambda r, n: r.taken_by(r.mover) - r.taken_by(r.other) == n,
    "<pieces> (?:is|are) given": lambda r, n: r.taken_by(r.other) == n,
    "through (?:to|and) be crowned": lambda r: any(map(r.gets_a_king, LOOKS)),
    "trapping a piece|nowhere safe to go": lambda r: any(
        r.cannot_escape(r.positions[-3], square) for square in r.rules.board.squares_in(r.positions[-3].own)
    ),
    "it is won from here": lambda r: r.wins(r.positions[-1], r.mover),
    "played out to the win": lambda r: not r.options(r.positions[-1]),
}
# Words that claim nothing about the board, beyond any move that they name.
ASIDES = (
    r"^Play \S+$|^Follow the arrow|^Yes!|^Swaps tend to help|^The harm shows only later|to go\.$"
    r"|^Look for another|^That is the move that was played|^There are too many jumps"
)


def _pattern(phrase: str) -> re.Pattern[str]:
    return re.compile(re.sub("|".join(_SHORT), lambda found: _SHORT[found[0]], phrase))


CLAIMS = [
    (_pattern(phrase), test)
    for claims in (MATERIAL, KINGS, PLACES, RESULTS, OPINIONS, SIDES, THEMES)
    for phrase, test in claims.items()
]


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?]) ", text)


def is_read(sentence: str) -> bool:
    return bool(re.search(ASIDES, sentence)) or any(pattern.search(sentence) for pattern, _ in CLAIMS)


def false_claims(
    game: Game, text: str, move: Move | str, line: Sequence[Move | str], marked: int | None = None, solves: bool = False
) -> list[str]:
    """What the text says that is not so. `move` is the one played or advised in the game's position."""
    reading = Reading(game, text, move, line, marked)
    reading.is_solution = solves
    false = [name for name in re.findall(_MOVE, text) if not reading.names_the_right_move(name)]
    for sentence in sentences(text):
        if not is_read(sentence):
            false.append(f"unread: {sentence}")
        for pattern, test in CLAIMS:
            if (found := pattern.search(sentence)) and not _holds(test, reading, found):
                false.append(found[0])
    if reading.is_hint and reading.nets(reading.start, reading.move) < 0 and not re.search(_SACRIFICE, text):
        false.append("no word of the sacrifice")
    false += re.findall(r"\b1 (?:moves|pieces)", text)
    if reading.is_hint and reading.mover.name.title() in text:
        false.append("the player, who is “you”, is named as if another")
    return false


def bad_advice(game: Game, text: str, move: Move | str, line: Sequence[Move | str]) -> list[str]:
    """What is wrong with words that may all be true. The line is a hint's, a better move's, or that of `move`."""
    reading, faults = Reading(game, text, move, line, None), []
    # Where the count of moves has run on, a sacrifice may be the only way to win in time.
    hurried = game.quiet_plies >= 16 or game.countdowns[0].rule != "quiet"
    if not (reading.about_reply or hurried) and reading.sacrifices_needlessly():
        faults.append("a needless sacrifice")
    if game.rules.flying_kings and reading.is_king(reading.start, reading.move.start):
        faults += re.findall("king nearer|goes to the edge|in the centre", text)  # these mean little to a flying king
    if reading.first == reading.move and reading.kings_taken_by(reading.other) and not re.search(_KING_LOST, text):
        faults.append("no word of the king that is lost")
    return faults


def false_summary(game: Game, text: str, player: Side | None, marked: int) -> list[str]:
    """The same for what is said of a whole game, in which `marked` of the player's moves have a mark."""
    witness = Witness(game, [])
    lost = [side for side in Side if player in (None, side) and witness.wins(game.position, side.other)]
    if found := re.search(r"(\d+) (?:moves?|of your moves) .*worth another look", text):
        return [] if int(found[1]) == marked else [found[0]]
    if found := re.search("does not see the last position as lost|[Nn]o mistakes", text):
        return [found[0]] if marked or lost else []
    if found := re.search("(Dark|Light) ends in a lost position", text):
        return [] if witness.score(game.position, Side(found[1].lower()), LOOKS[1]) < 0 else [found[0]]
    return [] if "no choices" in text and not marked else [f"unread: {text}"]


def _holds(test: Test, reading: Reading, found: re.Match[str]) -> bool:
    values: list[Side | int] = []
    for word in filter(None, found.groups()):
        if word in _WORDS or word.isdigit():
            values.append(_WORDS.get(word) or int(word))
        else:
            values.append(Side(word.lower()) if word in ("Dark", "Light") else reading.mover)
    try:
        return bool(test(reading, *values))
    except (IndexError, ValueError):  # the line is too short to show it
        return False
