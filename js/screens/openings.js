// The browser of a game's openings. app/openings/screen.py makes its view.

import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { repeat } from "lit-html/directives/repeat.js";
import previous from "lucide-static/icons/chevron-left.svg";
import next from "lucide-static/icons/chevron-right.svg";
import { say } from "../text.js";
import { button, iconButton } from "../ui/buttons.js";
import { mainBoard } from "../ui/card.js";
import { gameSwitch } from "../ui/game-switch.js";
import { prose } from "../ui/prose.js";
import { reveal } from "../ui/reveal.js";

/** @type {Draw<"openings">} */
function list({ number: shown, words, found, has_ballots }, send) {
  const find = say(has_ballots ? "practise.find_ballot" : "practise.find_opening");
  return html`<div class="box opening-list">
    <input type="search" class="text-field" name="words" placeholder=${find} aria-label=${find}
      .value=${words} @input=${(/** @type {Typed} */ { target }) => send("search", { words: target.value })}>
    <div data-scrolls role="group" aria-label=${say("practise.openings")}>
      ${repeat(
        found,
        ([number]) => number,
        ([number, moves, name], index) =>
          html`<button type="button" aria-current=${number === shown ? "true" : nothing} ${number === shown ? ref(reveal) : nothing}
            tabindex=${number === shown || !index ? 0 : -1}
            @click=${() => send("pick", { number })}>${has_ballots ? html`<small>${number}</small>` : nothing}<span>${prose(moves)}</span>${name && html`<small>${name}</small>`}</button>`,
      )}
      ${found.length || !words ? nothing : html`<p>${say("practise.no_opening")}</p>`}
    </div>
  </div>`;
}

/** @param {Send<"openings">} send */
const drills = (send) => [
  button(say("practise.drill_dark"), () => send("drill", { side: "dark" })),
  button(say("practise.drill_light"), () => send("drill", { side: "light" })),
];

/** @type {Draw<"openings">} */
const bookLines = ({ lines }, send) =>
  html`<div class="box book-lines">
    <h3>${say("practise.book_lines")}</h3>
    ${lines.map((line, index) => button(prose(line), () => send("line", { index }), { look: "" }))}
  </div>`;

/** @type {Draw<"openings">} */
const draw = (view, send) =>
  html`<section class="desk openings">
    <header><h2>${view.title}</h2><p class="caption">${gameSwitch(view.game, send)}</p></header>
    ${mainBoard(view.board, send)}
    <div class="panel">
      <div class="card">
        <div class="stepper">
          ${iconButton(previous, say("practise.previous_opening"), () => send("step", { places: -1 }))}
          <h3>${prose(view.moves)}</h3>
          ${iconButton(next, say("practise.next_opening"), () => send("step", { places: 1 }))}
        </div>
        <p id="status" role="status">${view.name && `${view.name}.`} ${view.favours} ${view.results}</p>
        <div class="opening-actions">
          ${button(say("practise.play_ballot"), () => send("play"), { look: "button primary" })}
          ${button(say("puzzles.analyse"), () => send("analyse"))}
          ${view.lines.length ? drills(send) : nothing}
        </div>
      </div>
      ${view.lines.length ? bookLines(view, send) : nothing}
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
