"""What could not be read, and where."""

from typing import Self

from crownhead.text import say


class Problem(str):
    """A sentence that knows its place, so that the parts of a long file can be read apart and numbered afterwards."""

    line: int
    game: int
    what: str
    move: int  # 0 for none

    def __new__(cls, line: int, game: int, what: str, move: int = 0) -> Self:
        key = "pdn.problem_in_move" if move else "pdn.problem"
        problem = super().__new__(cls, say(key, line=line, game=game, move=move, what=what))
        problem.line, problem.game, problem.what, problem.move = line, game, what, move
        return problem

    def __reduce__(self) -> tuple[type[Self], tuple[int, int, str, int]]:
        return type(self), (self.line, self.game, self.what, self.move)
