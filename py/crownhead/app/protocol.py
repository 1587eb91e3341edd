"""What crosses to the page, whatever the screen. Each screen's own view is beside its controller.

A message's fields are its handler's parameters. The lint turns those and these into js/protocol.d.ts.
"""

from typing import Annotated, Literal, NotRequired, TypedDict

from crownhead.app.requests import Request
from crownhead.store.settings import Settings

SettingName = Annotated[str, Settings]  # to the page, one of that type's keys
Sound = Literal["move", "win", "end"]  # the board element tells the page of the moves that it shows
# A file was in the cache already, is there now, arrived but could not be cached, or did not arrive.
Fetched = Literal["kept", "fetched", "uncached", "failed"]
Mood = Literal["", "smiling", "surprised", "relieved"]  # of an opponent's face
Look = Literal["plain", "primary", "link", "icon"]


class Option(TypedDict):
    """One choice in a form."""

    value: str | int
    label: str
    piece: NotRequired[str]
    about: NotRequired[str]


class Button(TypedDict):
    label: str
    look: Look
    message: str
    fields: dict[str, object]


class Card(TypedDict):
    """The words under a board, and the buttons that go with them."""

    title: str
    text: str
    tone: str | None
    lesson: str | None
    buttons: list[Button]


class Question(TypedDict):
    kind: Literal["question"]
    title: str
    text: str
    no: str
    answers: list[Button]


class Notice(TypedDict):
    text: str
    link: NotRequired[Option]
    buttons: NotRequired[list[Button]]  # they send the shell's messages
    stays: NotRequired[bool]  # until it is closed
    topic: NotRequired[str]  # it replaces any other on this topic, and with no text only takes that away


class PlayersList(TypedDict):
    kind: Literal["list"]
    fault: str


class Naming(TypedDict):
    kind: Literal["naming"]
    title: str
    text: str
    fields: list[tuple[str, str]]  # a label, and the name to begin with
    longest: int
    submit: str
    fault: str


class Choice(TypedDict):
    kind: Literal["choice"]
    title: str
    text: str
    answers: list[Button]


PlayersDialog = PlayersList | Naming | Choice | Question


class PlayersView(TypedDict):
    current: str
    names: list[tuple[str, str]]  # by key. There are none for someone who plays alone
    dialog: PlayersDialog | None


class Switch(TypedDict):
    to: str  # a player's key
    address: str | None  # to open as that player, without asking whom it is for. With none, the tab's stays
    erase: bool  # what the tab's player has stored


class TodayStep(TypedDict):
    label: str
    state: Literal["done", "skipped", "next", "later"]


class TodayCard(TypedDict):
    steps: list[TodayStep]
    go: Button
    put_off: Button


class TodayView(TypedDict):
    screen: str  # which the last four are for
    about: str  # how long it takes, or how far it has got
    card: TodayCard | None
    skip: Button | None  # in a step
    onward: Button | None  # at a step's end
    finished: bool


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
    """What js/far/carrier.js is asked to do. It answers with the messages of the outbox."""

    list_relays: bool
    # A relay to connect to afresh, and the games' secrets for each connection to it. With none, it is left.
    follow: list[tuple[str, list[list[str]]]]
    seal: list[Sealing]
    send: list[Sending]
    unseal: list[tuple[str, str]]  # a secret, and a message that came by hand


class Task(TypedDict, total=False):
    """For a helper. The first names a game, and the files to have for it. Each of the others is a search."""

    pack: str
    downloads: list[str]
    files: list[str]
    search: str


class PoolOrders(TypedDict, total=False):
    """What js/pool.js is asked to do, in this order. Helpers go by numbers, which are never used again."""

    survey: bool  # the page answers with "device"
    start: list[tuple[int, Task]]
    send: list[tuple[int, Task]]
    stop: list[int]


class Reply(TypedDict, total=False):
    shown: tuple[str, object, Settings]  # a screen and its view
    words: dict[str, str]  # the page's share of the catalogue, for embed.html, which has none
    language: str  # from this reply on, if it has changed
    requests: list[Request]
    own: dict[str, object]  # values of the state that this tab keeps for itself
    download: tuple[str, str]  # a file's name and text
    notices: list[Notice]
    announcements: list[str]  # for a screen reader
    sound: Sound
    used_link: tuple[str, str]  # an address that has been acted on, and the one to show in its place
    go: str
    outbox: Orders
    pool: PoolOrders
    looks: list[str] | None  # from a helper, for the page to pass on in "helper". None if it cannot help
    awaiting: tuple[int, str]  # how many far games wait for the player, and the tab's title if any do
    fetch: list[str]  # names in the manifest. The worker sends "fetched" when it has tried for each
    keep: list[str]  # the worker drops any other book, tables or puzzles from the cache
    cached: Literal["kept", "fetched", "missing"]  # all that offline play needs: as before this visit, by now, or not
    stars: int  # all that the player has won, when that may have changed
    persist: bool  # the page asks the browser for lasting storage, and sends "persisted"
    home_sheet: str | None  # open the Home Screen's sheet, with why a link was refused if one was. None closes it
    players: PlayersView
    today: TodayView | None
    switch: Switch  # the page starts again
    stalled: list[str]  # for the page to keep, and give back in the next "hello"
    wake: int  # the worker sends "tick" after this many milliseconds
    work: str  # the name of what that tick will do


def button(label: str, message: str, look: Look = "plain", **fields: object) -> Button:
    return Button(label=label, look=look, message=message, fields=fields)


def card(title: str, text: str, *buttons: Button, tone: str | None = None, lesson: str | None = None) -> Card:
    return Card(title=title, text=text, tone=tone, lesson=lesson, buttons=list(buttons))


def question(title: str, text: str, no: str, *answers: Button) -> Question:
    return Question(kind="question", title=title, text=text, no=no, answers=list(answers))
