"""Starting again after the worker died or hung, without doing once more what it was doing.

The page says what that was: the name of a job's work, or the address at which it was reading stored data or a link.
Each stays under suspicion, from one visit to the next, until the player asks for it.
"""

from crownhead.app.host import Host
from crownhead.app.navigation import screen_at
from crownhead.app.protocol import Notice, button
from crownhead.store.slot import all_slots
from crownhead.text import say

REFUGES = ("play", "games", "learn")  # to open on, in place of a screen under suspicion
UNDER_PRACTISE = ("puzzles", "exercise", "openings", "worksheet")  # they have no name of their own
TOPIC = "stalled"


class Recovery:
    def __init__(self, host: Host, stalled: list[str]) -> None:
        self.host = host
        addresses = [each for each in stalled if each.startswith("#")]
        self._links = {each for each in addresses if "?" in each}
        # A start that stalls again with its link left out has stalled on what the screen has stored.
        self.screens = {screen_at(each) for each in addresses if "?" not in each or addresses.count(each) > 1}
        self.host.scheduler.suspects = {each for each in stalled if each and each not in addresses}
        self._reported, self._holding = stalled, False

    def instead_of(self, address: str) -> str | None:
        """Where to go in place of an address that is under suspicion."""
        name = screen_at(address)
        buttons = [button(say("page.retry"), "retry", address=address or "#")]
        if name in self.screens:
            if any(slot.own == name for slot in all_slots().values()):
                buttons.append(button(say("stored.clear_board"), "clear_board", name=name))
            entry = "practise" if name in UNDER_PRACTISE else "learn" if name == "course" else name
            text = say("stored.screen_stalled", screen=say(f"page.screen.{entry}"))
            refuge = next((each for each in REFUGES if each not in self.screens), REFUGES[-1])
            name = self.host.on_show or refuge
        elif address in self._links:
            text = say("stored.link_stalled")
        else:
            return None
        self.host.post(Notice(text=text, buttons=buttons, stays=True, topic=TOPIC))
        return f"#{name}"

    def retry(self, address: str) -> None:
        """With no address, it is the jobs that are held."""
        if address:
            self._links.discard(address)
            self.screens.discard(screen_at(address))
            self.host.reply["go"] = address
        else:
            self.host.scheduler.release()

    def clear_board(self, screen: str) -> None:
        for slot in all_slots().values():
            if slot.own == screen:
                self.host.storage.put_away(slot)
        self.retry(f"#{screen}")

    def attend(self) -> None:
        """After each message, say if work is being held, and have the page keep what is still under suspicion."""
        host, scheduler = self.host, self.host.scheduler
        self.screens.discard(host.on_show)
        if (holding := any(not job.may_run or job.may_run() for job in scheduler.held)) != self._holding:
            self._holding = holding
            text, retry = say("stored.work_stalled") if holding else "", button(say("page.retry"), "retry")
            host.post(Notice(text=text, buttons=[retry], stays=True, topic=TOPIC))
        if (stalled := sorted(scheduler.suspects | {f"#{name}" for name in self.screens})) != self._reported:
            self._reported = host.reply["stalled"] = stalled
