"""Playing a friend far away, through pretended relays."""

import json
import time
import zlib
from base64 import b64encode

import pytest

from crownhead import read_pdn
from crownhead.correspondence.messages import LONGEST_MESSAGE
from fake_page import place
from far_page import Network, public_key
from library import backup_of, link, titles, upload


@pytest.fixture
def net():
    return Network()


def names(page):
    return [page.view[place]["name"] for place in ("bottom", "top")]


def roles(page):
    return [page.view[place]["role"] for place in ("bottom", "top")]


def opened(net):
    """After a move each."""
    ann, ben = net.pair()
    ann.click(11, 15)
    ben.click(23, 19)
    return ann, ben


def test_nothing_leaves_until_the_player_has_read_of_the_relays_and_gone_on(net):
    ann = net.page("#play?opponent=far")
    assert "public relays" in ann.view["dialog"]["name"]["notice"]
    assert (ann.send("close").orders, ann.settings["far_games"]) == ([], False)
    invitation = ann.go("#play?opponent=far").introduce("Ann").view["dialog"]["address"]
    ben = net.page(invitation)
    assert (ben.view["dialog"]["title"], ben.orders) == ("Ann invites you to play", [])
    assert names(ben.introduce("Ben")) == names(ann)[::-1] == ["Ben", "Ann"]
    assert ann.view["dialog"] is None
    # The name is asked for once.
    assert names(ben.go(ann.go("#play?opponent=far").view["dialog"]["address"])) == ["Ben", "Ann"]


@pytest.mark.parametrize(
    "choices", [{"variant": "international"}, {"variant": "russian", "side": "second"}, {"flying_kings": True}]
)
def test_the_rules_and_the_sides_travel_and_there_is_no_help_or_clock(net, choices):
    ann, ben = net.pair(clock="1+1", ballot="1", **choices)
    first, second = (ben, ann) if "side" in choices else (ann, ben)
    assert ann.view["game"]["label"] == ben.view["game"]["label"] != "Checkers"
    assert (first.send("hint").wait(1).buttons, first.board.get("hinted"), first.view["can_analyse"]) == (
        [],
        None,
        False,
    )
    first.click(*first.played.game.legal_moves[0].path)
    net.wait(70)
    assert (len(second.moves), second.view["bottom"]["to_move"], second.view["bottom"]["clock"]) == (1, True, "")


def test_a_game_can_start_from_a_position(net):
    ann = net.page("#play?opponent=far&fen=W:W18:B14").introduce("Ann")
    ben = net.page(ann.link()).introduce("Ben")
    assert ann.click(18, 9).status == ben.status == "Light wins: Dark has no pieces left."


def test_a_move_is_said_to_be_sent_and_then_received(net):
    ann, ben = net.pair()
    ben.close()
    assert (ann.click(11, 15).status, ann.delivery) == ("Waiting for Ben to move.", "Your move has been sent.")
    ann.close()
    ben = ben.visit()
    assert (ben.moves, ben.status) == (["11-15"], "Your turn, Light.")
    net.wait(6)
    assert ann.visit().delivery == "Ben has received your move."


def test_a_move_that_arrives_is_seen_and_heard_and_a_phrase_leaves_a_piece_in_hand(net):
    ann, ben = opened(net)
    assert (ann.board["motions"][0]["path"], "23" in ann.announcements[-1]) == ([23, 19], True)
    ann.click(8)
    ben.send("open", kind="phrases").press("Good move!")
    assert (ann.view["top"]["says"], ann.announcements[-1]) == ("Good move!", "Ben says: Good move!")
    assert (ann.click(11).moves[-1], ann.view["top"]["says"]) == ("8-11", "")


def test_a_move_is_taken_back_only_if_the_friend_agrees(net):
    ann, ben = opened(net)
    assert (ann.send("undo").moves, ann.view["can_undo"]) == (["11-15", "23-19"], False)
    assert (ben.note, ben.press("Decline").note) == ("Ann asks to take back their last move.", "")
    assert ann.note == "Ben lets the move stand."
    ann.send("undo")
    assert ben.press("Accept").moves == ann.moves == []
    ann.click(9, 13).send("undo")
    assert ben.press("Accept").moves == ann.moves == []


def test_a_draw_offer_stands_until_the_friend_answers_or_moves(net):
    ann, ben = opened(net)
    ann.send("draw").click(8, 11)
    assert ben.note == "Ann offers a draw."
    assert (ben.click(22, 17).note, ann.note) == ("", "Ben declines the draw.")
    ben.send("draw")
    assert ann.press("Accept").status == ben.status == "A draw, agreed by both players."


def test_a_rematch_swaps_sides_and_keeps_the_score(net):
    ann, ben = opened(net)
    assert ben.resign().status == ann.status == "Dark wins: Light resigned."
    assert [page.view["status"]["title"] for page in (ann, ben)] == ["You won!", "Ann wins"]
    assert (ben.press("Rematch").buttons, ann.note) == ([], "Ben asks for a rematch.")
    ann.press("Accept")
    assert roles(ann) == roles(ben)[::-1] == ["Light · score 1", "Dark · score 0"]
    ben.click(9, 13).send("draw")
    ann.press("Accept").press("Rematch")
    assert roles(ben.press("Accept")) == ["Light · score ½", "Dark · score 1½"]
    assert (len(ann.stores["games"]), ann.moves, ann.status) == (3, [], "Your turn, Dark.")


@pytest.mark.parametrize(
    ("anns", "bens", "moves", "status"),
    [
        (lambda page: page.click(8, 11), lambda page: page.resign(), 3, "Dark wins: Light resigned."),
        (lambda page: page.resign(), lambda page: page.resign(), 2, "Light wins: Dark resigned."),
        (lambda page: page.click(8, 11), lambda page: page.press("Accept"), 3, ""),
    ],
)
def test_acts_that_cross_are_settled_alike_at_both_ends(net, anns, bens, moves, status):
    ann, ben = opened(net)
    ann.send("undo").set_online(False)
    anns(ann), bens(ben)
    ann.set_online(True)
    assert (len(ann.moves), ann.moves, ann.played.game.outcome) == (moves, ben.moves, ben.played.game.outcome)
    assert ann.status == status if status else not ann.view["ended"]


def test_games_arrive_on_any_screen_and_those_awaiting_a_move_come_first(net):
    ann, ben = net.pair()
    ann.click(11, 15).new_game(opponent="far")
    cat = net.page(ann.link()).introduce("Cat")
    ann.click(9, 13).new_game(opponent="computer").click(9, 13).go("#games")
    assert ann.awaiting == (0, "")
    ben.click(23, 19)
    assert (titles(ann)[0], ann.view["rows"][0]["verdict"]) == ("Against Ben", "Your move")
    assert (ann.awaiting, ann.notices[-1]) == ((1, "(1) Your move · Crownhead"), "It is your move against Ben.")
    ann.close()
    cat.click(22, 18)
    ann = ann.visit().click(*ann.played.game.legal_moves[0].path).wait(3).go("#games")
    assert (ann.awaiting[0], sorted(titles(ann)[:2])) == (2, ["Against Ben", "Against Cat"])


def test_a_friend_who_waits_is_named_and_one_tap_away(net):
    ann, ben = net.pair()
    assert ann.waiting == []  # that game is on the board
    ann.click(11, 15).new_game(opponent="far")
    assert (ann.send("close").new_game(opponent="computer").waiting, ann.awaiting[0]) == ([], 0)
    ben.click(23, 19)
    assert (ann.waiting, ann.go_to_waiting().moves, ann.waiting) == (["Ben is waiting"], ["11-15", "23-19"], [])
    ann.click(8, 11).new_game(opponent="computer").go("#games")
    ben.send("draw")
    notice_link = ann.notice_links[-1]
    assert [row["verdict"] for row in ann.view["rows"]] == ["Your answer", "Open"]
    assert (ann.waiting, ann.send("search", name="words", value="invitation").waiting) == ([], ["Ben is waiting"])
    assert (ann.go_to_waiting().screen, ann.note) == ("play", "Ben offers a draw.")
    assert ann.new_game(opponent="computer").go("#learn").go(notice_link).note == "Ben offers a draw."


def test_a_question_and_a_friend_who_waits_offer_two_things_in_all(net):
    ann, ben = net.pair()
    ann.click(11, 15).new_game(opponent="far")
    cat = net.page(ann.link()).introduce("Cat")
    ann.click(9, 13)
    ben.click(23, 19)
    assert (ann.waiting, ann.view["may_leave"]) == (["Ben is waiting"], True)
    cat.click(22, 18).send("draw")
    ann.click(1, 9)
    status = ann.view["status"]
    assert (ann.buttons, status["refused"], ann.view["may_leave"]) == (["Accept", "Decline"], "", False)
    assert ann.press("Decline").view["may_leave"]


@pytest.mark.parametrize("deleted", [0, 2])
def test_the_invitation_leads_to_the_latest_rematch(net, deleted):
    ann = net.page("#play?opponent=far").introduce("Ann")
    invitation = ann.link()
    ben, keys = net.page(invitation).introduce("Ben"), []
    for _ in range(2):
        keys.append(ben.played.key)
        ben.resign().press("Rematch")
        ann.press("Accept")
    ann.click(9, 13)
    net.wait(6)
    for page in (ann, ben):
        for key in keys[:deleted]:
            page.go("#games").send("delete", store="games", key=key)
        later = page.close().visit(invitation)
        assert (later.moves, later.view["ended"], len(later.stores["games"])) == (["9-13"], False, 3 - deleted)


def test_no_question_is_asked_while_another_is_open(net):
    ann, ben = opened(net)
    ann.send("draw").send("undo")
    assert (ann.note, ben.send("undo").note) == ("You have offered a draw.", "Ann offers a draw.")
    assert (ann.view["can_undo"], ben.view["can_undo"], ben.view["can_offer_draw"]) == (False, False, True)
    ben.press("Decline").send("undo").send("draw")
    assert (ann.send("draw").note, ben.view["can_offer_draw"]) == ("Ben asks to take back their last move.", False)


def test_two_questions_that_cross_are_both_shown(net):
    ann, ben = opened(net)
    ann.set_online(False).send("draw")
    ben.send("undo")
    assert ann.set_online(True).note == "You have offered a draw. Ben asks to take back their last move."
    assert ann.press("Decline").note == "You have offered a draw."


def test_a_second_question_from_a_page_that_still_allows_one_is_taken(net):
    ann, ben = opened(net)
    net.forge(ben, acts=(".", "23-19", "ask:draw", "ask:back"))
    assert ann.note == "Ben asks to take back their last move."


# Relays


@pytest.mark.parametrize("fault", ["down", "refusing", "forgetful"])
def test_one_good_relay_is_enough_and_the_other_is_brought_up_to_date(net, fault):
    ann, ben = opened(net)
    bad, good = net.relays
    bad.up, bad.refusing = fault != "down", fault == "refusing"
    bad.events.clear()
    bad.hang_up()
    net.wait(3)
    assert (ann.click(8, 11).delivery, len(ben.moves)) == ("Your move has been sent.", 3)
    bad.up, bad.refusing = True, False
    net.wait(30)
    assert [bad.events[place]["sealed"] for place in good.events] == [each["sealed"] for each in good.events.values()]


def test_a_move_is_sent_only_once_a_relay_has_given_it_back(net):
    ann, ben = opened(net)
    for relay in net.relays:
        relay.swallowing = True
    assert ann.click(8, 11).delivery == "Sending…"
    net.wait(11)
    assert (ann.delivery[:9], ann.buttons) == ("Not sent:", ["Send link"])
    net.relays[1].swallowing = False
    net.wait(15)
    assert (len(ben.moves), ann.buttons) == (3, [])


def test_each_game_signs_in_on_its_own_connection_but_only_where_that_is_needed(net):
    strict, lenient = net.relays
    strict.restricted = True
    ann, ben = net.pair()
    first = ann.played.key
    for _ in range(11):
        ann.new_game(opponent="far")
    assert [[len(secrets) for secrets in relay.followers[ann]] for relay in net.relays] == [[1] * 10, [12]]
    lenient.up = False
    lenient.hang_up()
    ann.go("#games").send("open", store="games", key=first).click(11, 15)
    assert ben.click(23, 19).moves == ann.moves == ["11-15", "23-19"]


@pytest.fixture
def days_pass(monkeypatch):
    def days_pass(days):
        monkeypatch.setattr(time, "time", lambda now=time.time: now() + days * 86_400)

    return days_pass


def test_a_move_outlasts_a_long_absence_and_is_sent_again_after_it_has_expired(net, days_pass):
    ann, ben = opened(net)
    ben.close()
    ann.click(8, 11).close()
    days_pass(360)
    assert len(ben.visit().close().moves) == 3
    days_pass(10)
    assert (len(ben.visit().close().moves), {event["identifier"] for event in net.relays[0].events.values()}) == (
        2,
        {ben.played.pairing.public},
    )
    ann.visit().close()
    assert len(ben.visit().moves) == 3


def test_a_visit_renews_an_event_that_is_half_spent(net, days_pass):
    ann, ben = opened(net)
    ben.close()
    ann.click(8, 11).close()
    days_pass(300)
    ann = ann.visit()
    net.wait(6)
    ann.close()
    days_pass(300)
    assert len(ben.visit().moves) == 3


def left_invitation(net):
    ann = net.page("#play?opponent=far").introduce("Ann")
    invitation = ann.link()
    return ann.new_game(opponent="computer").close(), invitation


def test_an_unanswered_invitation_is_given_up_after_two_weeks_until_it_is_opened(net, days_pass):
    ann, invitation = left_invitation(net)
    days_pass(13)
    ann = ann.visit()
    assert ann in net.relays[0].followers
    days_pass(2)
    ann = ann.close().visit()
    assert ann not in net.relays[0].followers
    ann = ann.close().visit("#games")
    assert (ann.orders, titles(ann)) == ([], ["Old invitation"])
    ann.send("open", **place(ann.view["rows"][0]))
    days_pass(13)
    ann = ann.new_game(opponent="computer").close().visit()
    net.page(invitation).introduce("Ben")
    assert ann.waiting == ["Ben is waiting"]


def test_an_invitation_that_is_left_on_the_board_is_given_up_too_and_says_so(net, days_pass):
    ann = net.page("#play?opponent=far").introduce("Ann")
    invitation = ann.link()
    days_pass(200)
    ann = ann.close().visit().close()
    net.page(invitation).introduce("Ben")
    ann = ann.visit(own=ann.own)
    assert (ann.orders, ann.delivery[:23]) == ([], "This invitation is old.")
    assert (names(ann.press("Invitation")), ann.delivery) == (["Ann", "Ben"], "")


def test_an_invitation_that_was_accepted_during_a_long_absence_is_not_given_up(net, days_pass):
    ann, invitation = left_invitation(net)
    net.page(invitation).introduce("Ben").close()
    days_pass(100)
    ann = ann.visit(online=False)
    net.wait(5)
    assert ann.close().visit().waiting == ["Ben is waiting"]


def test_a_relay_that_refuses_is_asked_less_and_less_often_and_an_idle_game_sends_nothing(net):
    bad, good = net.relays
    bad.refusing = True
    opened(net)
    net.wait(10)
    before = bad.offers, good.offers
    net.wait(300)
    assert (2 <= bad.offers - before[0] <= 14, good.offers) == (True, before[1])


@pytest.mark.parametrize("minutes", [-600, -7, 7, 70])
def test_a_wrong_clock_and_moves_within_one_second_do_no_harm(net, minutes):
    ann, ben = opened(net)
    ann.shell.host.now = lambda: int(time.time() + 60 * minutes) * 1000
    for _ in range(4):
        for page in (ann, ben):
            page.click(*page.played.game.legal_moves[0].path)
    assert (len(ann.moves), ann.moves) == (10, ben.moves)


def test_with_no_relay_in_reach_it_says_so_and_keeps_trying(net):
    ann, ben = opened(net)
    for relay in net.relays:
        relay.up = False
        relay.hang_up()
    assert (ann.click(8, 11).delivery, ann.buttons) == ("Not sent: no relay is in reach. Still trying…", ["Send link"])
    net.wait(100)
    net.relays[1].up = True
    net.wait(61)
    assert (len(ben.moves), ann.buttons) == (3, [])


@pytest.mark.parametrize("listing", ["[]", "", '{"relays": 1}', '["https://a.test"]'])
def test_with_no_relays_a_game_and_its_rematch_go_by_hand(net, listing):
    net.listing = listing
    ann = net.page("#play?opponent=far").introduce("Ann").send("close").click(11, 15)
    assert any("relays.json" in notice for notice in ann.notices) == (len(listing) > 2)
    ben = net.page(ann.link()).introduce("Ben").click(23, 19)
    first = ben.press("Send link").view["dialog"]["address"]
    assert (ann.go(first).moves, names(ann)) == (["11-15", "23-19"], ["Ann", "Ben"])
    ben.go(ann.resign().press("Rematch").link()).press("Accept").click(9, 13)
    assert (ann.go(ben.link()).moves, roles(ann)) == (["9-13"], ["Light · score 0", "Dark · score 1"])
    assert (ann.go(first).moves, len(ann.stores["games"])) == (["9-13"], 2)
    assert "cannot find" in net.page(first).status


def test_a_friend_who_alone_can_reach_no_relay_is_answered_by_hand(net):
    ann, ben = opened(net)
    ben.set_online(False)
    ben.go(link(ann.click(8, 11))).click(22, 17)
    assert ann.go(ben.link()).click(4, 8).buttons == ["Send link"]


def test_an_invitation_is_kept_until_it_is_accepted_or_declined(net):
    anns, cats, dans = (net.page("#play?opponent=far").introduce(name).link() for name in ("Ann", "Cat", "Dan"))
    ben = net.page(anns).send("close", kind="introduction").go("#games").go("#play")
    assert (ben.used_links, ben.go_to_waiting().view["dialog"]["title"]) == ([], "Ann invites you to play")
    ben.offered(ben.go(dans).view["dialog"]["buttons"], "No, thanks")
    assert (ben.used_links, ben.view["dialog"], ben.orders) == ([dans], None, [])
    ben.go(anns).send("choose", name="name", value="Ben").go(cats).send("start")
    assert (names(ben), ben.waiting) == (["Ben", "Cat"], ["Ann invites you to play"])
    assert (names(ben.go_to_waiting()), ben.waiting, ben.used_links) == (["Ben", "Ann"], [], [dans, cats, anns])


def test_a_rematch_that_is_accepted_by_hand_can_be_passed_on_before_any_move(net):
    net.listing = "[]"
    ann, ben = net.pair(side="second")
    ann.go(ben.click(11, 15).link())
    ben.go(ann.resign().press("Rematch").link()).press("Accept")
    assert ann.go(ben.press("Send link").view["dialog"]["address"]).status == "Your turn, Dark."


def test_a_link_that_is_cut_short_is_refused(net):
    whole = net.page("#play?opponent=far").introduce("Ann").link()
    for end in range(len("#play?check=0"), whole.index("&v=")):
        assert "cut short" in Network().page(whole[:end]).status


# Messages that must change nothing


def packed(data):
    return b64encode(zlib.compress(data)).decode()


@pytest.mark.parametrize(
    "changes",
    [
        {"acts": (".", "23-19", ".", "19-10")},
        {"acts": (".", "23-19", ".", "22-17", "15-18")},
        {"acts": (".", "23-19", "22-17")},
        {"acts": (".", "22-18")},
        {"acts": (".", "22-18", ".", "18x11")},
        {"acts": (".", "23-19", ".", "yes:back")},
        {"acts": (".", "23-19", ".", "yes:draw")},
        {"acts": (".", "23-19", ".", "claim")},
        {"acts": (".", "23-19", ".", "say:<b>")},
        {"acts": (".", "23-19", ".", ".", "resign")},
        {"acts": (".", "23-19", *["say:hello"] * 5000)},
        {"heard": ("11-15", ".", "8-11", "resign")},
        {"heard": ("9-13",)},
        {"game": "far-other", "acts": (".", "23-19", ".", "22-17")},
        {"author": public_key("third"), "acts": (".", "23-19", ".", "22-17")},
        {"author": ""},
        {"text": "A" * (LONGEST_MESSAGE + 4)},
        {"text": packed(b" " * 10**7)},
        {"text": packed(b"[" * 10**5)},
        {"text": packed(b'{"version": 1}')},
        {"text": "é"},
    ],
    ids=lambda changes: str(changes)[:50],
)
def test_a_bad_message_changes_nothing_and_the_game_goes_on(net, changes):
    ann, ben = opened(net)
    ann.click(8, 11)
    before = json.dumps([ann.stores, ann.view])
    net.forge(ben, **changes)
    assert json.dumps([ann.stores, ann.view]) == before
    assert ben.click(22, 17).moves == ann.moves


def test_a_forged_message_that_is_legal_would_be_taken(net):
    ann, ben = opened(net)
    ann.click(8, 11)
    net.forge(ben, acts=(".", "23-19", ".", "22-17"))
    assert ann.moves[-1] == "22-17"


def test_a_message_from_a_later_release_asks_for_an_update(net):
    ann, ben = opened(net)
    net.forge(ben, text=packed(b'{"version": 2}'))
    assert "newer version" in ann.notices[-1]


def test_a_third_person_is_told_that_the_seat_is_taken(net):
    ann = net.page("#play?opponent=far").introduce("Ann")
    invitation = ann.link()
    ben = net.page(invitation).introduce("Ben")
    cat = net.page(invitation).introduce("Cat")
    assert (cat.status[:17], cat.stores["games"], len(net.relays[0].events)) == ("The seat is taken", {}, 2)
    assert (names(ann.go(invitation)), names(ben.go(invitation))) == (["Ann", "Ben"], ["Ben", "Ann"])


def test_of_two_who_join_while_the_inviter_is_away_one_gets_the_seat(net):
    ann = net.page().new_game(opponent="far", name="Ann", side="second")
    invitation = ann.link()
    ann.close()
    ben, cat = (net.page(invitation).introduce(name).click(9, to) for name, to in (("Ben", 13), ("Cat", 14)))
    assert (ann.visit().moves, ben.moves, cat.status[:17]) == (["9-13"], ["9-13"], "The seat is taken")


def test_a_message_that_is_written_over_is_put_back(net):
    ann, _ = opened(net)
    net.wait(10)
    relay, place = net.relays[0], (ann.played.pairing.secret, ann.played.pairing.public)
    event = relay.events[place]
    relay.publish(event | {"sealed": "junk", "at": event["at"] + 5})
    net.wait(3)
    assert relay.events[place]["sealed"] == event["sealed"]


def test_names_stay_text(net):
    ann, _ = net.pair()
    ben = net.page(ann.go("#play?opponent=far").link()).introduce('"] {{name}}\n\u202e<b>\\')
    ann.click(11, 15)
    [record] = read_pdn(ann.send("share").view["dialog"]["pdn"])
    assert record.tags["White"] == names(ann)[1] == names(ben)[0] == '"] {{name}} <b>\\'


def test_a_friend_is_named_once_they_have_joined_even_if_they_give_no_name(net):
    ann = net.page("#play?opponent=far").introduce("")
    ben = net.page(ann.link())
    assert (ben.view["dialog"]["title"], titles(ann.go("#games"))) == (
        "Anonymous invites you to play",
        ["Invitation not yet accepted"],
    )
    assert (ben.introduce(" ").status, titles(ann)) == ("Waiting for Anonymous to move.", ["Against Anonymous"])


# One player in two places


def test_two_tabs_follow_one_game_and_only_one_of_two_different_moves_is_sent(net):
    ann, ben = opened(net)
    other = ann.new_tab()
    ann.slow = other.slow = True
    ann.click(8, 11), other.click(9, 13)
    ann.slow = other.slow = False
    net.wait(3)
    assert ann.moves == other.moves == ben.moves == ["11-15", "23-19", "8-11"]
    ben.click(22, 17)
    assert (other.click(4, 8).moves, len(ann.stores["games"])) == (ben.moves, 1)


@pytest.mark.parametrize("moves_first", [False, True])
def test_an_old_backup_catches_up_from_the_friend_alone(net, moves_first):
    ann, ben = opened(net)
    backup = backup_of(ann)
    ann.go("#play").click(8, 11).close()
    ben.click(22, 17)
    for relay in net.relays:
        del relay.events[ann.played.pairing.secret, ann.played.pairing.public]
    restored = upload(net.page("#games", online=False), backup)
    restored.send("open", store="games", key=ann.played.key)
    if moves_first:
        restored.click(9, 13)
    assert restored.set_online(True).moves == ben.moves == ["11-15", "23-19", "8-11", "22-17"]
    assert restored.click(4, 8).moves == ben.moves
    assert len(upload(restored.go("#games"), backup).stores["games"][ann.played.key]["moves"]) == 5


def test_deleting_a_game_that_a_friend_is_still_in_asks_first(net):
    def question():
        return (ann.go("#games").send("delete", store="games", key=key).view["dialog"] or {}).get("text", "")

    ann = net.page("#play?opponent=far").introduce("Ann")
    key, invitation = ann.played.key, ann.link()
    assert "will get no answer" in question()
    ben = net.page(invitation).introduce("Ben").close()
    assert question().startswith("You will lose your seat")
    assert "far away: 1." in ann.send("delete_found").view["dialog"]["text"]
    ann.go("#play").resign()
    assert (question()[:25], list(ann.stores["games"])) == ("Ben may not have received", [key])
    ben.visit()
    net.wait(6)
    assert (question(), ann.stores["games"]) == ("", {})


def test_one_who_deletes_a_game_and_joins_again_is_not_told_of_someone_else(net):
    invitation = net.page("#play?opponent=far").introduce("Ann").link()
    ben = net.page(invitation).introduce("Ben")
    ben.go("#games").send("delete", store="games", key=ben.played.key).press("Delete")
    assert ben.go(invitation).status.startswith("The seat is taken, by Ben. If that is you")
    assert names(ben.go("#games").send("undelete").wait(1).go(invitation)) == ["Ben", "Ann"]


def test_a_deleted_game_is_left_and_can_be_brought_back(net):
    ann, ben = opened(net)
    ann.click(8, 11).go("#games").send("delete", store="games", key=ann.played.key).press("Delete")
    ben.click(22, 17)
    assert (ann.stores["games"], ann in net.relays[0].followers) == ({}, False)
    assert ann.send("undelete").wait(1).view["rows"][0]["verdict"] == "Your move"


def test_a_game_that_is_long_over_is_not_followed(net):
    ann, _ = opened(net)
    ann.resign().new_game(opponent="computer")
    net.wait(6)
    assert ann.close().visit().orders
    for game in ann.stores["games"].values():
        game["updated"] -= 15 * 86_400_000
    assert ann.visit().orders == []
