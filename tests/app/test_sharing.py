"""Links to games, playing by link, and diagrams."""

import zlib
from base64 import urlsafe_b64encode
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crownhead import Game, Side, write_pdn
from crownhead.links.games import LinkError, read_position_link, write_game_link
from crownhead.links.records import read_record_link, write_record_link
from crownhead.notation.diagram import diagram_svg
from fake_page import FakePage
from library import link
from positions import ALL_RULES, random_game, rules_id
from trees import random_record, shape

GAME_LINK = "v=1&check=ad8c97b4&variant=english&rules=flying_kings&game=5eed&end=light-resigned&moves=11-15.22-18.15x22"
RECORD_LINK = (
    "v=1&pdn=eNqLdi1LzStRUHJOTDu8UimWK9o9MTc1pLIgVUHJyFDHSccCCP0MdQyAUlyGeg"
    "qGhrqGpgoaQJalrqGxQrVrSmZeUmlRekatpoIWFwBdaBS9"
)


def query(address):
    return address.partition("?")[2]


def kept(page):
    return sorted(game["moves"] for game in page.stores["games"].values())


def friends():
    """Two browsers, after a move each. The first has yet to open the reply."""
    first = FakePage("#play?opponent=friend").click(11, 15)
    return first, FakePage(link(first), seed=2).click(23, 19)


def test_version_1_links_open_whole():
    game, _, key = read_position_link(GAME_LINK)
    assert (len(game.moves), game.rules.flying_kings, game.outcome, key) == (3, True, ("dark", "resignation"), "5eed")
    assert query(write_game_link(game, key)) == GAME_LINK
    record = read_record_link(RECORD_LINK)
    assert (record.tags["Event"], [node.comment for node in record.root.children]) == ("Café", ["", "Edinburgh"])


def test_two_friends_continue_one_saved_game():
    first, second = friends()
    assert (second.view["bottom"]["side"], second.buttons) == ("light", ["Send link"])
    first.go(link(second)).click(8, 11)
    second = second.reload(link(first))
    assert kept(first) == kept(second) == [["11-15", "23-19", "8-11"]]
    assert (first.view["bottom"]["side"], second.view["bottom"]["side"]) == ("dark", "light")
    assert first.notices == second.notices == []


def test_a_link_never_destroys_the_game_in_progress():
    first, second = friends()
    first.go("#play?opponent=friend").click(9, 13).go(link(second))
    assert (first.moves, kept(first)) == (["11-15", "23-19"], [["11-15", "23-19"], ["9-13"]])


def test_an_old_link_opens_the_latest_position():
    first, second = friends()
    second.go(link(first))
    assert (second.moves, second.notices[-1][:25]) == (["11-15", "23-19"], "That link is from earlier")


def test_a_link_with_other_moves_keeps_both_versions():
    first, second = friends()
    first.click(22, 18).go(link(second))
    assert kept(first) == [["11-15", "22-18"], ["11-15", "23-19"]]
    assert "does not follow" in first.notices[-1]


def test_a_resignation_travels_by_link():
    first, second = friends()
    first.go(link(second)).resign()
    assert second.go(link(first)).status == first.status
    assert [game["ending"]["winner"] for game in second.stores["games"].values()] == ["light"]


def test_a_player_who_resigns_after_moving_resigns_for_their_own_side():
    _, second = friends()
    assert second.resign().stores["state"]["game"]["ending"]["winner"] == "dark"


def sent(page):
    """The link, after Copy."""
    [row] = [row for row in page.send("share").view["dialog"]["links"] if "game" in row]
    page.send("link_sent", game=row["game"]).send("close")
    return row["address"]


def test_sending_the_link_gives_the_friend_their_side_and_stops_the_clock():
    first = FakePage().new_game(opponent="friend", clock="1+1").click(11, 15)
    second = FakePage(sent(first), seed=2).click(23, 19)
    assert (first.wait(100).view["ended"], first.view["top"]["name"]) == (False, "Your friend")
    assert first.reload().resign().status == "Light wins: Dark resigned."
    assert kept(first.go(link(second))) == [["11-15", "23-19"]]


def test_a_link_that_is_copied_after_the_clock_has_run_out_is_still_a_game():
    first = FakePage().new_game(opponent="friend", clock="1+1").click(11, 15)
    [key] = [row["game"] for row in first.send("share").view["dialog"]["links"] if "game" in row]
    assert first.wait(100).view["ended"]
    assert (first.send("link_sent", game=key).view["ended"], first.view["top"]["name"]) == (False, "Your friend")


def test_a_reply_mends_a_game_that_was_lost_on_time_while_the_link_was_away():
    first = FakePage().new_game(opponent="friend", clock="1+1").click(11, 15)
    second = FakePage(link(first), seed=2).click(23, 19)
    assert first.wait(100).view["ended"]
    assert (kept(first.go(link(second))), first.status) == ([["11-15", "23-19"]], "Your turn, Dark.")


def test_contradicting_links_add_no_more_copies_however_often_they_are_opened():
    first = FakePage("#play?opponent=friend").click(11, 15)
    replies = [link(FakePage(link(first), seed=2).click(*move)) for move in ((23, 19), (24, 20))]
    for reply in replies * 3 + replies[:1] * 2:
        first.go(reply)
    assert kept(first) == [["11-15", "23-19"], ["11-15", "24-20"]]


def test_a_game_against_the_computer_is_shared_to_the_analysis_board():
    page = FakePage().click(11, 15).wait(2)
    other = FakePage(link(page, "game"))
    assert (other.screen, [part["text"] for part in other.desk["tree"]]) == ("analyse", page.moves)
    assert FakePage(link(page, "position")).board["pieces"] == page.board["pieces"]


@pytest.mark.property
@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
@settings(max_examples=8, derandomize=True, deadline=None)
@given(random=st.randoms(use_true_random=True))
def test_links_carry_any_game_and_any_tree(rules, random):
    record = random_record(rules, random)
    assert shape(read_record_link(query(write_record_link(write_pdn(record))))) == shape(record)
    game = random_game(rules, random)
    while game.legal_moves and len(game.moves) < 40:
        game.play(random.choice(game.legal_moves))
    read = read_position_link(query(write_game_link(game, "key"))).game
    assert (read.rules, read.positions, read.outcome) == (rules, game.positions, game.outcome)


@pytest.mark.parametrize(
    ("read", "whole", "mark"), [(read_position_link, GAME_LINK, "check="), (read_record_link, RECORD_LINK, "pdn=")]
)
def test_a_link_cut_short_anywhere_is_refused(read, whole, mark):
    for end in range(whole.index(mark) + len(mark) + 1, len(whole)):
        with pytest.raises(LinkError, match="cut short"):
            read(whole[:end])


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b" " * 20_000_000, "far longer"), (b"1. 11-20 *", "not legal"), (b"\xff", "cut short"), (b"", "missing")],
    ids=["huge", "illegal", "not text", "empty"],
)
def test_a_bad_link_says_why_and_leaves_the_board_alone(content, cause):
    page = FakePage("#analyse").click(11, 15).go(f"#analyse?pdn={urlsafe_b64encode(zlib.compress(content)).decode()}")
    assert (cause in page.view["dialog"]["text"], page.board["last"]["path"]) == (True, [11, 15])


@pytest.mark.property
@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    whole=st.sampled_from([GAME_LINK, RECORD_LINK, "fen=B:W18:B15,K1&moves=15x22&end=time"]),
    at=st.integers(0, 150),
    cut=st.integers(0, 20),
    added=st.text(max_size=4) | st.sampled_from(["&", "=", "%", "%00", "%ff", ".", "x", "&end=agreement&", "&pdn="]),
)
def test_a_damaged_link_is_read_or_refused(whole, at, cut, added):
    try:
        record = read_record_link(whole[:at] + added + whole[at + cut :])
    except LinkError as error:
        cause = str(error)
    else:
        cause = write_pdn(record)
    assert cause


@pytest.mark.parametrize(("bottom", "king", "man"), [("light", "150 50", "50 750"), ("dark", "650 750", "750 50")])
def test_a_diagram_shows_the_position_either_way_up(bottom, king, man):
    game = Game(fen="W:W29:BK1")
    picture = ElementTree.fromstring(diagram_svg(game.rules, game.position, Side(bottom), numbers=True))
    pieces = {piece.get("transform"): piece.find("{*}path") is not None for piece in picture.findall("{*}g")}
    assert pieces == {f"translate({king})": True, f"translate({man})": False}
    assert [text.text for text in picture.findall("{*}text")] == [*map(str, range(1, 33)), "Light to move"]


def test_a_player_by_link_cannot_move_for_their_friend():
    sender = FakePage("#play?opponent=friend").click(11, 15).send("share")
    link = next(link["address"] for link in sender.view["dialog"]["links"] if link["name"] == "to_play")
    page = FakePage(link)
    assert (page.status, page.view["top"]["name"]) == ("Your turn, Light.", "Your friend")
    assert page.click(22, 18, 15, 22).moves == ["11-15", "22-18"]


def test_a_link_brings_back_the_moves_that_were_taken_back_here():
    here = FakePage("#play?opponent=friend").click(11, 15)
    friend = FakePage(link(here)).click(22, 18)
    reply = link(friend)
    here.go(reply).click(15, 22).send("undo").send("undo").go(reply)
    assert (here.moves, [notice for notice in here.notices if "earlier" in notice]) == (["11-15", "22-18"], [])
