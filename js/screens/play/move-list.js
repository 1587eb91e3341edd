// The moves so far, to step through.

import { html } from "lit-html";
import analyse from "lucide-static/icons/microscope.svg";
import share from "lucide-static/icons/share-2.svg";
import { say } from "../../text.js";
import { control } from "../../ui/buttons.js";
import { moveButton, moveRows, stepButtons } from "../../ui/steps.js";

/** @type {Draw<"play">} */
export function moveList({ rows, ply: shown, plies, can_analyse }, send) {
  /** @param {[number, string]} move */
  const draw = ([ply, text]) => moveButton(text, ply, shown, () => send("browse", { ply }), { title: text });
  return html`<div class="move-list" role="group" aria-label=${say("play.moves")}>
    ${rows.length ? html`<ol data-scrolls>${moveRows(rows, draw)}</ol>` : html`<p class="empty">${say("play.no_moves")}</p>`}
    <div class="steps">
      ${control(analyse, say("play.analyse_short"), () => send("analyse"), can_analyse, say("play.analyse"))}
      ${control(share, say("play.share_short"), () => send("share"), true, say("play.share"))}
      ${stepButtons(send, shown > 0, shown < plies, () => send("cancel"))}
    </div>
  </div>`;
}
