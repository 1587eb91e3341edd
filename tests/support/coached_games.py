"""Games for the coach to judge."""

from crownhead import Game

# Anderson and Wyllie's sixth game at Edinburgh in 1847. Light resigned with the pieces level.
EDINBURGH = (
    "11-15 22-18 15x22 25x18 8-11 29-25 10-15 25-22 4-8 24-20 12-16 21-17 8-12 17-14 16-19 23x16 12x19 27-23 9-13 "
    "23x16 6-10 32-27 10x17 27-23 1-6 16-12 6-10 23-19 15x24 28x19 17-21 26-23 5-9 31-27 10-14 19-15 11-16 20x11 "
    "7x16 27-24 16-20 24-19 14-17 30-26 21-25"
)
SHOT = "6-9 17-14 9x18 22x8", "B:W17,22,25:B1,6,11"  # Dark walks into a two-for-one


def game_of(moves, fen=None):
    game = Game(fen=fen)
    for move in moves.split():
        game.play(move)
    return game
