// The tree of moves.

import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { say } from "../../text.js";
import { prose } from "../../ui/prose.js";
import { reveal } from "../../ui/reveal.js";
import { moveButton } from "../../ui/steps.js";

/** @type {Draw<"analyse", py.StudyView>} */
export function moveTree({ tree, node: shown, result }, send) {
  /** @type {(part: py.StudyView["tree"][number]) => unknown} */
  function draw(part) {
    if ("comment" in part) return html`<p class="comment">${prose(part.comment)}</p>`;
    if ("variation" in part) return html`<div class="variation">${part.variation.map(draw)}</div>`;
    if ("hidden" in part) {
      return html`<button type="button" class="fold" tabindex="-1" aria-label=${part.label === "…" ? say("analyse.unfold") : nothing}
        @click=${() => send("go", { node: part.hidden })}>${part.label}</button>`;
    }
    const { node, number, text, second, aside } = part;
    const content = html`${number ? html`<span>${number}</span> ` : nothing}${text}`;
    const look = `${second ? "second" : ""} ${aside ? "aside" : ""}`;
    return moveButton(content, node, shown, () => send("go", { node }), { look });
  }
  return html`<div class="move-tree" data-scrolls="high" role="group" aria-label=${say("analyse.moves")}>
    ${shown ? nothing : html`<span class="top" ${ref(reveal)}></span>`}
    ${tree.length ? tree.map(draw) : html`<p class="empty">${say("analyse.no_moves")}</p>`}
    ${result ? html`<p class="result">${result}</p>` : nothing}
  </div>`;
}
