// The games screen's dialogs. app/games/view.py makes their views.

import { html, nothing } from "lit-html";
import backUp from "lucide-static/icons/archive.svg";
import restore from "lucide-static/icons/archive-restore.svg";
import chart from "lucide-static/icons/chart-line.svg";
import download from "lucide-static/icons/download.svg";
import fileUp from "lucide-static/icons/file-up.svg";
import microscope from "lucide-static/icons/microscope.svg";
import playIcon from "lucide-static/icons/play.svg";
import puzzle from "lucide-static/icons/puzzle.svg";
import share from "lucide-static/icons/share-2.svg";
import trash from "lucide-static/icons/trash-2.svg";
import trophy from "lucide-static/icons/trophy.svg";
import { say } from "../../text.js";
import { button, captioned } from "../../ui/buttons.js";
import { dialog, question } from "../../ui/dialog.js";
import { submitting } from "../../ui/fields.js";
import { shareDialog } from "../../ui/share.js";
import { summary } from "./list.js";
import { thumbnail } from "./thumbnail.js";
import { takeFiles } from "./uploads.js";

/** @type {(markup: string, label: string, about: string, run: () => void) => unknown} */
const item = (markup, label, about, run) => button(captioned(markup, label, about), run, { look: "menu-item" });

const fileInput = html`<input type="file" multiple @change=${(/** @type {Typed} */ { target }) => takeFiles(target.files)}>`;

/** @type {Draw<"games", number>} */
const menu = (found, send) =>
  html`<div class="menu">
    ${item(trophy, say("games.results"), say("games.results_about"), () => send("dialog", { kind: "results" }))}
    ${found ? item(puzzle, say("games.practise_found", { count: found }), say("games.practise_about"), () => send("practise_found")) : nothing}
    ${found ? item(download, say("games.export", { count: found }), say("games.export_about"), () => send("export")) : nothing}
    ${item(backUp, say("games.back_up"), say("games.back_up_about"), () => send("back_up"))}
    <label class="menu-item">${captioned(restore, say("games.restore"), say("games.restore_about"))}${fileInput}</label>
    ${found ? item(trash, say("games.delete_found", { count: found }), say("games.delete_about"), () => send("delete_found")) : nothing}
  </div>`;

/** @param {Send<"games">} send */
const importForm = (send) => html`
    <label class="drop-zone">${captioned(fileUp, say("games.choose_file"), say("games.drop_here"))}${fileInput}</label>
    <form id="paste" @submit=${submitting("text", (text) => send("paste", { text }))}>
      <label class="field">${say("games.paste")}
        <textarea class="text-field" name="text" rows="5" required spellcheck="false"></textarea>
      </label>
    </form>`;

/** @param {py.ResultsView} view */
function results({ tables }) {
  if (!tables.length) return html`<p>${say("games.no_results")}</p>`;
  const headings = [say("games.level"), say("games.won"), say("games.drew"), say("games.lost")].map(
    (text) => html`<th scope="col">${text}</th>`,
  );
  return tables.map(
    ([rules, rows]) => html`<table class="results" tabindex="0">
      <caption>${rules}</caption>
      <tr>${headings}</tr>
      ${rows.map(([level, scores]) => html`<tr><th scope="row">${level}</th>${scores.map((score) => html`<td>${score}</td>`)}</tr>`)}
    </table>`,
  );
}

/** @type {Draw<"games", py.GameCard>} */
function gameCard({ row, ending, tags, resume, can_study }, send) {
  const id = { store: row.store, key: row.key };
  const study = [
    item(chart, say("review.review_game"), "", () => send("review", id)),
    item(microscope, say("games.analyse"), "", () => send("analyse", id)),
    item(puzzle, say("games.practise"), "", () => send("practise", id)),
  ];
  return html`<div class="game-card">
      ${thumbnail(row.picture)}
      <div>${summary(row)}<p>${ending || (row.tone === "open" ? "" : row.verdict)}</p></div>
    </div>
    <div class="menu">
      ${resume ? item(playIcon, resume, "", () => send("resume", id)) : nothing}
      ${can_study ? study : nothing}
      ${item(share, say("games.share"), "", () => send("share", id))}
      ${item(trash, say("games.delete"), "", () => send("delete", id))}
    </div>
    ${tags.length ? html`<dl class="tags">${tags.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>` : nothing}`;
}

/** @type {Draw<"games">} */
export function gamesDialog({ dialog: view, found }, send) {
  const onClose = () => send("close");
  if (!view) return nothing;
  if (view.kind === "share") return shareDialog(view, onClose);
  if (view.kind === "question") return question(view, send, onClose);
  if (view.kind === "game") return dialog(say("games.game"), onClose, gameCard(view, send));
  if (view.kind === "results") return dialog(say("games.results"), onClose, results(view));
  if (view.kind === "menu") return dialog(say("games.menu_title"), onClose, menu(found, send));
  return dialog(
    say("games.import_title"),
    onClose,
    importForm(send),
    html`<button class="button primary" form="paste">${say("games.import")}</button>`,
  );
}
