// The list of games. Only the rows near the window exist, so that a library of any size scrolls alike.

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import more from "lucide-static/icons/ellipsis-vertical.svg";
import { say } from "../../text.js";
import { iconButton } from "../../ui/buttons.js";
import { thumbnail } from "./thumbnail.js";

/** More rows are asked for when fewer than this are left beyond the window. */
const SPARE_ROWS = 3;

/** @type {{view: py.GamesView, send: Send<"games">} | undefined} */
let drawn;
let asked = "";

function followScroll() {
  const list = document.querySelector(".game-list");
  if (!list || !drawn) return;
  const { first_row: first, rows, found } = drawn.view;
  const { top, height } = list.getBoundingClientRect();
  const [row, last] = [-top, innerHeight - top].map((y) => Math.max(0, Math.floor((y / height) * found)));
  const covered = first <= Math.max(0, row - SPARE_ROWS) && first + rows.length >= Math.min(found, last + SPARE_ROWS);
  if (covered || asked === `${first} ${row}`) return;
  asked = `${first} ${row}`;
  drawn.send("scroll", { row });
}

for (const type of ["scroll", "resize"]) addEventListener(type, followScroll, { passive: true });

/** @param {py.GameRow} row */
export const summary = ({ title, about, facts }) =>
  html`<span class="summary"><strong>${title}</strong><small>${about}</small><small>${facts}</small></span>`;

/** @type {(row: py.GameRow, place: number, count: number, send: Send<"games">) => unknown} */
const gameRow = (row, place, count, send) =>
  html`<li aria-posinset=${place + 1} aria-setsize=${count}>
    <button type="button" class="game" @click=${() => send("open", { store: row.store, key: row.key })}>
      ${thumbnail(row.picture)}
      ${summary(row)}
      ${row.verdict ? html`<span class="verdict ${row.tone}">${row.verdict}</span>` : nothing}
    </button>
    ${iconButton(more, say("games.details", { title: row.title }), () => send("details", { store: row.store, key: row.key }))}
  </li>`;

/** @type {Draw<"games">} */
export function gameList(view, send) {
  const { rows, first_row: first, found } = view;
  drawn = { view, send };
  requestAnimationFrame(followScroll);
  return html`<ul class="game-list" .style=${`--first: ${first}; --rows: ${found}`}>
    ${repeat(
      rows,
      ({ store, key }) => store + key,
      (row, index) => gameRow(row, first + index, found, send),
    )}
  </ul>`;
}
