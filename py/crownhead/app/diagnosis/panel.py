"""The panel on Progress that names the player's weaknesses, and leads to what treats them."""

from collections import Counter
from collections.abc import Iterator
from typing import TypedDict

from crownhead.app.board.view import BoardView, board_view
from crownhead.app.diagnosis.examiner import Examiner
from crownhead.app.diagnosis.findings import ENOUGH_GAMES, Diagnosis, Findings, Moment, retrying
from crownhead.app.diagnosis.treatments import treatment_links
from crownhead.app.host import Host
from crownhead.app.library import Library
from crownhead.app.protocol import Button, Option, button
from crownhead.app.routes import ToReview
from crownhead.app.screen import Screen
from crownhead.coach.diagnosis.weaknesses import Trend, Weakness
from crownhead.rules.variants import Rules
from crownhead.store.diagnosis import LONGEST_NAME, MOST_GAMES
from crownhead.store.library import Entry, WholeEntry
from crownhead.store.query import players_of, words_of
from crownhead.store.stored import IMPORTED, StoredDataError
from crownhead.text import say

PICTURES = 3
SUGGESTIONS = 4


class ExampleView(TypedDict):
    picture: BoardView
    label: str
    store: str
    key: str
    ply: int


class WeaknessView(TypedDict):
    theme: str
    title: str
    tally: str
    trend: Trend | None
    trend_text: str
    advice: str
    examples: list[ExampleView]
    retry: Button
    links: list[Option]


class NameForm(TypedDict):
    label: str
    name: str
    longest: int
    submit: str
    suggestions: list[Button]


class DiagnosisView(TypedDict):
    title: str
    status: str
    working: bool
    weaknesses: list[WeaknessView]
    form: NameForm | None
    buttons: list[Button]


class DiagnosisPanel(Screen):
    """The messages and the view that the screen takes on."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._diagnosis, self._examiner = host.service(Diagnosis), host.service(Examiner)
        self._library = host.service(Library)
        self._is_naming = False

    def on_example(self, store: str, key: str, ply: int) -> None:
        def show(whole: WholeEntry | None) -> None:
            if not whole:
                self.host.notify(say("diagnosis.gone"))
            elif self.active:
                try:
                    self.host.go(ToReview(whole.record(), ply + 1))
                except StoredDataError as error:
                    self.host.notify(say("stored.cannot_open", reason=error))

        self._library.fetch(store, key, show)

    def on_retry_weakness(self, theme: str) -> None:
        variant, name = self.host.my_game.variant, self._diagnosis.name
        if self._diagnosis.findings(variant, name).moments(theme):
            self.host.go(retrying(variant, theme, name))

    def on_ask_name(self, asking: bool) -> None:
        self._is_naming = asking

    def on_imported_name(self, name: str) -> None:
        """With none, it goes back to the games that were played here."""
        self._is_naming = False
        self._diagnosis.choose_name(" ".join(name[:LONGEST_NAME].split()))

    def diagnosis_view(self) -> DiagnosisView:
        rules, name, is_loaded = self.host.my_game, self._diagnosis.name, not self._library.loading
        findings = self._diagnosis.findings(rules.variant, name)
        waiting = sum(game.name == name for game in self._examiner.waiting()) if is_loaded else 0
        buttons = [button(say("diagnosis.games_here"), "imported_name", "link", name="")] * bool(name)
        if self._is_naming:
            buttons = [button(say("diagnosis.cancel"), "ask_name", "link", asking=False)]
        elif is_loaded and self._library.derived(_has_imported, rules.variant):
            label = say("diagnosis.other_name" if name else "diagnosis.use_imported")
            buttons.append(button(label, "ask_name", "link", asking=True))
        return {
            "title": say("diagnosis.title"),
            "status": _status(findings, waiting, name, rules) if is_loaded or findings.weaknesses else "",
            "working": bool(waiting),
            "weaknesses": [_weakness_view(each, findings, rules) for each in findings.weaknesses],
            "form": self._form() if self._is_naming else None,
            "buttons": buttons,
        }

    def _form(self) -> NameForm:
        names = self._library.derived(_commonest_names, self.host.my_game.variant)
        return NameForm(
            label=say("diagnosis.your_name"),
            name=self._diagnosis.name,
            longest=LONGEST_NAME,
            submit=say("diagnosis.look"),
            suggestions=[button(name, "imported_name", name=name) for name in names],
        )


def _imported(entries: list[Entry], variant: str) -> Iterator[Entry]:
    return (each for each in entries if each.store == IMPORTED and each.rules.variant == variant)


def _has_imported(entries: list[Entry], variant: str) -> bool:
    return any(_imported(entries, variant))


def _commonest_names(entries: list[Entry], variant: str) -> list[str]:
    """In a player's own collection, theirs is the first."""
    players = players_of(_imported(entries, variant))
    counts = Counter({name[:LONGEST_NAME]: sum(map(len, games.values())) for name, games in players.items()})
    return [name for name, _ in counts.most_common() if words_of(name)][:SUGGESTIONS]


def _status(findings: Findings, waiting: int, name: str, rules: Rules) -> str:
    count = len(findings.games)
    if waiting:
        return say("diagnosis.working", done=count, total=min(count + waiting, MOST_GAMES))
    if count < ENOUGH_GAMES and name:
        return say("diagnosis.too_few_named", name=name, game=rules, found=count, needed=ENOUGH_GAMES)
    if count < ENOUGH_GAMES:
        return say("diagnosis.too_few", found=count, needed=ENOUGH_GAMES)
    source = say("diagnosis.from_named", name=name, count=count) if name else say("diagnosis.from_here", count=count)
    return f"{source} {say('diagnosis.tap' if findings.weaknesses else 'diagnosis.nothing')}"


def _weakness_view(weakness: Weakness, findings: Findings, rules: Rules) -> WeaknessView:
    theme = weakness.theme
    return {
        "theme": theme,
        "title": theme.label,
        "tally": weakness.tally,
        "trend": weakness.trend,
        "trend_text": say(f"diagnosis.trend.{weakness.trend}") if weakness.trend else "",
        "advice": theme.advice,
        "examples": list(map(_example_view, findings.moments(theme)[:PICTURES])),
        "retry": button(say("review.practise"), "retry_weakness", theme=theme),
        "links": treatment_links(theme, rules),
    }


def _example_view(moment: Moment) -> ExampleView:
    game, examined = moment.game, moment.examined
    picture = board_view(game.rules, game.position, examined.side)
    picture["routes"], picture["hinted"] = [moment.move.path], moment.move.start
    label = say("diagnosis.example", move=moment.move)
    return ExampleView(picture=picture, label=label, store=examined.store, key=examined.key, ply=moment.ply)
