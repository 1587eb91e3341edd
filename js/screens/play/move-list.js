// The moves so far, to step through.

import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import first from "lucide-static/icons/chevron-first.svg";
import last from "lucide-static/icons/chevron-last.svg";
import previous from "lucide-static/icons/chevron-left.svg";
import next from "lucide-static/icons/chevron-right.svg";
import analyse from "lucide-static/icons/microscope.svg";
import share from "lucide-static/icons/share-2.svg";
import words from "../../../py/crownhead/text/en/play.json";
import { iconButton } from "../../ui/icon.js";
import { reveal } from "../../ui/reveal.js";

/** @typedef {{number: number, plies: ({ply: number, text: string} | null)[]}} Row */

/**
 * @param {{rows: Row[], ply: number, plies: number}} view
 * @param {import("../screen.js").Send} send
 */
export function moveList({ rows, ply: shown, plies }, send) {
  /** @type {(move: Row["plies"][number]) => unknown} */
  const moveButton = (move) =>
    move
      ? html`<button type="button" title=${move.text} aria-current=${move.ply === shown ? "step" : nothing}
          tabindex=${move.ply === Math.max(shown, 1) ? 0 : -1} ${move.ply === shown ? ref(reveal) : nothing}
          @click=${() => send("browse", { ply: move.ply })}>${move.text}</button>`
      : html`<span>…</span>`;
  return html`<div class="move-list" role="group" aria-label=${words.moves}>
    ${
      rows.length
        ? html`<ol data-scrolls>${rows.map((row) => html`<li><span>${row.number}.</span>${row.plies.map(moveButton)}</li>`)}</ol>`
        : html`<p class="empty">${words.no_moves}</p>`
    }
    <div class="steps">
      ${iconButton(analyse, words.analyse, () => send("analyse"))}
      ${iconButton(share, words.share, () => send("share"))}
      ${iconButton(first, words.first_position, () => send("browse", { ply: 0 }), shown > 0)}
      ${iconButton(previous, words.previous_move, () => send("step", { plies: -1 }), shown > 0)}
      ${iconButton(next, words.next_move, () => send("step", { plies: 1 }), shown < plies)}
      ${iconButton(last, words.last_position, () => send("cancel"), shown < plies)}
    </div>
  </div>`;
}
