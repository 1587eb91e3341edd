// The games screen: every game that is kept, to go back to.

import { html } from "lit-html";
import words from "../../py/crownhead/text/en/games.json";
import pageWords from "../../py/crownhead/text/en/page.json";
import { readAll } from "../store.js";

/** @typedef {{key: string, title: string, about: string, updated: number, board: object}} Row */

/** @type {(row: Row, send: import("./screen.js").Send) => unknown} */
const gameRow = ({ key, title, about, updated, board }, send) =>
  html`<li>
    <draughts-board still aria-hidden="true" .view=${board}></draughts-board>
    <span>
      <strong>${title}</strong><small>${about}</small>
      <small>${new Date(updated).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}</small>
    </span>
    <button type="button" class="button" @click=${() => send("open", { key })}>${words.open}</button>
  </li>`;

/** @type {import("./screen.js").Screen} */
export const games = {
  label: pageWords.games,
  open: async (send) => send("list", { stored: await readAll("games").catch(() => ({})) }),
  draw: (/** @type {{rows: Row[]} | undefined} */ view, send) =>
    html`<section class="games prose">
      <h2>${pageWords.games}</h2>
      ${view?.rows.length === 0 ? html`<p>${words.empty}</p>` : html`<ul>${view?.rows.map((row) => gameRow(row, send))}</ul>`}
    </section>`,
};
