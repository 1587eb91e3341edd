// The browser of three-move ballots. app/openings/screen.py makes its view.

import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { repeat } from "lit-html/directives/repeat.js";
import previous from "lucide-static/icons/chevron-left.svg";
import next from "lucide-static/icons/chevron-right.svg";
import { say } from "../text.js";
import { button, iconButton } from "../ui/buttons.js";
import { mainBoard } from "../ui/card.js";
import { reveal } from "../ui/reveal.js";

/** @type {Draw<"openings">} */
const list = ({ number: shown, words, ballots }, send) =>
  html`<div class="box ballots">
    <input type="search" class="text-field" name="words" placeholder=${say("practise.find_ballot")} aria-label=${say("practise.find_ballot")}
      .value=${words} @input=${(/** @type {Typed} */ { target }) => send("search", { words: target.value })}>
    <div data-scrolls role="group" aria-label=${say("practise.ballots")}>
      ${repeat(
        ballots,
        ([number]) => number,
        ([number, moves, name], index) =>
          html`<button type="button" aria-current=${number === shown ? "true" : nothing} ${number === shown ? ref(reveal) : nothing}
            tabindex=${number === shown || !index ? 0 : -1}
            @click=${() => send("pick", { number })}><small>${number}</small><span>${moves}</span><small>${name}</small></button>`,
      )}
      ${ballots.length ? nothing : html`<p>${say("practise.no_ballot")}</p>`}
    </div>
  </div>`;

/** @type {Draw<"openings">} */
const draw = (view, send) =>
  html`<section class="desk openings">
    <header><h2>${say("play.ballot", { number: view.number })}</h2><small>${view.name}</small></header>
    ${mainBoard(view.board, send)}
    <div class="panel">
      <div class="card">
        <div class="stepper">
          ${iconButton(previous, say("practise.previous_ballot"), () => send("step", { places: -1 }))}
          <h3>${view.moves}</h3>
          ${iconButton(next, say("practise.next_ballot"), () => send("step", { places: 1 }))}
        </div>
        <p id="status" role="status">${view.favours} ${view.results}</p>
        <div class="ballot-actions">
          ${button(say("practise.play_ballot"), () => send("play"), { look: "button primary" })}
          ${button(say("puzzles.analyse"), () => send("analyse"))}
          ${button(say("practise.drill_dark"), () => send("drill", { side: "dark" }))}
          ${button(say("practise.drill_light"), () => send("drill", { side: "light" }))}
        </div>
      </div>
      <div class="box book-lines">
        <h3>${say("practise.book_lines")}</h3>
        ${view.lines.map((line, index) => button(line, () => send("line", { index }), { look: "" }))}
      </div>
      ${list(view, send)}
    </div>
  </section>`;

/** @type {PageScreen<"openings">} */
export const openings = {
  draw,
  keys: (send) => ({
    ArrowUp: () => send("step", { places: -1 }),
    ArrowLeft: () => send("step", { places: -1 }),
    ArrowDown: () => send("step", { places: 1 }),
    ArrowRight: () => send("step", { places: 1 }),
    Escape: () => send("cancel"),
  }),
};
