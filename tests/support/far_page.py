"""The part of js/far and of the relays, played without a browser. Sealing is only pretended."""

import json
import math
import time
from hashlib import sha256

from crownhead.correspondence.messages import message_of, write_message
from fake_page import FakePage, copied


def public_key(private):
    return sha256(private.encode()).hexdigest()


def unsealed(secret, sealed):
    author, _, text = sealed.partition(" ")
    return {"type": "message", "secret": secret, "author": author, "text": text}


class FakeRelay:
    """As strfry does, it keeps each identifier's latest event until it expires, and refuses one 15 minutes ahead.

    A `restricted` one serves a connection only if it signs in, which it can for one game. One that is `swallowing`
    says that it has taken an event, and drops it.
    """

    def __init__(self, address):
        self.address, self.events, self.followers = address, {}, {}
        self.up, self.refusing, self.restricted, self.swallowing = True, False, False, False
        self.offers = 0

    def follow(self, page, connections):
        self.followers.pop(page, None)
        self.events = {place: event for place, event in self.events.items() if event["expires"] > time.time()}
        if not connections:
            return
        if (reached := self.up and page.online) and self.restricted:
            page.hand({"type": "challenged", "relay": self.address})
        if not reached or (self.restricted and any(len(secrets) > 1 for secrets in connections)):
            page.hand({"type": "lost", "relay": self.address})
            return
        self.followers[page] = connections
        for event in self.events.values():
            self._pass_on(event, page)
        for secrets in connections:
            page.hand({"type": "caught_up", "relay": self.address, "secrets": secrets})

    def publish(self, event):
        self.offers += 1
        place = event["secret"], event["identifier"]
        if self.refusing or event["at"] > time.time() + 900 or event["expires"] <= time.time():
            return False
        if event["at"] <= self.events.get(place, {"at": 0})["at"]:
            return False
        if not self.swallowing:
            self.events[place] = event
            for page in self.followers:
                self._pass_on(event, page)
        return True

    def _pass_on(self, event, page):
        if any(event["secret"] in secrets for secrets in self.followers[page]):
            where = {"relay": self.address, "identifier": event["identifier"], "at": event["at"]}
            page.hand(unsealed(event["secret"], event["sealed"]) | where)

    def hang_up(self, *pages):
        for page in pages or list(self.followers):
            if self.followers.pop(page, None):
                page.hand({"type": "lost", "relay": self.address})


class Network:
    def __init__(self, relays=2):
        self.relays = [FakeRelay(f"wss://relay-{number}.test") for number in range(relays)]
        self.listing = json.dumps([relay.address for relay in self.relays])
        self.pages = []

    def page(self, address="", **options):
        return FarPage(self, address, seed=len(self.pages), **options)

    def wait(self, seconds):
        """Let time pass for every page, a second at a time."""
        for _ in range(seconds):
            for page in self.pages:
                page.wait(1)
        self.settle()

    def settle(self):
        while any(page.step() or page.tick_if_due() for page in self.pages if not page.slow):
            pass

    def forge(self, page, *, author=None, text=None, **changes):
        """Publish a changed version of a page's message, under an identifier of its own."""
        pairing = page.played.pairing
        text = write_message(message_of(page.played)._replace(**changes)) if text is None else text
        sealed = f"{pairing.public if author is None else author} {text}"
        event = {
            "secret": pairing.secret,
            "identifier": public_key(sealed),
            "sealed": sealed,
            "at": 1,
            "expires": math.inf,
        }
        self.relays[0].publish(event)
        self.settle()

    def pair(self, **choices):
        """Ann has invited Ben, and he has joined."""
        ann = self.page().new_game(opponent="far", name="Ann", **choices)
        return ann, self.page(ann.link()).introduce("Ben")


class FarPage(FakePage):
    def __init__(self, network, address, *, online=True, **options):
        self.network, self.online = network, online
        self.orders, self.awaiting, self.used_links, self.notice_links = [], (0, ""), [], []
        network.pages.append(self)
        super().__init__(address, **options)

    def post(self, message):
        super().post(message)
        self.network.settle()
        return self

    def tick_if_due(self):
        return self.due <= self.time and self._exchange({"type": "tick"}) is not None

    def hand(self, message):
        self.inbox.append({"screen": "outbox", **message})

    def _exchange(self, message):
        reply = super()._exchange(message)
        self.awaiting = tuple(reply.get("awaiting", self.awaiting))
        self.used_links += reply.get("used_link", [])[:1]
        self.notice_links += [notice["link"]["value"] for notice in reply.get("notices", []) if "link" in notice]
        if orders := reply.get("outbox"):
            self.orders.append(orders)
            self._carry_out(orders, {relay.address: relay for relay in self.network.relays})
        return reply

    def _carry_out(self, orders, relays):
        if orders.get("list_relays"):
            self.hand({"type": "listed", "text": self.network.listing if self.online else None})
        for order in orders.get("seal", []):
            author, text = public_key(order["private"]), order["text"]
            sealed = {"author": author, "text": text, "sealed": f"{author} {text}"}
            self.hand({"type": "sealed", "secret": order["secret"], **sealed})
        for secret, sealed in orders.get("unseal", []):
            self.hand(unsealed(secret, sealed))
        for address, connections in orders.get("follow", []):
            relays[address].follow(self, connections)
        for order in orders.get("send", []):
            relay = relays[order["relay"]]
            if not (self in relay.followers and relay.publish(order)):
                self.hand({"type": "refused", "relay": relay.address, "secret": order["secret"], "at": order["at"]})

    def set_online(self, online):
        self.online = online
        if online:
            self.hand({"type": "woken"})
        for relay in [] if online else self.network.relays:
            relay.hang_up(self)
        self.network.settle()
        return self

    def close(self):
        for relay in self.network.relays:
            relay.followers.pop(self, None)
        self.network.pages.remove(self)
        self.tabs.remove(self)
        return self

    def visit(self, address="", **options):
        """A later visit from the same browser."""
        return self.network.page(address, stores=copied(self.stores), **options)

    def new_tab(self, address="", **options):
        return self.network.page(address, beside=self, **options)

    def introduce(self, name):
        return self.send("choose", name="name", value=name).send("start")

    def link(self):
        address = self.send("open", kind="invitation").view["dialog"]["address"]
        self.send("close")
        return address

    def offered(self, buttons, label):
        button = next(button for button in buttons if button["label"] == label)
        return self.send(button["message"], **button["fields"])

    @property
    def waiting(self):
        return [button["label"] for button in self.view["waiting"]]

    def go_to_waiting(self):
        return self.offered(self.view["waiting"], self.waiting[0])

    @property
    def played(self):
        return self.shell.screens["play"].played

    @property
    def note(self):
        return self.view["status"].get("coach", "")

    @property
    def delivery(self):
        return self.view["status"]["delivery"]
