// The moves that the library's games played from here. app/analyse/explorer.py makes its view.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { say } from "../../text.js";
import { button, linkButton } from "../../ui/buttons.js";
import { chipRow } from "../../ui/fields.js";

/** A share of a bar that is too narrow for its figure. */
const NARROW = 0.14;

/** @param {py.ExplorerRow} row */
function scoreBar({ scores, meaning }) {
  const total = scores.reduce((sum, score) => sum + score);
  /** @param {number} score */
  const part = (score) =>
    html`<span .style=${`flex: ${score}`}>${score / total > NARROW ? `${Math.round((100 * score) / total)}%` : ""}</span>`;
  return html`<span class="score-bar" role="img" aria-label=${meaning} title=${meaning}>${scores.map(part)}</span>`;
}

/** @type {Draw<"analyse", py.ExplorerView>} */
function whose({ player, side, sides, names }, send) {
  /** @param {string} value */
  const choose = (value) => send("whose", { name: "player", value });
  /** @type {Form} */
  const form = { values: { side }, change: (_, value) => send("whose", { name: "side", value: String(value) }) };
  return html`<div class="whose" role="search">
    <input type="search" class="text-field" name="player" autocomplete="off" spellcheck="false" placeholder=${say("analyse.any_player")}
      aria-label=${say("games.player")} .value=${live(player)} @input=${(/** @type {Typed} */ { target }) => choose(target.value)}>
    ${chipRow(form, "side", say("analyse.colour_played"), sides)}
    ${names.length ? html`<p>${names.map((name) => button(name, () => choose(name), { look: "chip" }))}</p>` : nothing}
  </div>`;
}

/** @type {Draw<"analyse", py.ExplorerRow[]>} */
const table = (rows, send) =>
  html`<small aria-hidden="true"><span>${say("analyse.move")}</span><span>${say("analyse.games")}</span><span>${say("analyse.outcomes")}</span></small>
    ${rows.map(
      (row) => html`<button type="button" class="played" @click=${() => send("move", { text: row.move })}>
        <strong class="unbroken">${row.move}</strong><span>${row.games.toLocaleString(document.documentElement.lang)}</span>${scoreBar(row)}
      </button>`,
    )}`;

/** @type {Draw<"analyse", py.ExplorerView>} */
export const explorer = (view, send) =>
  html`<div class="explorer">
    ${view.searchable ? whose(view, send) : nothing}
    ${view.rows.length ? table(view.rows, send) : html`<p class="empty">${view.empty}</p>`}
    ${view.reached ? linkButton(say("analyse.library_games"), () => send("games")) : nothing}
  </div>`;
