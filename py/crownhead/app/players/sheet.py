"""The players as the page shows them, over any screen: adding, switching, renaming and removing."""

from typing import Any, Literal, TypeVar

from crownhead.app.host import Host
from crownhead.app.players.roster import Roster, as_read
from crownhead.app.protocol import Choice, Naming, PlayersDialog, PlayersView, Switch, button, question
from crownhead.app.scheduler import Job, Pause, Steps
from crownhead.store.settings import LONGEST_NAME
from crownhead.store.stored import FIRST_PLAYER, STATE, StoreKey
from crownhead.text import say

T = TypeVar("T")

SENDING_SECONDS = 3  # for a move to reach a distant friend, which it cannot while another player is on


class PlayersSheet:
    """Its `on_` methods are the messages of js/players.js. A switch starts the page again, so nothing is left over."""

    def __init__(self, host: Host) -> None:
        self.host, self.roster = host, host.service(Roster)
        self.dialog: PlayersDialog | None = None
        self._shown: PlayersView | None = None
        self._working = Job(host.scheduler)
        self._renaming = ""
        self._chosen: int | None = None
        self._leaving = False
        host.attendants.append(self._attend)

    def start(self, state: dict[str, object] | None) -> bool:
        """With the roster, if the page could read it. Say whether this tab's player is still on it."""
        if state is None:
            self.catch_up([])
            return True
        self.roster.start(state)
        self.host.shared = len(state) > 1
        if self.roster.is_gone:
            self._leave_for(self._next_player(), None)
        return not self._leaving

    def catch_up(self, keys: list[StoreKey]) -> None:
        """With no keys, anything may have changed."""
        storage = self.roster.storage
        storage.changed_elsewhere(keys)
        storage.read_all(STATE)

    def hear(self, kind: str, fields: dict[str, Any]) -> None:
        getattr(self, f"on_{kind}")(**fields)

    def _attend(self) -> None:
        self.roster.storage.flush()
        players = self.roster.players
        if self.roster.is_gone and not self._leaving:
            # An empty list is no order to delete: the browser may have lost it.
            self._leave_for(self._next_player(), "#play", erase=bool(players))
        self.host.shared = len(players) > 1
        names = [(key, player.name) for key, player in players.items()] * self.host.shared
        view = PlayersView(current=self.host.player, names=names, dialog=self.dialog)
        if view != self._shown:
            self._shown = self.host.reply["players"] = view

    def _next_player(self) -> str:
        return next(iter(self.roster.players), FIRST_PLAYER)

    def _leave_for(self, key: str, address: str | None, erase: bool = False) -> None:
        self._leaving, self.host.reply["switch"] = True, Switch(to=key, address=address, erase=erase)

    # The list

    def on_list(self) -> None:
        self._list()

    def _list(self, fault: str = "") -> None:
        self.dialog = {"kind": "list", "fault": fault} if len(self.roster.players) > 1 else None

    def on_close(self, kind: str) -> None:
        """The page says which dialog it has closed, since another may have opened meanwhile."""
        if self.dialog and self.dialog["kind"] == kind:
            self.dialog = None

    # Names

    def on_add(self) -> None:
        fields = [(say("players.new_name"), "")]
        if not self.roster.players:
            fields.insert(0, (say("players.own_name"), self.host.settings["name"]))
        self._ask_names("", say("page.players.add"), say("players.about") * (len(self.roster.players) < 2), fields)

    def on_rename(self, key: str) -> None:
        if player := self.roster.players.get(key):
            self._ask_names(key, say("page.players.rename", name=player.name), "", [(say("players.name"), player.name)])

    def _ask_names(self, key: str, title: str, text: str, fields: list[tuple[str, str]]) -> None:
        self._renaming, submit = key, say("players.save" if key else "players.add")
        self.dialog = Naming(
            kind="naming", title=title, text=text, fields=fields, longest=LONGEST_NAME, submit=submit, fault=""
        )

    def on_named(self, names: list[str]) -> None:
        from crownhead.correspondence.game import clean_name

        if self.dialog and self.dialog["kind"] == "naming" and not self._working.running:
            self._working.start(self._name(self.dialog, list(map(clean_name, names))))

    def _name(self, form: Naming, names: list[str]) -> Steps[None]:
        roster, key = self.roster, self._renaming
        can_store = (yield from roster.refresh()) and not self.host.storage.failing
        if roster.players:  # another tab may have named the first player meanwhile
            names = names[-1:]
        read = list(map(as_read, names))
        taken = [name for at, name in enumerate(names) if roster.is_taken(name, key) or read[at] in read[:at]]
        if not all(read):
            fault = say("players.no_name")
        elif taken:
            fault = say("players.taken", name=taken[0])
        elif not can_store:
            fault = say("players.cannot_store")
        else:
            if not key:
                roster.furnish([roster.add(name) for name in names][-1])
            elif player := roster.players.get(key):
                roster.keep(key, player._replace(name=names[0]))
            return self._list()
        if self.dialog is form:
            self.dialog = {**form, "fault": fault}
        return None

    # Removing

    def on_remove(self, key: str, asked: bool = False) -> None:
        if not (player := self.roster.players.get(key)):
            return
        if asked:
            self._working.start(self._remove(key))
        else:
            yes = button(say("players.remove"), "remove", "primary", key=key, asked=True)
            title, text = say("players.remove_question", name=player.name), say("players.remove_text", name=player.name)
            self.dialog = question(title, text, say("games.cancel"), yes)

    def _remove(self, key: str) -> Steps[None]:
        """A tab in which they are playing, this one too, erases their games as it leaves."""
        roster = self.roster
        if self.host.is_busy():
            return self._list(say("players.busy"))
        if not (yield from roster.refresh()):
            return self._list(say("players.cannot_store"))
        if len(roster.players) > 1:
            roster.keep(key, None)
        self._list()
        yield Pause(until=lambda: roster.settled)
        if key not in roster.players and key != self.host.player:
            roster.erase(key)
        return None

    # Switching

    def on_switch(self, key: str) -> None:
        self.dialog = None
        if key != self.host.player and key in self.roster.players and not self._working.running:
            self._working.start(self.switch(key, "#play"))

    def switch(self, key: str, address: str) -> Steps[None]:
        """Only once all that is this player's has been stored."""
        host = self.host
        if host.settings["far_games"]:
            from crownhead.app.far.outbox import Outbox

            outbox = host.service(Outbox)

            def all_sent() -> bool:
                games = (item.played for item in outbox.outgoing.values())
                return all(outbox.has_sent(played) or not outbox.in_reach(played) for played in games)

            yield Pause(SENDING_SECONDS, until=all_sent)
        if host.is_busy():
            return self._list(say("players.busy"))
        if not self.roster.storage.all_saved:  # the page would start again, and not find them
            return self._list(say("players.cannot_store"))
        host.rest(True)  # which stops a clock, and stores its time
        yield from host.storage.caught_up()
        yield Pause(until=lambda: host.storage.all_saved or host.storage.failing)
        if host.storage.all_saved:
            return self._leave_for(key, address)
        host.rest(False)
        return self._list(say("players.unsaved"))

    # Questions from elsewhere

    def choose(self, title: str, text: str, answers: dict[T, str], likely: T | None = None) -> Steps[T | None]:
        """One of the answers, which have these labels, or None if the question is closed."""
        looks: list[Literal["primary", "plain"]] = ["primary" if each == likely else "plain" for each in answers]
        buttons = [button(label, "choose", looks[at], index=at) for at, label in enumerate(answers.values())]
        self._chosen, self.dialog = None, (asked := Choice(kind="choice", title=title, text=text, answers=buttons))
        try:
            yield Pause(until=lambda: self.dialog is not asked)
        finally:
            self.dialog = None if self.dialog is asked else self.dialog
        return None if self._chosen is None else list(answers)[self._chosen]

    def on_choose(self, index: int) -> None:
        if self.dialog and self.dialog["kind"] == "choice":
            self._chosen, self.dialog = index, None
