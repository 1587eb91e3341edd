"""Whatever two friends do, in whatever tabs, and whatever the relays lose: they end with the same game."""

from random import Random

import pytest

from crownhead import Game, Side
from crownhead.correspondence.acts import PHRASES, QUESTIONS, Act, Course
from crownhead.correspondence.game import FarGame, new_pairing
from crownhead.correspondence.messages import message_of, read_message, receive, write_message
from crownhead.store.played_game import LONGEST_LOG
from far_page import Network

WORDS = [f"{verb}:{question}" for verb in ("ask", "yes", "yes", "no") for question in QUESTIONS]
WORDS += ["ask:back"] * 3 + [f"say:{PHRASES[0]}", "claim"]


def random_act(played, random):
    """With all that the protocol allows, which is more than this page offers."""
    words = [word for word in WORDS if played.course.allows(Act(played.side, word, 0, LONGEST_LOG))]
    words = [word for word in words if word != "yes:draw" or random.random() < 0.2]
    moves = played.game.legal_moves if played.game.turn is played.side else []
    if played.may("resign") and random.random() < 0.02:
        return "resign"
    return str(random.choice(moves)) if moves and random.random() < 0.6 else random.choice(words)


def two_ends(fen=None):
    first = new_pairing("Ann")._replace(public="a" * 64)
    second = new_pairing("Ben", first.secret)._replace(public="b" * 64, friend=first.public)
    return [FarGame(Game(fen=fen), side, pairing, 0) for side, pairing in zip(Side, (first, second), strict=True)]


@pytest.mark.parametrize("fen", [None, "B:WK32:BK1", "B:W22,23:B10,11"])
def test_no_honest_message_is_refused_however_late_or_often_it_comes(fen):
    for seed in range(40):
        random, ends = Random(seed), two_ends(fen)
        messages = [[message_of(end)] for end in ends]
        for _ in range(40):
            who = random.randrange(2)
            if random.random() < 0.6:
                ends[who].act(random_act(ends[who], random))
            else:
                receive(ends[who], ends[1 - who].pairing.public, random.choice(messages[1 - who][-3:]))
            messages[who].append(message_of(ends[who]))
        for who in (0, 1):
            receive(ends[who], ends[1 - who].pairing.public, read_message(write_message(messages[1 - who][-1])))
        one, other = ((end.game.moves, end.game.outcome, end.course.asked, end.course.rematch) for end in ends)
        assert one == other, seed


def test_a_move_that_follows_a_crossed_answer_still_comes_before_what_it_had_not_seen():
    logs = {Side.DARK: "11-15 . ask:back 15x22 resign", Side.LIGHT: ". 22-18 . yes:back . 25x18"}
    course = Course(Game(), {side: tuple(log.split()) for side, log in logs.items()})
    assert (len(course.game.moves), course.game.outcome.winner) == (4, Side.LIGHT)


@pytest.mark.parametrize("mover", Side)
def test_a_move_comes_before_a_word_that_crossed_it(mover):
    start = Game() if mover is Side.DARK else Game(fen="W:W21-32:B1-12")
    move = str(start.legal_moves[0])
    course = Course(start, {mover: (move,), mover.other: ("say:hello",)})
    assert (list(map(str, course.game.moves)), list(course.said)) == ([move], [mover.other])


@pytest.mark.parametrize("seed", range(6))
def test_tabs_devices_and_failing_relays_end_in_one_game(seed):
    random, net = Random(seed), Network()
    ann, ben = net.pair()
    pages = [ann, ben, ann.new_tab(), ben.visit()]
    for _ in range(60):
        page, relay, dice = random.choice(pages), random.choice(net.relays), random.random()
        if dice < 0.55:
            act = random_act(page.played, random)
            page.send("typed", text=act) if act[0].isdigit() else page.send("act", act=act)
        elif dice < 0.7:
            page.slow = not page.slow
        elif dice < 0.8:
            page.set_online(not page.online)
        elif dice < 0.9:
            relay.refusing = not relay.refusing
            relay.events.clear()
            relay.hang_up()
        net.wait(random.randrange(3))
    for page in pages:
        page.slow = net.relays[0].refusing = False
        page.set_online(True)
    net.wait(130)
    games = [{key: (game["moves"], game["ending"]) for key, game in page.stores["games"].items()} for page in pages]
    assert all(each == games[0] for each in games)
    assert not any(page.stores.get("unreadable") for page in pages)
    offers = net.relays[0].offers
    net.wait(130)
    assert net.relays[0].offers == offers


def test_a_game_of_300_plies_fits_the_smallest_relay():
    """nostr-relay takes 4,096 characters, which is 2,560 before NIP-44, and 266 of those are the signature."""
    random, game = Random(1), Game(fen="B:WK29,K30,K31,21,22,23,24:BK1,K2,K3,9,10,11,12")
    while len(game.moves) < 300:
        quiet = [move for move in game.legal_moves if not _gives_a_capture(game, move)]
        men = [move for move in quiet if not game.position.kings & game.rules.board.bit[move.start]]
        kings = [move for move in quiet if move not in men]
        game.play(random.choice((men if game.quiet_plies > 60 else kings) or quiet or game.legal_moves))
    dark, light = (tuple(text for move in game.moves[first::2] for text in (".", str(move))) for first in (0, 1))
    end = two_ends(game.start_fen)[1]
    end.use(end.pairing._replace(acts=light, heard=dark[1:], heard_proof="c" * 32))
    assert (end.game.moves, len(write_message(message_of(end))) <= 2560 - 270) == (game.moves, True)


def _gives_a_capture(game, move):
    after = game.copy()
    after.play(move)
    return any(reply.captured for reply in after.legal_moves)
