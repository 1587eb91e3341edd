// The moves so far, to step through.

import { html } from "lit-html";
import { say } from "../../text.js";
import { moveButton, moveRows, stepButtons } from "../../ui/steps.js";

/** @type {Draw<"play">} */
export function moveList({ rows, ply: shown, plies }, send) {
  /** @param {[number, string]} move */
  const draw = ([ply, text]) => moveButton(text, ply, shown, () => send("browse", { ply }), { title: text });
  return html`<div class="move-list" role="group" aria-label=${say("play.moves")}>
    ${rows.length ? html`<ol data-scrolls>${moveRows(rows, draw)}</ol>` : html`<p class="empty">${say("play.no_moves")}</p>`}
    <div class="steps">${stepButtons(send, shown > 0, shown < plies, () => send("cancel"))}</div>
  </div>`;
}
