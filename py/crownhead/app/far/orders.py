"""What js/far/carrier.js is asked to do. It answers with the messages of the outbox."""

from typing import TypedDict


class Sealing(TypedDict):
    """Sign a message with the player's key, and encrypt it with the game's secret."""

    secret: str
    private: str
    text: str


class Sending(TypedDict):
    relay: str
    secret: str
    identifier: str  # the event replaces any earlier one that has this
    sealed: str
    at: int  # in seconds since 1970
    expires: int


class Orders(TypedDict, total=False):
    list_relays: bool
    # A relay to connect to afresh, and the games' secrets for each connection to it. With none, it is left.
    follow: list[tuple[str, list[list[str]]]]
    seal: list[Sealing]
    send: list[Sending]
    unseal: list[tuple[str, str]]  # a secret, and a message that came by hand
