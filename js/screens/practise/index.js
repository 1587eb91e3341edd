// The practice screen. app/practise/screen.py makes its view.

import { html, nothing } from "lit-html";
import calendar from "lucide-static/icons/calendar.svg";
import tick from "lucide-static/icons/check.svg";
import flag from "lucide-static/icons/flag.svg";
import folder from "lucide-static/icons/library-big.svg";
import puzzle from "lucide-static/icons/puzzle.svg";
import signpost from "lucide-static/icons/signpost.svg";
import timer from "lucide-static/icons/timer.svg";
import upload from "lucide-static/icons/upload.svg";
import { say } from "../../text.js";
import { button, captioned } from "../../ui/buttons.js";
import { setDialog } from "./set.js";

/** It leads to an address, or sends a message. @type {(markup: string, name: string, about: string, to: string | (() => void)) => unknown} */
function tile(markup, name, about, to) {
  const content = captioned(markup, name, about);
  return html`<li>${typeof to === "string" ? html`<a class="tile" href=${to}>${content}</a>` : button(content, to, { look: "tile" })}</li>`;
}

/** @type {(title: string, tiles: unknown[]) => unknown} */
const section = (title, tiles) => html`<section><h3>${title}</h3><ul class="tiles">${tiles}</ul></section>`;

/** These wait for the library, whose sets would push them from under a finger. @type {Draw<"practise">} */
const fromSetsDown = (view, send) => [
  section(say("practise.sets"), [
    view.sets.map(({ source, name, about }) => tile(folder, name, about, () => send("open", { source }))),
    tile(upload, say("practise.add_set"), view.sets.length ? "" : say("practise.no_sets"), "#games"),
  ]),
  section(say("practise.openings"), [
    tile(signpost, say("practise.ballots"), say("practise.ballots_about"), "#openings"),
  ]),
  section(
    say("practise.endings"),
    view.endings.map(([name, done], index) =>
      tile(done ? tick : flag, name, done ? say("practise.done") : "", () => send("ending", { index })),
    ),
  ),
];

/** @type {Draw<"practise">} */
function draw(view, send) {
  const best = view.best_run ? say("practise.run_best", { count: view.best_run }) : say("practise.run_about");
  return html`<section class="page practise" aria-busy=${view.loading}>
    <header><h2>${say("page.screen.practise")}</h2></header>
    <div class="box due ${view.due ? "waiting" : ""}">
      <h3>${say("practise.due")}</h3>
      <p class="room" aria-hidden="true">${say("practise.none_due")}</p>
      <p id="status" role="status">${view.due_text}</p>
      ${view.due ? button(say("practise.start"), () => send("due"), { look: "button primary" }) : nothing}
    </div>
    ${section(say("practise.puzzles"), [
      tile(puzzle, say("practise.next_puzzle"), say("practise.rating", { rating: view.rating }), "#puzzles"),
      tile(calendar, say("puzzles.daily"), say("practise.daily_about"), () => send("daily")),
      tile(timer, say("practise.run"), best, () => send("run")),
    ])}
    ${view.loading ? nothing : fromSetsDown(view, send)}
    ${view.dialog ? setDialog(view.dialog, send) : nothing}
  </section>`;
}

/** @type {PageScreen<"practise">} */
export const practise = { draw };
