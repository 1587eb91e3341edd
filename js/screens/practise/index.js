// The practice screen. app/practise/screen.py makes its view.

import { html, nothing } from "lit-html";
import calendar from "lucide-static/icons/calendar.svg";
import calendarDone from "lucide-static/icons/calendar-check.svg";
import tick from "lucide-static/icons/check.svg";
import flag from "lucide-static/icons/flag.svg";
import folder from "lucide-static/icons/library-big.svg";
import puzzle from "lucide-static/icons/puzzle.svg";
import again from "lucide-static/icons/rotate-ccw.svg";
import school from "lucide-static/icons/school.svg";
import signpost from "lucide-static/icons/signpost.svg";
import timer from "lucide-static/icons/timer.svg";
import upload from "lucide-static/icons/upload.svg";
import { say } from "../../text.js";
import { todayTile } from "../../today.js";
import { button, captioned, icon } from "../../ui/buttons.js";
import { gameSwitch } from "../../ui/game-switch.js";
import { homeworkDialog } from "./homework.js";
import { setDialog } from "./set.js";

/** It leads to an address, or sends a message. @type {(markup: string, name: string, about: string, to: string | (() => void)) => unknown} */
function tile(markup, name, about, to) {
  const content = captioned(markup, name, about);
  return html`<li>${typeof to === "string" ? html`<a class="tile" href=${to}>${content}</a>` : button(content, to, { look: "tile" })}</li>`;
}

/** One with no tiles is left out. @type {(title: string, tiles: unknown[]) => unknown} */
const section = (title, tiles) =>
  tiles.length ? html`<section><h3>${title}</h3><ul class="tiles">${tiles}</ul></section>` : nothing;

/** @type {Draw<"practise">} */
function puzzleTiles({ puzzles, best_run }, send) {
  if (!puzzles) return nothing;
  const { rating, daily_done, streak } = puzzles;
  const daily = streak ? say("practise.streak", { count: streak }) : say("practise.daily_about");
  const best = best_run ? say("practise.run_best", { count: best_run }) : say("practise.run_about");
  return section(say("practise.puzzles"), [
    tile(puzzle, say("practise.next_puzzle"), say("practise.rating", { rating }), "#puzzles"),
    tile(daily_done ? calendarDone : calendar, say(daily_done ? "puzzles.daily_done" : "puzzles.daily"), daily, () =>
      send("daily"),
    ),
    tile(timer, say("practise.run"), best, () => send("run")),
  ]);
}

/** The longest text holds its height, so that the tiles below stay put when the schedule arrives. @type {Draw<"practise">} */
const dueTile = ({ due, due_text }, send) =>
  html`<li><button type="button" class="tile due" aria-disabled=${due ? nothing : "true"} @click=${() => due && send("due")}>
    ${icon(again)}<span>
      <strong>${say("practise.due")}</strong>
      <small class="room" aria-hidden="true">${say("practise.none_due")}</small>
      <small id="status">${due_text}</small>
    </span>
  </button></li>`;

/** These wait for the library, whose sets would push them from under a finger. @type {Draw<"practise">} */
const fromSetsDown = (view, send) => [
  section(say("practise.sets"), [
    dueTile(view, send),
    view.sets.map(({ source, name, about }) => tile(folder, name, about, () => send("open", { source }))),
    tile(upload, say("practise.add_set"), view.sets.length ? "" : say("practise.no_sets"), "#games"),
    tile(school, say("practise.homework.title"), say("practise.homework.about"), () => send("homework")),
  ]),
  section(say("practise.openings"), view.openings ? [tile(signpost, ...view.openings, "#openings")] : []),
  section(
    say("practise.endings"),
    view.endings.map(([name, done], index) =>
      tile(done ? tick : flag, name, done ? say("practise.done") : "", () => send("ending", { index })),
    ),
  ),
];

/** @type {Draw<"practise">} */
function draw(view, send) {
  return html`<section class="page practise" aria-busy=${view.loading}>
    <header><h2>${say("page.screen.practise")}</h2>${gameSwitch(view.game, send)}</header>
    <ul class="tiles"><li>${todayTile()}</li></ul>
    ${puzzleTiles(view, send)}
    ${view.loading ? nothing : fromSetsDown(view, send)}
    ${view.dialog ? setDialog(view.dialog, send) : nothing}
    ${view.homework ? homeworkDialog(view.homework, send) : nothing}
  </section>`;
}

/** @type {PageScreen<"practise">} */
export const practise = { draw };
