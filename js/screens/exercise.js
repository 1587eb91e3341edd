// An exercise, in the app or embedded. app/exercise/screen.py makes its view.

import { html, nothing } from "lit-html";
import shareIcon from "lucide-static/icons/share-2.svg";
import { say } from "../text.js";
import { stepCard, todaySkip } from "../today.js";
import { button, icon } from "../ui/buttons.js";
import { card, mainBoard } from "../ui/card.js";
import { question } from "../ui/dialog.js";
import { prose } from "../ui/prose.js";
import { shareDialog, textRow } from "../ui/share.js";

/** @type {Draw<"exercise">} */
function draw({ title, place, board, card: said, notes, result, afresh, can_share, dialog }, send) {
  if (!board) return html`<section class="page">${card(said, send)}</section>`;
  const close = () => send("close");
  return html`<section class="desk exercise ${result ? "finished" : ""}">
    <header><h2>${title}</h2><small>${place}</small></header>
    ${mainBoard(board, send)}
    <div class="panel">
      ${stepCard(said, send)}
      ${result ? html`<div class="box">${textRow("result", say("practise.your_result"), say("practise.your_result_about"), result)}</div>` : nothing}
      ${notes.length ? html`<div class="box notes">${notes.map(([move, text]) => html`<p><strong>${prose(move)}</strong> ${prose(text)}</p>`)}</div>` : nothing}
      ${afresh ? html`<small>${say("practise.afresh_about")}</small>` : nothing}
      ${can_share && !todaySkip() ? button([icon(shareIcon), say("practise.share")], () => send("share")) : nothing}
    </div>
    ${dialog?.kind === "question" ? question(dialog, send, close) : dialog ? shareDialog(dialog, close) : nothing}
  </section>`;
}

/** @type {PageScreen<"exercise">} */
export const exercise = { draw, keys: (send) => ({ Escape: () => send("cancel") }) };
