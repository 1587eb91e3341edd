// The tree of moves, and the moves that the library's games played from here.

import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { say } from "../../text.js";
import { linkButton } from "../../ui/buttons.js";
import { reveal } from "../../ui/reveal.js";
import { moveButton } from "../../ui/steps.js";

/** A share of a bar that is too narrow for its figure. */
const NARROW = 0.14;

/** @type {Draw<"analyse", py.StudyView>} */
export function moveTree({ tree, node: shown, result }, send) {
  /** @type {(part: py.StudyView["tree"][number]) => unknown} */
  function draw(part) {
    if ("comment" in part) return html`<p class="comment">${part.comment}</p>`;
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

/** @param {py.LibraryRow} row */
function scoreBar({ scores, meaning }) {
  const total = scores.reduce((sum, score) => sum + score);
  /** @param {number} score */
  const part = (score) =>
    html`<span .style=${`flex: ${score}`}>${score / total > NARROW ? `${Math.round((100 * score) / total)}%` : ""}</span>`;
  return html`<span class="score-bar" role="img" aria-label=${meaning} title=${meaning}>${scores.map(part)}</span>`;
}

/** @type {Draw<"analyse", py.StudyView>} */
export function libraryTable({ loading, library: rows }, send) {
  if (!rows?.length) {
    return html`<div class="explorer"><p class="empty">${loading ? say("games.loading") : say("analyse.library_empty")}</p></div>`;
  }
  return html`<div class="explorer">
    <small aria-hidden="true"><span>${say("analyse.move")}</span><span>${say("analyse.games")}</span><span>${say("analyse.outcomes")}</span></small>
    ${rows.map(
      (row) => html`<button type="button" class="played" @click=${() => send("move", { text: row.move })}>
        <strong>${row.move}</strong><span>${row.games.toLocaleString(document.documentElement.lang)}</span>${scoreBar(row)}
      </button>`,
    )}
    ${linkButton(say("analyse.library_games"), () => send("games"))}
  </div>`;
}
