"""Far games whose messages go by hand. tests/app/test_sharing.py has how they start."""

from functools import partial
from random import Random

import pytest

from crownhead import Game, Side
from crownhead.correspondence.game import FarGame
from crownhead.correspondence.links import read_hand_link
from crownhead.links.games import LinkError, read_position_link, write_game_link
from crownhead.store.saved_game import read_game, write_game
from crownhead.store.stored import StoredDataError
from fake_page import FakePage
from far_page import Network
from library import backup_of, upload


def shared(page):
    """Copy the link to the game at one board."""
    row = page.send("share").view["dialog"]["links"][0]
    page.send("link_sent", game=row["game"]).send("close")
    return row["address"]


def sent(page):
    address = page.press("Send link").view["dialog"]["address"]
    page.send("close")
    return address


def opened(make=None):
    """After a move each, with Ann to move."""
    ann = (make or FakePage)("#play?opponent=friend").click(11, 15)
    ben = (make or partial(FakePage, seed=2))(shared(ann)).click(23, 19)
    return ann.go(sent(ben)), ben


def note(page):
    return page.view["status"].get("coach", "")


def only_game(page):
    [game] = page.stores["games"].values()
    return game


def old_link(page, moves, end=None):
    """As earlier releases write them."""
    game = Game()
    for move in moves.split():
        game.play(move)
    if end:
        end(game)
    return write_game_link(game, only_game(page)["key"])


def test_it_is_a_far_game_from_the_middle_of_one_at_one_board():
    ann = FakePage().new_game(opponent="friend", ballot="1", first_friend="Ann").click(25, 21, 11, 15)
    moves, ben = ann.moves, FakePage(shared(ann), seed=2)
    assert [type(page.controller.played) for page in (ann, ben)] == [FarGame, FarGame]
    assert (len(moves), ben.moves, ben.status, ann.buttons) == (5, moves, "Your turn, Light.", ["Send link"])
    assert (only_game(ann)["ballot"], only_game(ann)["friends"]["dark"]) == (1, "Ann")


def test_no_relay_hears_of_it_even_from_a_player_who_has_a_game_through_relays():
    net = Network()
    ann, ben = opened(net.page)
    ben.go(sent(ann.send("draw"))).press("Decline")
    net.wait(20)
    assert (ann.orders, ben.orders, ann.visit().orders, ann.settings["far_games"]) == ([], [], [], False)
    ann.new_game(opponent="far", name="Ann")
    secret = ann.played.pairing.secret
    ben.go(sent(ann.go(sent(ben)).click(8, 11)))
    net.wait(20)
    assert (len(ben.moves), ben.orders) == (3, [])
    assert {order["secret"] for orders in ann.orders for order in orders.get("seal", [])} == {secret}
    assert [relay.followers[ann] for relay in net.relays] == [[[secret]]] * 2


def test_a_draw_is_offered_and_accepted_by_link():
    ann, ben = opened()
    assert (ann.send("draw").view["dialog"], note(ann.reload())) == (None, "You have offered a draw.")
    assert note(ben.go(sent(ann))) == "Your friend offers a draw."
    assert ann.go(sent(ben.press("Accept"))).status == ben.status == "A draw, agreed by both players."
    assert (ann.notices, ben.notices, ann.buttons) == ([], [], ["Rematch"])


def test_a_move_is_withdrawn_freely_until_it_is_answered_and_then_only_by_agreement():
    ann, ben = opened()
    assert ann.click(8, 11).send("undo").moves == ["11-15", "23-19"]
    assert ann.reload().send("redo").moves == ["11-15", "23-19", "8-11"]
    ann.go(sent(ben.go(sent(ann.click(9, 13))).click(22, 18)))
    assert len(ann.send("undo").moves) == 4
    assert ann.go(sent(ben.go(sent(ann)).press("Accept"))).moves == ben.moves == ["11-15", "23-19"]
    assert (only_game(ann)["moves"], ann.notices, ben.notices) == (ben.moves, [], [])


def test_a_resignation_can_be_withdrawn_and_a_rematch_waits_until_it_has_been_sent():
    ann, ben = opened()
    assert (ann.resign().buttons, ann.send("undo").view["ended"]) == (["Send link"], False)
    ben.go(sent(ann.send("redo"))).press("Rematch").click(9, 13)
    assert (ann.go(sent(ben)).moves, ann.status, len(ann.stores["games"])) == (["9-13"], "Your turn, Light.", 2)


def test_a_phrase_that_crosses_a_move_loses_neither():
    ann, ben = opened()
    reply = sent(ben.go(sent(ann.click(8, 11))).click(22, 17))
    ann.send("open", kind="phrases").press("Oops!").go(reply)
    ben.go(sent(ann.click(4, 8)))
    assert (len(ben.moves), ben.view["top"]["says"], ann.notices, ben.notices) == (5, "Oops!", [], [])


def test_any_link_is_enough_to_go_on_in_another_browser():
    ann, _ = opened()
    elsewhere = FakePage(sent(ann.send("draw")), seed=3)
    assert (elsewhere.view["bottom"]["side"], elsewhere.buttons) == ("light", ["Accept", "Decline"])
    assert note(ann.go(sent(elsewhere.press("Decline")))) == "Your friend declines the draw."


def test_its_own_link_and_a_friends_backup_leave_a_player_on_their_side():
    ann, ben = opened()
    backup = backup_of(ben)
    ann.go(sent(ann.send("draw").click(8, 11)))
    upload(ann.go("#games"), backup).go("#play")
    assert (ann.view["bottom"]["side"], len(only_game(ann)["moves"]), note(ann)) == (
        "dark",
        3,
        "You have offered a draw.",
    )


# Earlier releases


def test_they_read_its_links_and_its_stored_form_until_more_than_moves_has_passed():
    ann, _ = opened()
    assert sent(ann.click(8, 11)) == old_link(ann, "11-15 23-19 8-11")
    assert (only_game(ann)["version"], only_game(ann).keys() & {"far", "logs"}) == (1, set())
    assert sent(ann.send("draw")).endswith("&side=light&dark=11-15,.,8-11,ask:draw&light=.,23-19&v=2")


@pytest.mark.parametrize(
    ("end", "status"),
    [
        (None, "Your turn, Dark."),
        (lambda game: game.resign(Side.LIGHT), "Dark wins: Light resigned."),
        (Game.agree_draw, "A draw, agreed by both players."),
    ],
)
@pytest.mark.parametrize("spoken", [False, True])
def test_their_next_link_joins_the_game_whatever_was_said_meanwhile(end, status, spoken):
    ann, _ = opened()
    ann.click(8, 11)
    if spoken:
        ann.send("act", act="say:hello")
    ann.go(old_link(ann, "11-15 23-19 8-11 22-17", end))
    assert (only_game(ann)["moves"], ann.status, ann.notices) == (["11-15", "23-19", "8-11", "22-17"], status, [])


def test_their_link_that_parts_from_the_game_on_its_writers_turn_keeps_both_versions_and_the_sides():
    ann, _ = opened()
    ann.go(old_link(ann, "11-15", Game.resign))
    assert (ann.view["bottom"]["side"], ann.status) == ("dark", "Dark wins: Light resigned.")
    assert sorted(game["moves"] for game in ann.stores["games"].values()) == [["11-15"], ["11-15", "23-19"]]


def test_moves_that_they_had_taken_back_can_be_redone_before_and_after_a_link():
    ann, _ = opened()
    stored = only_game(ann) | {"moves": ["11-15"], "undone": ["23-19", "8-11"]}
    stores = {"state": {"game": stored}, "games": {stored["key"]: stored}}
    assert FakePage(stores=stores).send("redo").send("redo").moves == ["11-15", "23-19", "8-11"]
    page = FakePage(old_link(ann, "11-15 23-19"), stores)
    assert (only_game(page)["undone"], page.send("redo").moves[-1]) == (["8-11"], "8-11")


def test_a_game_goes_on_after_one_of_their_tabs_has_dropped_its_logs():
    ann, ben = opened()
    ben.go(sent(ann.send("act", act="say:hello").click(8, 11)))
    stored = {name: value for name, value in only_game(ben).items() if name != "logs"}
    ben = FakePage(stores={"state": {"game": stored}, "games": {stored["key"]: stored}}).click(22, 17)
    ben.go(sent(ann.go(sent(ben)).click(4, 8)))
    assert (len(only_game(ann)["moves"]), only_game(ben)["moves"], ann.notices + ben.notices) == (5, ann.moves, [])


# Bad input


def test_a_link_with_logs_that_is_cut_short_anywhere_is_refused():
    whole = sent(opened()[0].send("draw")).partition("?")[2]
    for end in range(len("check=0"), whole.index("&v=")):
        with pytest.raises(LinkError, match="cut short"):
            read_position_link(whole[:end])


@pytest.mark.parametrize(
    ("logs", "cause"),
    [
        ({"dark": "11-20"}, "not legal"),
        ({"dark": "11-15,9-13"}, "out of turn"),
        ({"dark": "yes:draw"}, "does not allow"),
        ({"dark": "é"}, "cut short"),
        ({"dark": "say:hello," * 5000}, "cut short"),
        ({"side": "red"}, "cut short"),
    ],
)
def test_a_link_with_bad_logs_says_why_and_changes_nothing(logs, cause):
    ann, _ = opened()
    before = only_game(ann)
    ann.go(write_game_link(Game(), before["key"], {"side": "light"} | logs))
    assert (cause in ann.status, only_game(ann)) == (True, before)


@pytest.mark.parametrize("logs", [{"dark": "9-13"}, {"red": ""}, {"dark": 1}, []])
def test_stored_logs_that_do_not_make_the_moves_are_refused(logs):
    with pytest.raises(StoredDataError):
        read_game(only_game(opened()[0]) | {"logs": logs})


@pytest.mark.parametrize("seed", range(6))
def test_however_links_cross_or_repeat_both_ends_agree_and_keep_one_game(seed):
    random, pages = Random(seed), opened()
    links = [[], []]
    for _ in range(40):
        page = pages[who := random.randrange(2)]
        played = page.controller.played
        if (choice := random.random()) < 0.4 and links[1 - who]:
            page.go(random.choice(links[1 - who][-3:]))
        elif choice < 0.7 and page.controller.match.players_turn:
            page.send("typed", text=str(random.choice(played.game.legal_moves)))
        else:
            page.send("act", act=random.choice(["say:oops", "ask:back", "yes:back", "ask:draw", "no:draw"]))
        links[who].append(page.controller.match.far.link)
        played = page.controller.played
        assert read_game(write_game(played)).logs == read_hand_link(links[who][-1][6:], 0).logs == played.logs
    for who in (0, 1):
        pages[who].go(links[1 - who][-1])
    assert only_game(pages[0])["logs"] == only_game(pages[1])["logs"]
