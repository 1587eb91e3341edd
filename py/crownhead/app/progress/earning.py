"""What one game earns."""

from crownhead.coach.feats import feats_of
from crownhead.rules.position import Side
from crownhead.store.played_game import HINT, UNDO, PlayedGame
from crownhead.store.practice import day_of
from crownhead.store.progress import MOST_STARS, NO_PROGRESS, Bout, Progress

# Each badge for a game against the computer, the feat that earns it, and the least number that will do.
GAME_BADGES = {
    "king": ("kings", 1),
    "double": ("double", 1),
    "win": ("wins", 1),
    "two_for_one": ("two_for_one", 1),
    "triple": ("triple", 1),
    "three_kings": ("kings", 3),
    "three_stars": ("stars", MOST_STARS),
    "back_row": ("back_row", 1),
    "blockade": ("blockade", 1),
    "comeback": ("comeback", 1),
}


def stars_of(played: PlayedGame) -> list[bool]:
    """For winning, with no hint, and with no undo. Empty unless the game is a win that counts, on the ladder."""
    if played.player_score != 1 or played.pace is not None:
        return []
    # A game from before help was noted cannot claim to have had none.
    return [True, *(played.helps is not None and kind not in played.helps for kind in (HINT, UNDO))]


def earned_by(played: PlayedGame) -> Progress:
    game = played.game
    days = frozenset(map(day_of, (played.started, played.updated) * played.begun))
    progress = NO_PROGRESS._replace(days=days)
    if played.friends and (game.outcome or played.can_redo):
        score = {Side.DARK: 1, Side.LIGHT: -1, None: 0}[game.outcome.winner if game.outcome else None]
        bout = Bout(played.updated, played.friends[Side.DARK], played.friends[Side.LIGHT], score)
        return progress._replace(bouts={played.key: bout})
    if played.player_score is None or not played.computer:
        return progress
    stars = sum(stars_of(played))
    feats = feats_of(game, played.computer.other) | {"stars": stars, "wins": played.player_score}
    badges = frozenset(badge for badge, (feat, least) in GAME_BADGES.items() if feats.get(feat, 0) >= least)
    won = {played.level: stars} if stars else {}
    return progress._replace(stars=won, ladders={game.rules.variant: won} if won else {}, badges=badges)
