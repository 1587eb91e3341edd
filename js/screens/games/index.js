// The games screen. app/games/screen.py makes its view.

import { html, nothing } from "lit-html";
import more from "lucide-static/icons/ellipsis.svg";
import searchIcon from "lucide-static/icons/search.svg";
import upload from "lucide-static/icons/upload.svg";
import cross from "lucide-static/icons/x.svg";
import words from "../../../py/crownhead/text/en/games.json";
import pageWords from "../../../py/crownhead/text/en/page.json";
import { select } from "../../ui/fields.js";
import { icon, iconButton, pieceIcon } from "../../ui/icon.js";
import { gamesDialog } from "./dialogs.js";
import { gameList } from "./list.js";
import { acceptFiles } from "./uploads.js";

/** @typedef {import("../screen.js").Send} Send */
/** @typedef {import("../../ui/fields.js").Option} Option */
/**
 * @typedef {object} Report
 * @property {string} name
 * @property {string} text
 * @property {boolean} refused
 * @property {{value: string, label: string, options: Option[]} | null} rules
 * @property {string[]} problems
 * @property {string} problem_count
 * @property {string | null} more_problems
 */
/**
 * @typedef {object} GamesView
 * @property {import("./list.js").Row[]} rows
 * @property {number} first_row
 * @property {number} found
 * @property {number} total
 * @property {boolean} loading
 * @property {string} count
 * @property {{values: Record<string, string>, store: Option[], variant: Option[], result: Option[]}} filters
 * @property {{label: string, progress: number | null, can_cancel: boolean} | null} job
 * @property {Report[]} reports
 * @property {string | null} deleted
 * @property {string | null} unreadable
 * @property {{export: string, delete_found: string}} actions
 * @property {number} largest_file
 * @property {import("./dialogs.js").Dialog | null} dialog
 */

/** @type {(job: NonNullable<GamesView["job"]>, send: Send) => unknown} */
const jobCard = ({ label, progress, can_cancel }, send) =>
  html`<div class="banner job">
    <label><strong>${label}</strong><progress value=${progress || nothing}></progress></label>
    ${can_cancel ? html`<button type="button" class="button" @click=${() => send("cancel")}>${words.cancel}</button>` : nothing}
  </div>`;

/** @type {(report: Report, index: number, send: Send) => unknown} */
function reportCard({ name, text, refused, rules, problems, problem_count, more_problems }, index, send) {
  /** @type {import("../../ui/fields.js").Form["change"]} */
  const change = (_, variant) => send("reread", { index, variant });
  return html`<div class="banner report ${refused ? "refused" : ""}">
    <p><strong>${name}</strong><span>${text}</span></p>
    ${iconButton(cross, pageWords.close, () => send("dismiss", { index }))}
    ${rules ? select({ values: { reread: rules.value }, change }, "reread", rules.label, rules.options) : nothing}
    ${
      problems.length
        ? html`<details ?open=${problems.length < 4}>
            <summary>${problem_count}</summary>
            <ul tabindex="0">${problems.map((problem) => html`<li>${problem}</li>`)}</ul>
            ${more_problems ? html`<button type="button" class="link" @click=${() => send("save_problems", { index })}>${more_problems}</button>` : nothing}
          </details>`
        : nothing
    }
  </div>`;
}

/** @type {(view: GamesView, send: Send) => unknown} */
function filters({ filters: { values, store, variant, result } }, send) {
  /** @type {import("../../ui/fields.js").Form} */
  const form = { values, change: (name, value) => send("search", { name, value }) };
  return html`<div class="filters" role="search">
    <label class="search">
      ${icon(searchIcon)}
      <input type="search" class="text-field" name="words" placeholder=${words.search} aria-label=${words.search}
        .value=${values.words} @input=${(/** @type {{target: HTMLInputElement}} */ { target }) => form.change("words", target.value)}>
    </label>
    ${select(form, "store", words.source, store)}
    ${select(form, "variant", words.rules, variant)}
    ${select(form, "result", words.result, result)}
    ${values.position ? html`<p>${words.reached} ${clearButton(send)}</p>` : nothing}
  </div>`;
}

/** @param {Send} send */
const clearButton = (send) =>
  html`<button type="button" class="link" @click=${() => send("clear")}>${words.clear}</button>`;

/** @type {(view: GamesView, send: Send) => unknown} */
function contents(view, send) {
  if (view.total) {
    const none = html`<p class="nothing">${words.none_found} ${clearButton(send)}</p>`;
    return [filters(view, send), view.found ? gameList(view, send) : none];
  }
  if (view.loading || view.job) return nothing;
  return html`<div class="nothing">
    <span>${pieceIcon("dark-man")}${pieceIcon("light-king")}</span>
    <h3>${words.empty_title}</h3>
    <p>${words.empty}</p>
    <a class="button primary" href="#play">${words.play_one}</a>
  </div>`;
}

/** @type {(text: string, send: Send) => unknown} */
const undoBar = (text, send) =>
  html`<div class="notice">
    <span>${text}</span>
    <button type="button" @click=${() => send("undelete")}>${words.undo}</button>
    ${iconButton(cross, pageWords.close, () => send("forget_deleted"))}
  </div>`;

/** @type {(view: GamesView | undefined, send: Send) => unknown} */
function draw(view, send) {
  const takeFiles = acceptFiles(send, view?.largest_file);
  return html`<section class="games" aria-busy=${!view || view.loading}>
    <header>
      <h2>${pageWords.games}</h2>
      <p id="status" role="status">${!view || view.loading ? words.loading : view.total ? view.count : ""}</p>
      <button type="button" class="button" @click=${() => send("dialog", { name: "import" })}>${icon(upload)}${words.import}</button>
      ${iconButton(more, words.menu, () => send("dialog", { name: "menu" }))}
    </header>
    ${view?.job ? jobCard(view.job, send) : nothing}
    <div aria-live="polite">${view?.reports.map((report, index) => reportCard(report, index, send))}</div>
    ${view?.unreadable ? html`<p class="banner refused">${view.unreadable}</p>` : nothing}
    ${view ? contents(view, send) : nothing}
    <div class="undo-bar" aria-live="polite">${view?.deleted ? undoBar(view.deleted, send) : nothing}</div>
    ${view?.dialog ? gamesDialog(view.dialog, view, send, takeFiles) : nothing}
  </section>`;
}

/** @type {import("../screen.js").Screen} */
export const games = { label: pageWords.games, draw, keys: { "Ctrl+z": ["undelete"] } };
