// The games screen. app/games/screen.py makes its view.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import more from "lucide-static/icons/ellipsis.svg";
import searchIcon from "lucide-static/icons/search.svg";
import upload from "lucide-static/icons/upload.svg";
import cross from "lucide-static/icons/x.svg";
import { say } from "../../text.js";
import { button, icon, iconButton, linkButton, pieceIcon } from "../../ui/buttons.js";
import { offered } from "../../ui/card.js";
import { chipRow, select } from "../../ui/fields.js";
import { prose } from "../../ui/prose.js";
import { gamesDialog } from "./dialogs.js";
import { gameList } from "./list.js";
import { acceptFiles } from "./uploads.js";

/** @type {Draw<"games", py.ChoreView>} */
const choreCard = ({ label, progress, stoppable }, send) =>
  html`<div class="banner job">
    <label><strong>${label}</strong><progress value=${progress || nothing}></progress></label>
    ${stoppable ? button(say("games.cancel"), () => send("cancel")) : nothing}
  </div>`;

/** @type {(name: string, choice: [py.Option, py.Option[]], change: Form["change"]) => unknown} */
const choice = (name, [{ value, label }, options], change) =>
  (name === "store" ? chipRow : select)({ values: { [name]: value }, change }, name, label, options);

/** @type {(report: py.ReportView, index: number, send: Send<"games">) => unknown} */
function reportCard({ name, text, refused, rules, problems, problem_count: count, can_practise }, index, send) {
  const listed = html`<details ?open=${count < 4}>
    <summary>${say("games.problems", { count })}</summary>
    <ul tabindex="0">${problems.map((problem) => html`<li>${prose(problem)}</li>`)}</ul>
    ${count > problems.length ? linkButton(say("games.save_problems", { count }), () => send("save_problems", { index })) : nothing}
  </details>`;
  return html`<div class="banner report ${refused ? "refused" : ""}">
    <p><strong>${name}</strong><span>${text}</span></p>
    ${iconButton(cross, say("page.close"), () => send("dismiss", { index }))}
    ${rules && choice("reread", rules, (_, variant) => send("reread", { index, variant: String(variant) }))}
    ${count ? listed : nothing}
    ${can_practise ? html`<p>${linkButton(say("games.practise"), () => send("practise_report", { index }))}</p>` : nothing}
  </div>`;
}

/** @type {Draw<"games">} */
const filters = (view, send) =>
  html`<div class="filters" role="search">
    <label class="search">
      ${icon(searchIcon)}
      <input type="search" class="text-field" name="words" placeholder=${say("games.search_for")} aria-label=${say("games.search")}
        .value=${live(view.words)} @input=${(/** @type {Typed} */ { target }) => send("search", { name: "words", value: target.value })}>
    </label>
    ${view.filters.map(([name, ...options]) => choice(name, options, (_, value) => send("search", { name, value: String(value) })))}
    ${view.in_collection && view.found ? html`<p>${linkButton(say("games.practise_found", { count: view.found }), () => send("practise_found"))}</p>` : nothing}
    ${view.limit ? html`<p>${view.limit} ${linkButton(say("games.clear"), () => send("clear"))}</p>` : nothing}
  </div>`;

/** @type {Draw<"games">} */
function contents(view, send) {
  if (view.total) {
    const none = html`<p class="nothing">${say("games.none_found")} ${linkButton(say("games.clear"), () => send("clear"))}</p>`;
    return [filters(view, send), view.found ? gameList(view, send) : none];
  }
  if (view.loading || view.chore) return nothing;
  return html`<div class="nothing">
    <span>${pieceIcon("dark-man")}${pieceIcon("light-king")}</span>
    <h3>${say("games.empty_title")}</h3>
    <p>${say("games.empty")}</p>
    <a class="button primary" href="#play">${say("games.play_first")}</a>
  </div>`;
}

/** @type {Draw<"games", number>} */
const undoBar = (count, send) =>
  html`<div class="notice">
    <span>${say("games.deleted", { count })}</span>
    ${button(say("games.undo"), () => send("undelete"), { look: "" })}
    ${iconButton(cross, say("page.close"), () => send("forget_deleted"))}
  </div>`;

/** @type {Draw<"games">} */
function draw(view, send) {
  acceptFiles(send, view.largest_file);
  return html`<section class="games" aria-busy=${view.loading}>
    <header>
      <h2>${say("page.screen.games")}</h2>
      <p id="status" role="status">${view.loading ? say("games.loading") : view.total ? view.count : ""}</p>
      ${button([icon(upload), say("games.import")], () => send("dialog", { kind: "import" }))}
      ${button([icon(more), say("games.menu")], () => send("dialog", { kind: "menu" }))}
    </header>
    ${view.chore && choreCard(view.chore, send)}
    <div aria-live="polite">${view.reports.map((report, index) => reportCard(report, index, send))}</div>
    ${view.unreadable ? html`<p class="banner refused">${say("games.unreadable", { count: view.unreadable })}</p>` : nothing}
    ${view.waiting.length ? html`<p class="waiting">${offered(view.waiting, send)}</p>` : nothing}
    ${contents(view, send)}
    <div class="undo-bar" aria-live="polite">${view.deleted ? undoBar(view.deleted, send) : nothing}</div>
    ${gamesDialog(view, send)}
  </section>`;
}

/** @type {PageScreen<"games">} */
export const games = { draw, open: acceptFiles, keys: (send) => ({ "Ctrl+z": () => send("undelete") }) };
