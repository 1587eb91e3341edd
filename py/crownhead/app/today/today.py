"""Today: a few steps that a returning player is offered, and is led through from screen to screen."""

from contextlib import suppress
from importlib import import_module
from typing import Any

from crownhead.app.host import Host
from crownhead.app.protocol import TodayCard, TodayStep, TodayView, button
from crownhead.app.scheduler import Job, Steps
from crownhead.store.attempts import COURSE, EXERCISE
from crownhead.store.played_game import PACE
from crownhead.store.practice import day_of
from crownhead.store.progress import GUIDE
from crownhead.store.saved_game import GAME, readable_game
from crownhead.store.stored import PLAYED, STATE, field_in
from crownhead.store.today import TODAY, Plan, Step
from crownhead.text import say

SCREENS = {"guide": "learn", "lesson": "course", "game": "play"}  # any other step is a set of exercises
DRAFTS = {"exercise": EXERCISE.key, "course": COURSE.key}


def screen_of(step: Step) -> str:
    return SCREENS.get(step.kind, "exercise")


class Today:
    """Its `on_` methods are the messages of js/today.js. It tells how a step is going by what its screen stores."""

    def __init__(self, host: Host) -> None:
        self.host, self.storage = host, host.storage
        self.plans = self.storage.load(TODAY) or {}
        self._day = day_of(host.now())
        self._offer: Plan | None = None  # it is stored only once it is begun or put off
        self._offered: tuple[str, str, int] | None = None
        self._choosing, self._opening = Job(host.scheduler, host.is_idle), Job(host.scheduler)
        self._lingering = True  # on the screen of the step that has just been done
        self._guide: object = None  # as it was last looked at
        self._shown: TodayView | None = None
        self.storage.listeners.append(self._stored_changed)
        host.attendants.append(self._attend)

    def hear(self, kind: str, fields: dict[str, Any]) -> None:
        getattr(self, f"on_{kind}")(**fields)

    @property
    def plan(self) -> Plan | None:
        """For the player's own game."""
        kept = self.plans.get(self.host.my_game.variant)
        return kept if kept and kept.day == self._day else self._offer

    def _keep(self, plan: Plan) -> Plan:
        self.plans[self.host.my_game.variant] = plan = plan._replace(changes=plan.changes + 1)
        self.storage.keep(TODAY, self.plans)
        return plan

    # Following the player

    def _stored_changed(self, store: str, key: str) -> None:
        if (store, key) == (STATE, TODAY.key):
            self.plans = self.storage.load(TODAY) or self.plans
        elif store == PLAYED and key == self._on_board and (plan := self.plan) and plan.opened:
            # Any game will do, since the player may have chosen another opponent.
            played = plan.step and plan.step.kind == "game" and readable_game(self.storage.values[PLAYED].get(key))
            if played and played.game.outcome and played.updated >= self.host.visit_began:
                self._move_on(plan._replace(steps=(*plan.steps[:-1], Step("game", source=key))))

    @property
    def _on_board(self) -> object:
        return field_in(self.storage.own.get(GAME.key), "key")

    def _attend(self) -> None:
        self._choose()
        plan = self.plan
        if plan and plan.step and plan.opened and self._is_on_show(plan.step) and self._is_done(plan.step):
            plan = self._move_on(plan)
        if plan and plan.place and self.host.on_show != screen_of(plan.steps[: plan.place][-1]):
            self._lingering = False
        if (view := self._view(plan) if plan else None) != self._shown:
            self._shown = self.host.reply["today"] = view

    def _choose(self) -> None:
        """Afresh for each sight of the card, until it is begun. A new day does not cut into a step."""
        host, variant = self.host, self.host.my_game.variant
        if host.is_idle() or host.on_show == "practise":
            self._day = day_of(host.now())
        if self._offered != (sight := (host.on_show, variant, self._day)):
            if self._offered and self._offered[1:] != sight[1:]:
                self._opening.stop()
            self._offered, self._offer = sight, None
            self._choosing.stop()
            if not self.plan:
                self._choosing.start(self._make_offer())

    def _make_offer(self) -> Steps[None]:
        for module in "library", "practise.sets", "today.plan":  # in slices, since the player may be about to move
            import_module(f"crownhead.app.{module}")
            yield None
        from crownhead.app.today.plan import make_plan

        self._offer = yield from make_plan(self.host, self._day)

    def _draft(self, step: Step) -> object:
        return self.storage.own.get(DRAFTS.get(screen_of(step), ""))

    def _is_on_show(self, step: Step) -> bool:
        screen = screen_of(step)
        return self.host.on_show == screen and (
            screen not in DRAFTS or field_in(self._draft(step), "source") == step.source
        )

    def _is_done(self, step: Step) -> bool:
        if not step.stops_short:
            return bool(field_in(self._draft(step), "finished"))
        from crownhead.app.today.plan import is_reached

        last, self._guide = self._guide, self.storage.values[STATE].get(GUIDE.key)
        return last is not self._guide and is_reached(self.host, step)

    def _move_on(self, plan: Plan) -> Plan:
        self._lingering = True
        return self._keep(plan._replace(place=plan.place + 1, opened=False))

    # The player's messages. Each names the step that they saw, so that a second tap or another tab skips nothing.

    def on_go(self, place: int | None = None) -> None:
        """With no place it comes from Practise, which shows no steps."""
        if not self._opening.running and (place is None or (self.plan and self.plan.place == place)):
            self._opening.start(self._open())

    def _open(self) -> Steps[None]:
        from crownhead.app.today.plan import make_plan, open_step

        plan = (self.plan or (yield from make_plan(self.host, self._day)))._replace(put_off=False)
        while plan.step:
            if step := (yield from open_step(self.host, plan.step, again=plan.opened)):
                steps = (*plan.steps[: plan.place], step, *plan.steps[plan.place + 1 :])
                self._keep(plan._replace(steps=steps, opened=True))
                return self.host.announce(f"{_about(plan)}: {_label(step)}")
            plan = self._move_on(plan)
        return None

    def on_skip(self, place: int) -> None:
        if (plan := self.plan) and plan.step and plan.place == place:
            self._opening.stop()
            self.on_go(self._move_on(plan._replace(skipped=plan.skipped | {place})).place)

    def on_put_off(self) -> None:
        if plan := self.plan:
            self._opening.stop()
            self._keep(plan._replace(put_off=True))

    # The view

    def _view(self, plan: Plan) -> TodayView:
        host, step, last = self.host, plan.step, next(reversed(plan.steps[: plan.place]), None)
        view = TodayView(screen=host.on_show, about=_about(plan), card=None, skip=None, onward=None, finished=False)
        if not step:
            view["finished"] = host.on_show == "practise" or bool(last and last.source == self._on_board)
        elif host.is_idle():
            put_off = any(each.put_off and each.day == self._day for each in self.plans.values())
            if host.returning and not (put_off or (plan.opened and step.source == self._on_board)):
                view["card"] = _card(plan)
        elif plan.opened and step.kind != "game" and self._is_on_show(step):
            view["skip"] = button(say("today.skip"), "skip", "link", place=plan.place)
        elif not plan.opened and self._lingering and last and self._has_just_ended(last):
            view["onward"] = button(say("today.next", step=_label(step)), "go", "primary", place=plan.place)
        return view

    def _has_just_ended(self, step: Step) -> bool:
        return self._is_on_show(step) and (step.stops_short or bool(field_in(self._draft(step), "finished")))


def _about(plan: Plan) -> str:
    if not plan.step:
        return say("today.done")
    begun = plan.opened or plan.place
    return say("today.step", number=plan.place + 1, steps=len(plan.steps)) if begun else say("page.today.about")


def _card(plan: Plan) -> TodayCard:
    steps = [TodayStep(label=_label(step), state="later") for step in plan.steps]
    for place, step in enumerate(steps[: plan.place + 1]):
        step["state"] = "next" if place == plan.place else "skipped" if place in plan.skipped else "done"
    go = say("learn.carry_on" if plan.opened or plan.place else "practise.start")
    return TodayCard(
        steps=steps,
        go=button(go, "go", "primary", place=plan.place),
        put_off=button(say("today.put_off"), "put_off", "icon"),
    )


def _label(step: Step) -> str:
    match step.kind:
        case "due":
            return say("today.due", number=step.size)
        case "puzzles":
            return say("today.puzzles")
        case "weakness":
            from crownhead.coach.diagnosis.weaknesses import Theme

            return Theme(step.topic).label if step.topic in tuple(Theme) else say("today.puzzles")
        case "lesson":
            from crownhead.coach.course.syllabus import title_of

            with suppress(KeyError):  # its words may not have come, or a later release may have dropped it
                test = f" · {say('course.test')}" * (not step.stops_short)
                return say("today.lesson", title=title_of(step.topic)) + test
            return say("review.lesson")
        case "guide":
            return say("today.guide")
    return say("today.game", name=say(f"levels.nickname_{PACE}"))
