// The moves so far, to step through.

import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import first from "lucide-static/icons/chevron-first.svg";
import last from "lucide-static/icons/chevron-last.svg";
import previous from "lucide-static/icons/chevron-left.svg";
import next from "lucide-static/icons/chevron-right.svg";
import analyse from "lucide-static/icons/microscope.svg";
import share from "lucide-static/icons/share-2.svg";
import { say } from "../../text.js";
import { control, iconButton } from "../../ui/buttons.js";
import { reveal } from "../../ui/reveal.js";

/** @type {Draw<"play">} */
export function moveList({ rows, ply: shown, plies, can_analyse }, send) {
  /** @type {(move: [number, string] | null) => unknown} */
  const moveButton = (move) =>
    move
      ? html`<button type="button" title=${move[1]} aria-current=${move[0] === shown ? "step" : nothing}
          tabindex=${move[0] === Math.max(shown, 1) ? 0 : -1} ${move[0] === shown ? ref(reveal) : nothing}
          @click=${() => send("browse", { ply: move[0] })}>${move[1]}</button>`
      : html`<span>…</span>`;
  return html`<div class="move-list" role="group" aria-label=${say("play.moves")}>
    ${
      rows.length
        ? html`<ol data-scrolls>${rows.map((row, index) => html`<li><span>${index + 1}.</span>${row.map(moveButton)}</li>`)}</ol>`
        : html`<p class="empty">${say("play.no_moves")}</p>`
    }
    <div class="steps">
      ${control(analyse, say("play.analyse_short"), () => send("analyse"), can_analyse, say("play.analyse"))}
      ${control(share, say("play.share_short"), () => send("share"), true, say("play.share"))}
      ${iconButton(first, say("play.first_position"), () => send("browse", { ply: 0 }), shown > 0)}
      ${iconButton(previous, say("play.previous_move"), () => send("step", { plies: -1 }), shown > 0)}
      ${iconButton(next, say("play.next_move"), () => send("step", { plies: 1 }), shown < plies)}
      ${iconButton(last, say("play.last_position"), () => send("cancel"), shown < plies)}
    </div>
  </div>`;
}
