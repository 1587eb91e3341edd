// A set of exercises on paper, in black and white. app/worksheet/screen.py makes its view.

import { html, nothing, svg } from "lit-html";
import printer from "lucide-static/icons/printer.svg";
import { say } from "../text.js";
import { button, icon } from "../ui/buttons.js";
import { prose } from "../ui/prose.js";

/** A piece is set a little aside, to leave its square's number clear. @param {py.BoardView} board */
const diagram = ({ size, cells, pieces }) =>
  html`<svg viewBox="0 0 ${10 * size} ${10 * size}" role="img" aria-label=${say("board.board")}>
    ${cells.map(({ square, name, x, y }) => {
      const piece = pieces[square];
      return svg`<g transform="translate(${10 * x} ${10 * y})">
        <rect width="10" height="10" />
        ${piece ? svg`<circle class=${piece} cx="5.6" cy="5.7" r="3.6" />` : nothing}
        ${piece?.endsWith("king") ? svg`<path class=${piece} d="M3.7 7.2l-.5-3 1.5 1.2.9-1.8.9 1.8 1.5-1.2-.5 3z" />` : nothing}
        <text x=".3" y="2.4">${name}</text></g>`;
    })}
  </svg>`;

/** It names the game once, or under each diagram if they differ. @type {(name: string, items: py.SheetItem[]) => unknown} */
function sheet(name, items) {
  const mixed = items.some(({ game }) => game !== items[0].game);
  return html`<div class="sheet">
    <header><div><h3>${name}</h3>${mixed ? nothing : html`<small>${items[0].game}</small>`}</div><span>${say("practise.name_line")}</span></header>
    <div class="diagrams">
      ${items.map(({ number, task, game, board }) => html`<figure>${diagram(board)}<figcaption><strong>${number}.</strong> ${task}${mixed ? ` (${game})` : nothing}</figcaption></figure>`)}
    </div>
  </div>`;
}

/** @type {Draw<"worksheet">} */
const sheets = ({ name, pages, ready, fault }) =>
  html`<section class="page worksheet" aria-busy=${!ready}>
    <header>
      <h2>${say("practise.worksheet")}</h2>
      <a class="button" href="#practise">${say("practise.back")}</a>
      ${fault ? nothing : button([icon(printer), say("practise.print")], () => print(), { look: "button primary", enabled: ready })}
      <p id="status" role="status">${fault || (ready ? "" : say("practise.preparing"))}</p>
    </header>
    ${pages.map((items) => sheet(name, items))}
    ${
      ready && pages.length
        ? html`<div class="sheet answers">
            <header><h3>${say("practise.answers", { name })}</h3></header>
            ${pages.flat().map(({ number, title, answer }) => html`<p><strong>${number}. ${title}</strong> ${prose(answer)}</p>`)}
          </div>`
        : nothing
    }
  </section>`;

/** The last view may be of another address than this. @type {Draw<"worksheet">} */
function draw(view, send) {
  const query = location.hash.replace(/^[^?]*\??/, "");
  const blank = { query, name: "", pages: [], ready: !query, fault: query ? "" : say("practise.nothing_open") };
  return sheets(query && query === view.query ? view : blank, send);
}

/** @type {PageScreen<"worksheet">} */
export const worksheet = { draw };
