// A set of exercises on paper, in black and white. app/worksheet/screen.py makes its view.

import { html, nothing, svg } from "lit-html";
import printer from "lucide-static/icons/printer.svg";
import { say } from "../text.js";
import { button, icon } from "../ui/buttons.js";
import { prose } from "../ui/prose.js";
import { qrCode } from "../ui/qr-code.js";

/** An arrow, or a move that is crossed out. @type {(cells: py.BoardView["cells"], path: readonly number[], barred: boolean) => unknown} */
function route(cells, path, barred) {
  const points = path
    .flatMap((square) => cells.filter((cell) => cell.square === square))
    .map(({ x, y }) => [10 * x + 5.6, 10 * y + 5.7]);
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const turn = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
  return svg`<g class="route"><polyline points=${points.join(" ")} />
    <path d=${barred ? "M-3 0h6M0-3v6" : "M-3-2L0 0-3 2"} transform="translate(${x} ${y}) rotate(${barred ? 45 : turn})" /></g>`;
}

/** A piece is set a little aside, to leave its square's number clear. @param {py.BoardView} board */
const diagram = ({ size, cells, pieces, routes = [], barred = [] }) =>
  html`<svg viewBox="0 0 ${10 * size} ${10 * size}" role="img" aria-label=${say("board.board")}>
    ${cells.map(({ square, name, x, y }) => {
      const piece = pieces[square];
      return svg`<g transform="translate(${10 * x} ${10 * y})">
        <rect width="10" height="10" />
        ${piece ? svg`<circle class=${piece} cx="5.6" cy="5.7" r="3.6" />` : nothing}
        ${piece?.endsWith("king") ? svg`<path class=${piece} d="M3.7 7.2l-.5-3 1.5 1.2.9-1.8.9 1.8 1.5-1.2-.5 3z" />` : nothing}
        <text x=".3" y="2.4">${name}</text></g>`;
    })}
    ${routes.map((path) => route(cells, path, false))}${barred.map((path) => route(cells, path, true))}
  </svg>`;

/** It names the game once, or under each diagram if they differ. @type {(view: py.WorksheetView, items: py.SheetItem[], first: boolean) => unknown} */
function sheet({ name, text, link }, items, first) {
  const mixed = items.some(({ game }) => game !== items[0].game);
  return html`<div class="sheet">
    <header>
      <div><h3>${name}</h3>${mixed ? nothing : html`<small>${items[0]?.game}</small>`}</div>
      <span>${say("practise.name_line")}</span>
      ${link ? qrCode(link, say("practise.homework.code")) : nothing}
    </header>
    ${first ? text.map((paragraph) => html`<p>${prose(paragraph)}</p>`) : nothing}
    <div class="diagrams">
      ${items.map(({ number, task, game, board }) => html`<figure>${diagram(board)}<figcaption class=${number ? "asks" : nothing}>${number ? html`<strong>${number}.</strong>` : nothing} ${prose(task)}${mixed ? ` (${game})` : nothing}</figcaption></figure>`)}
    </div>
  </div>`;
}

/** @param {py.WorksheetView} view */
const wallSheet = ({ name, link }) =>
  html`<div class="sheet poster">
    <h3>${name}</h3>
    ${qrCode(link, say("practise.homework.code"))}
    <p>${say("practise.homework.scan")}</p>
  </div>`;

/** @param {py.WorksheetView} view */
function sheets(view) {
  const { name, link, poster, pages, ready, fault } = view;
  const asked = pages.flat().filter(({ number }) => number);
  return html`<section class="page worksheet" aria-busy=${!ready}>
    <header>
      <h2>${say(poster ? "practise.homework.poster" : "practise.worksheet")}</h2>
      <a class="button" href="#practise">${say("practise.back")}</a>
      ${fault ? nothing : button([icon(printer), say("practise.print")], () => print(), { look: "button primary", enabled: ready })}
      <p id="status" role="status">${fault || (ready ? "" : say("practise.preparing"))}</p>
    </header>
    ${poster && link ? wallSheet(view) : nothing}
    ${pages.map((items, index) => sheet(view, items, !index))}
    ${
      ready && asked.length
        ? html`<div class="sheet answers">
            <header><h3>${say("practise.answers", { name })}</h3></header>
            ${asked.map(({ number, title, answer }) => html`<p><strong>${number}. ${title}</strong> ${prose(answer)}</p>`)}
          </div>`
        : nothing
    }
  </section>`;
}

/** The last view may be of another address than this. @type {Draw<"worksheet">} */
function draw(view) {
  const query = location.hash.replace(/^[^?]*\??/, "");
  const fault = query ? "" : say("practise.nothing_open");
  const blank = { query, name: "", text: [], link: "", poster: false, pages: [], ready: !query, fault };
  return sheets(query && query === view.query ? view : blank);
}

/** @type {PageScreen<"worksheet">} */
export const worksheet = { draw };
