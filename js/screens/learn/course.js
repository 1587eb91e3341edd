// A lesson of the course. app/course/screen.py makes its view.

import { html, nothing } from "lit-html";
import mapIcon from "lucide-static/icons/layout-grid.svg";
import { say } from "../../text.js";
import { stepCard, todayOnward } from "../../today.js";
import { icon } from "../../ui/buttons.js";
import { card, mainBoard } from "../../ui/card.js";
import { textRow } from "../../ui/share.js";

/** @type {Draw<"course">} */
function draw({ title, place, steps, board, card: said, note, up_next, result }, send) {
  const name = say("learn.to_contents");
  const back = html`<a class="icon-button" href="#learn/course" aria-label=${name} title=${name}>${icon(mapIcon)}</a>`;
  if (!board) return html`<section class="page">${back}${card(said, send)}</section>`;
  return html`<section class="desk course">
    <header>
      ${back}<h2>${title}</h2>
      <small>${steps.map((step) => html`<i class=${step}></i>`)} ${place}</small>
    </header>
    ${mainBoard(board, send)}
    <div class="panel">
      ${stepCard(said, send)}
      ${up_next && !todayOnward() ? html`<small>${up_next}</small>` : nothing}
      ${note ? html`<small>${note}</small>` : nothing}
      ${result ? html`<div class="box">${textRow("result", say("practise.your_result"), say("practise.your_result_about"), result)}</div>` : nothing}
    </div>
  </section>`;
}

/** @type {PageScreen<"course">} */
export const course = { draw, keys: (send) => ({ Escape: () => send("cancel") }) };
