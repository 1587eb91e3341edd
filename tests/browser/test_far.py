"""Two profiles play through real relays on loopback. The site serves only the relays that a test gives it."""

import json
import re
import sqlite3
import time
from base64 import b64decode
from contextlib import closing

import pytest
from playwright.sync_api import expect

from crownhead.correspondence.messages import message_of, write_message
from crownhead.store.saved_game import read_game
from player import click, follow, listed_moves, press, status, visit
from relay import LoopbackRelay, RestrictedRelay

NIP_44_VERSION = 2
# Light gives everything away.
SHORT_GAME = (  # noqa: SIM905
    "9-14 21-17 14x21 23-18 10-15 22-17 15x22 25x18 12-16 30-25 21x30 29-25 30x23x14x21x30 24-19 16x23 27x18 "
    "6-10 31-26 30x23x14 32-27 1-6 28-24 11-15 24-19 15x24x31"
).split()
STORED_GAME = """async () => {
    const request = indexedDB.open(`crownhead:${location.pathname}`);
    const db = await new Promise((opened) => (request.onsuccess = () => opened(request.result)));
    const games = await new Promise((read) => {
        db.transaction("games").objectStore("games").getAll().onsuccess = (e) => read(e.target.result);
    });
    db.close();
    return games[0];
}"""
PUBLISH = """async ({chunk, relay, secret, key, texts}) => {
    const {carrier} = await import(new URL(`${chunk}#test`, location).href);
    let answer;
    const prefix = `test ${key.slice(0, 8)}`;
    const ours = ({identifier}) => !identifier || identifier.startsWith(prefix);
    const carry = carrier((type, fields) => ours(fields) && answer({type, ...fields}));
    const order = (orders) => new Promise((resolve) => { answer = resolve; carry(orders); });
    await order({follow: [[relay, [[secret]]]]});
    for (const [index, text] of texts.entries()) {
        const {sealed} = await order({seal: [{secret, private: key, text}]});
        const at = Math.floor(Date.now() / 1000);
        const identifier = `${prefix}${index}`;
        const {type} = await order({send: [{relay, secret, identifier, sealed, at, expires: at + 600}]});
        if (type !== "message") throw new Error(`The relay refused message ${index}.`);
    }
    carry({follow: [[relay, []]]});
}"""


@pytest.fixture
def relays(tmp_path, site):
    both = [LoopbackRelay(tmp_path / name) for name in ("first", "second")]
    site.relays = [relay.address for relay in both]
    yield both
    for relay in both:
        relay.stop()


def introduce(page, name, go_on):
    expect(page.get_by_text("passes between you through public relays")).to_be_visible()
    page.get_by_label("Your name").fill(name)
    press(page, go_on)


def invitation_of(page):
    return "#" + page.locator("#invitation").input_value().partition("#")[2]


def join(page, invitation, name):
    visit(page, invitation)
    introduce(page, name, "Join the game")
    return page


def play(mover, watcher, move):
    click(mover, *map(int, re.split("[-x]", move)))
    expect(listed_moves(watcher).last).to_have_text(move)


def note(page):
    return expect(page.locator(".status-card .coach"))


def test_a_whole_game_with_a_take_back_a_draw_offer_an_absence_two_tabs_and_a_rematch(new_context, relays):
    relays[0].start()  # the other is down throughout
    ann, bens = new_context().new_page(), new_context()
    sockets, requests = [], []
    ann.on("websocket", lambda socket: sockets.append(socket.url))
    ann.on("request", lambda request: requests.append(request.url))
    visit(ann)
    press(ann, "New game")
    ann.get_by_text("A friend far away").click()
    relays[0].wait_until_up()
    assert (sockets, [url for url in requests if "carrier" in url or "relays" in url]) == ([], [])
    introduce(ann, "Annabelle", "Invite a friend")
    expect(ann.get_by_alt_text("The invitation as a QR code")).to_be_visible()
    ben = join(bens.new_page(), invitation_of(ann), "<b>Benedict</b>")
    expect(ann.locator(".player.top strong")).to_have_text("<b>Benedict</b>")
    expect(ann.locator("dialog")).to_have_count(0)

    play(ann, ben, "12-16")
    press(ann, "Take back")
    press(ben, "Accept")
    expect(listed_moves(ann)).to_have_count(0)
    play(ann, ben, SHORT_GAME[0])
    expect(ben).to_have_title(re.compile(r"^\(1\) Your move"))
    press(ben, "Offer a draw")
    press(ann, "Decline")
    note(ben).to_have_text("Annabelle declines the draw.")

    # He comes back with no network, moves, and is gone again before she sees it.
    expect(ben.locator("html")).to_have_attribute("data-offline", "ready")
    ben.close()
    bens.set_offline(True)
    visit(ben := bens.new_page())
    click(ben, *map(int, SHORT_GAME[1].split("-")))
    expect(ben.locator("#delivery")).to_contain_text("Not sent")
    press(ben, "Send link")
    assert "&letter=" in invitation_of(ben)
    press(ben, "Close")
    bens.set_offline(False)
    expect(listed_moves(ann).last).to_have_text(SHORT_GAME[1])
    ben.close()
    click(ann, *map(int, re.split("[-x]", SHORT_GAME[2])))
    expect(ann.locator("#delivery")).to_have_text("Your move has been sent.")
    tabs = [bens.new_page(), bens.new_page()]
    for tab in tabs:
        visit(tab)

    for ply, move in enumerate(SHORT_GAME[3:], 3):
        ben = tabs[ply // 2 % 2]
        expect(listed_moves(ben)).to_have_count(ply)
        play(*((ben, ann) if ply % 2 else (ann, ben)), move)
    status(ben).to_contain_text("Dark wins")
    press(ben, "Rematch")
    press(ann, "Accept")
    for tab in tabs:
        expect(tab.locator(".player.top")).to_contain_text("Light · score 1")
    play(tabs[0], ann, "9-13")

    database = relays[0].database()
    assert len(events(relays[0])) >= 4
    # Packing alone would hide the words too.
    lives = [dict(json.loads(tags))["expiration"] for tags in events(relays[0], "tags")]
    assert {round((int(end) - time.time()) / 86_400) for end in lives} == {365}
    assert {b64decode(content)[0] for content in events(relays[0], "content")} == {NIP_44_VERSION}
    game = read_game(ann.evaluate(STORED_GAME))
    clear = ["Annabelle", "Benedict", game.pairing.secret, *(move for move in SHORT_GAME if "-" in move[2:])]
    assert [text for text in clear if text.encode() in database] == []


def events(relay, column="created_at"):
    with closing(sqlite3.connect(relay.folder / "events.sqlite3")) as database:
        return [value for (value,) in database.execute(f"select {column} from events")]


def with_wrong_clock(context, minutes):
    """Python reads the date in the worker. There it also stands still, so every move is made in the same second."""
    context.add_init_script(f"{{ const now = Date.now; Date.now = () => now() + {minutes * 60_000}; }}")
    stop = f"Date.now = () => {int(time.time() + minutes * 60) * 1000};"
    context.route(
        "**/worker-*.js", lambda route: route.fulfill(response=(got := route.fetch()), body=stop + got.text())
    )
    return context.new_page()


def test_failing_relays_wrong_clocks_bad_messages_and_a_third_person(new_context, relays, dist):
    first, second = relays[0].start(max_event_size=100_000), relays[1].start(max_event_size=1)  # which refuses all
    ann, ben = (with_wrong_clock(new_context(service_workers="block"), minutes) for minutes in (20, -20))
    visit(ann, "#play?opponent=far")
    first.wait_until_up(), second.wait_until_up()
    introduce(ann, "Ann", "Invite a friend")
    join(ben, invitation := invitation_of(ann), "Ben")
    expect(ann.locator("dialog")).to_have_count(0)
    play(ann, ben, "11-15")
    play(ben, ann, "23-19")
    play(ann, ben, "8-11")
    assert (events(second), round((max(events(first)) - min(events(first))) / 600)) == ([], 4)

    cat = join(new_context(service_workers="block").new_page(), invitation, "Cat")
    status(cat).to_contain_text("The seat is taken")
    bens = read_game(ben.evaluate(STORED_GAME))
    where = {"chunk": next(name for name in dist if "carrier" in name), "relay": first.address}
    logs = [". 23-19 . 19-10", ". 23-19 . 22-17 15-18", ". 22-18 . 18x11", ". 23-19 . 22-17"]
    *bad, legal = (write_message(message_of(bens)._replace(acts=tuple(log.split()))) for log in logs)
    for key, texts in ((bens.pairing.private, [*bad, "A" * 40_000]), ("c" * 64, [legal])):
        cat.evaluate(PUBLISH, where | {"secret": bens.pairing.secret, "key": key, "texts": texts})
    cat.close()
    play(ben, ann, "27-23")
    expect(listed_moves(ann)).to_have_text(["11-15", "23-19", "8-11", "27-23"])

    # With the only good relay away both act, and it comes back with nothing.
    first.forget()
    first.start()
    click(ann, 4, 8)
    press(ben, "Offer a draw")
    first.wait_until_up()
    for page in (ann, ben):
        page.evaluate("dispatchEvent(new Event('online'))")
    expect(listed_moves(ben).last).to_have_text("4-8")
    press(ann, "Accept")
    status(ben).to_contain_text("A draw")


def test_two_games_through_a_relay_that_serves_events_only_to_their_signed_in_author(new_context, site):
    relay = RestrictedRelay()
    site.relays = [relay.address]
    ann, ben = (new_context(service_workers="block").new_page() for _ in range(2))
    for page in (ann, ben):
        page.route_web_socket(re.compile(re.escape(relay.address)), relay.serve)
    visit(ann, "#play?opponent=far")
    introduce(ann, "Ann", "Invite a friend")
    first = invitation_of(ann)
    press(ann, "Close")
    expect(ann.locator("dialog")).to_have_count(0)  # a late `close` event would shut the next invitation
    ann.goto("./#play?opponent=far")
    expect(ann.locator("#invitation")).not_to_have_value(re.compile(re.escape(first)))
    second = invitation_of(ann)

    visit(ben, second)
    ben.get_by_label("Your name").press_sequentially("Be")
    ben.mouse.click(2, 2)  # outside the sheet
    ben.get_by_label("Your name").fill("Ben")
    press(ben, "Join the game")
    expect(ann.locator("dialog")).to_have_count(0)
    play(ann, ben, "11-15")
    follow(ben, first)
    press(ann, "Ben is waiting")
    play(ann, ben, "9-13")
