// The games screen's dialogs. app/games/view.py makes their views.

import { html, nothing } from "lit-html";
import backUp from "lucide-static/icons/archive.svg";
import restore from "lucide-static/icons/archive-restore.svg";
import chart from "lucide-static/icons/chart-line.svg";
import download from "lucide-static/icons/download.svg";
import fileUp from "lucide-static/icons/file-up.svg";
import microscope from "lucide-static/icons/microscope.svg";
import playIcon from "lucide-static/icons/play.svg";
import share from "lucide-static/icons/share-2.svg";
import trash from "lucide-static/icons/trash-2.svg";
import trophy from "lucide-static/icons/trophy.svg";
import words from "../../../py/crownhead/text/en/games.json";
import reviewWords from "../../../py/crownhead/text/en/review.json";
import { dialog } from "../../ui/dialog.js";
import { icon } from "../../ui/icon.js";
import { shareDialog } from "../../ui/share.js";
import { summary } from "./list.js";
import { thumbnail } from "./thumbnail.js";

/** @typedef {import("../screen.js").Send} Send */
/** @typedef {(files: FileList | null) => void} TakeFiles */
/** @typedef {{kind: "game", row: import("./list.js").Row, ending: string, tags: string[][], resume: string | false}} Game */
/** @typedef {{kind: "results", tables: {rules: string, rows: {level: string, scores: number[]}[]}[]}} Results */
/** @typedef {Game | Results | import("../../ui/share.js").Share | {kind: "menu"} | {kind: "import"}} Dialog */

/** @type {(markup: string, label: string, about: string) => unknown} */
const itemText = (markup, label, about) =>
  html`${icon(markup)}<span><strong>${label}</strong>${about ? html`<small>${about}</small>` : nothing}</span>`;

/** @type {(markup: string, label: string, about: string, run: () => void) => unknown} */
const item = (markup, label, about, run) =>
  html`<button type="button" class="menu-item" @click=${run}>${itemText(markup, label, about)}</button>`;

/** @param {TakeFiles} take */
const fileInput = (take) =>
  html`<input type="file" multiple @change=${(/** @type {{target: HTMLInputElement}} */ { target }) => take(target.files)}>`;

/** @type {(view: import("./index.js").GamesView, send: Send, take: TakeFiles) => unknown} */
const menu = ({ found, actions }, send, take) =>
  html`<div class="menu">
    ${item(trophy, words.results, words.results_about, () => send("dialog", { name: "results" }))}
    ${found ? item(download, actions.export, words.export_about, () => send("export")) : nothing}
    ${item(backUp, words.back_up, words.back_up_about, () => send("back_up"))}
    <label class="menu-item">${itemText(restore, words.restore, words.restore_about)}${fileInput(take)}</label>
    ${found ? item(trash, actions.delete_found, words.delete_about, () => send("delete_found")) : nothing}
  </div>`;

/** @type {(send: Send, take: TakeFiles) => unknown} */
function importForm(send, take) {
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  function submit(event) {
    event.preventDefault();
    send("paste", Object.fromEntries(new FormData(event.target)));
  }
  return html`
    <label class="drop-zone">${itemText(fileUp, words.choose_file, words.drop_here)}${fileInput(take)}</label>
    <form id="paste" @submit=${submit}>
      <label class="field">${words.paste}
        <textarea class="text-field" name="text" rows="5" required spellcheck="false"></textarea>
      </label>
    </form>`;
}

/** @param {Results} view */
function results({ tables }) {
  if (!tables.length) return html`<p>${words.no_results}</p>`;
  const headings = [words.level, words.won, words.drew, words.lost].map((text) => html`<th scope="col">${text}</th>`);
  return tables.map(
    ({ rules, rows }) => html`<table class="results" tabindex="0">
      <caption>${rules}</caption>
      <tr>${headings}</tr>
      ${rows.map(({ level, scores }) => html`<tr><th scope="row">${level}</th>${scores.map((score) => html`<td>${score}</td>`)}</tr>`)}
    </table>`,
  );
}

/** @type {(view: Game, send: Send) => unknown} */
function gameCard({ row, ending, tags, resume }, send) {
  /** This screen gets no new view once it is left, so its dialog is closed first. @param {string} type */
  const leave = (type) => () => {
    send("close");
    send(type, row.id);
  };
  return html`<div class="game-card">
      ${thumbnail(row.picture)}
      <div>${summary(row)}<p>${ending || (row.tone === "open" ? "" : row.verdict)}</p></div>
    </div>
    <div class="menu">
      ${resume ? item(playIcon, resume, "", leave("resume")) : nothing}
      ${item(chart, reviewWords.review_game, "", leave("review"))}
      ${item(microscope, words.analyse, "", leave("analyse"))}
      ${item(share, words.share, "", () => send("share", row.id))}
      ${item(trash, words.delete, "", () => send("delete", row.id))}
    </div>
    ${tags.length ? html`<dl class="tags">${tags.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>` : nothing}`;
}

/** @type {(view: Dialog, screen: import("./index.js").GamesView, send: Send, take: TakeFiles) => unknown} */
export function gamesDialog(view, screen, send, take) {
  const onClose = () => send("close");
  if (view.kind === "share") return shareDialog(view, onClose);
  if (view.kind === "game") return dialog({ title: words.game, body: gameCard(view, send), onClose });
  if (view.kind === "results") return dialog({ title: words.results, body: results(view), onClose });
  if (view.kind === "menu") return dialog({ title: words.menu_title, body: menu(screen, send, take), onClose });
  const actions = html`<button class="button primary" form="paste">${words.import}</button>`;
  return dialog({ title: words.import_title, body: importForm(send, take), actions, onClose });
}
