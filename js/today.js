// Today: its card on Play, and its few words on the screens that it leads through. app/today/today.py makes its view.

import { html, nothing } from "lit-html";
import tick from "lucide-static/icons/check.svg";
import sun from "lucide-static/icons/sun.svg";
import { say } from "./text.js";
import { button, captioned, icon } from "./ui/buttons.js";
import { card, offered } from "./ui/card.js";

/** @type {py.TodayView | null} */
let view = null;
/** @type {Send<"today">} */
let send;

/** @param {Send<"today">} to */
export function followToday(to) {
  send = to;
}

/** @param {py.TodayView | null} shown */
export function showToday(shown) {
  view = shown;
}

/** The page may have gone to another screen before Python has heard. */
const here = () => (view?.screen === document.documentElement.dataset.screen ? view : null);

/** @param {py.TodayStep} step */
const stepItem = ({ label, state }) =>
  html`<li class=${state} aria-current=${state === "next" ? "step" : nothing}>
    ${state === "done" ? html`<i role="img" aria-label=${say("learn.done")}>${icon(tick)}</i>` : html`<i></i>`}<span>${label}</span>
  </li>`;

export function todayCard() {
  const { card: plan, about } = here() ?? {};
  return plan
    ? html`<section class="today" aria-labelledby="today-title">
        <header><h2 id="today-title">${say("page.today.title")}</h2> <small>${about}</small></header>
        <ol>${plan.steps.map(stepItem)}</ol>
        ${offered([plan.go, plan.put_off], send)}
      </section>`
    : nothing;
}

/** In place of the guide's own way on, which has room for only a word or two. */
export function todayOnward() {
  const onward = here()?.onward;
  return onward ? offered([{ ...onward, label: say("learn.carry_on") }], send) : null;
}

export function todaySkip() {
  const skip = here()?.skip;
  return skip ? offered([skip], send) : null;
}

/** Where the player is in it, with the way to skip a step. */
export function todayLine() {
  const { about, skip, finished } = here() ?? {};
  if (finished) return html`<p class="today-line finished" role="status">${icon(tick)}${about}</p>`;
  return skip ? html`<p class="today-line">${say("page.today.title")} · ${about} ${todaySkip()}</p>` : nothing;
}

/** A screen's card, which may be that of a step. @type {typeof card} */
export function stepCard(said, own) {
  const onward = here()?.onward;
  return [onward ? card({ ...said, buttons: [onward] }, send) : card(said, own), todayLine()];
}

/** The way to it while a game is on the board, or after it has been put off. */
export function todayTile() {
  const finished = here()?.finished;
  const content = captioned(finished ? tick : sun, say("page.today.title"), view?.about ?? say("page.today.about"));
  return finished ? html`<div class="tile">${content}</div>` : button(content, () => send("go"), { look: "tile" });
}
