"""A naive move generator, written from the rule books with rows and columns. It shares no code with the product."""

from typing import NamedTuple

DIAGONALS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]


class Book(NamedTuple):
    size: int
    backwards: bool
    flying: bool
    choice: str
    far_row: str
    optional: bool = False


BOOKS = {
    "english": Book(8, False, False, "any", "stop"),
    "international": Book(10, True, True, "most", "man"),
    "russian": Book(8, True, True, "any", "king"),
    "brazilian": Book(8, True, True, "most", "man"),
    "pool": Book(8, True, True, "any", "man"),
    "italian": Book(8, False, False, "italian", "stop"),
    "spanish": Book(8, False, True, "spanish", "stop"),
    "czech": Book(8, False, True, "king", "stop"),
}


class Reference:
    """Pieces are {square number: (side, is a king)}."""

    def __init__(self, variant, house_rules=()):
        book = BOOKS[variant]
        self.book = book._replace(
            backwards=book.backwards or "men_capture_backwards" in house_rules,
            flying=book.flying or "flying_kings" in house_rules,
            optional="captures_optional" in house_rules,
        )
        self.italian = variant == "italian"
        cells = [(row, column) for row in range(book.size) for column in range(book.size)]
        dark_cells = [cell for cell in cells if sum(cell) % 2 == (0 if variant in ("italian", "spanish") else 1)]
        if variant == "spanish":  # numbered from Light's right-hand corner
            dark_cells.reverse()
        self.cell = dict(enumerate(dark_cells, 1))
        self.number = {cell: square for square, cell in self.cell.items()}

    def ray(self, square, direction):
        row, column = self.cell[square]
        cells = ((row + direction[0] * step, column + direction[1] * step) for step in range(1, self.book.size))
        return [self.number[cell] for cell in cells if cell in self.number]

    def on_far_row(self, square, side):
        return self.cell[square][0] == (self.book.size - 1 if side == "dark" else 0)

    def moves(self, pieces, side):
        """{(path, captured): the pieces afterwards}"""
        captures, steps = [], []
        for square, (owner, king) in pieces.items():
            if owner == side:
                others = {place: piece for place, piece in pieces.items() if place != square}
                captures += self.captures(others, side, king, (square,), ())
                steps += self.steps(others, side, king, square)
        best = max((self.rank(pieces, *capture[:2]) for capture in captures), default=None)
        captures = [capture for capture in captures if self.rank(pieces, *capture[:2]) == best]
        found = {}
        for path, taken, king in captures + (steps if self.book.optional or not captures else []):
            after = {place: piece for place, piece in pieces.items() if place != path[0] and place not in taken}
            found[path, taken] = {**after, path[-1]: (side, king or self.on_far_row(path[-1], side))}
        return found

    def rank(self, pieces, path, taken):
        kings = [pieces[square][1] for square in taken]
        ranks = {"any": 0, "most": len(taken), "italian": (len(taken), pieces[path[0]][1], sum(kings), kings)}
        ranks |= {"spanish": (len(taken), sum(kings)), "king": pieces[path[0]][1]}
        return ranks[self.book.choice]

    def empty_run(self, squares, pieces, king):
        run = []
        for square in squares if king and self.book.flying else squares[:1]:
            if square in pieces:
                break
            run.append(square)
        return run

    def steps(self, pieces, side, king, square):
        return [
            ((square, end), (), king)
            for direction in DIAGONALS
            if king or (direction[0] == 1) == (side == "dark")
            for end in self.empty_run(self.ray(square, direction), pieces, king)
        ]

    def captures(self, pieces, side, king, path, taken):
        found = []
        for direction in DIAGONALS:
            if not (king or self.book.backwards or (direction[0] == 1) == (side == "dark")):
                continue
            ray = self.ray(path[-1], direction)
            if king and self.book.flying:
                ray = ray[len(self.empty_run(ray, pieces, king)) :]
            if not ray or ray[0] not in pieces or ray[0] in taken or pieces[ray[0]][0] == side:
                continue
            if self.italian and not king and pieces[ray[0]][1]:
                continue
            stops, onward = [], []
            for landing in self.empty_run(ray[1:], pieces, king):
                arrives = not king and self.on_far_row(landing, side)
                route = (*path, landing), (*taken, ray[0])
                as_king = king or (arrives and self.book.far_row == "king")
                stops.append((*route, as_king))
                if not (arrives and self.book.far_row == "stop"):
                    onward += self.captures(pieces, side, as_king, *route)
            found += onward or stops
        return found
