// What the engine knows and thinks: the evaluation bar, its best lines, the book and the endgame tables.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { say } from "../../text.js";
import { linkButton, pieceIcon } from "../../ui/buttons.js";

/** The bar holds still while the next position's first answer is on its way. */
let share = 0.5;

/** @type {(engine?: py.EngineView | null, bottom?: string) => unknown} */
export function evaluationBar(engine, bottom) {
  if (!engine) return html`<div class="evaluation off"></div>`;
  share = engine.share ?? share;
  return html`<div class="evaluation ${bottom}" role="img" .style=${`--share: ${share}`}
    aria-label="${say("analyse.evaluation")}. ${engine.lines[0]?.meaning}"><span></span></div>`;
}

/** @type {Draw<"analyse", py.Suggestion>} */
const lineButton = ({ side, score, meaning, move, text }, send) =>
  html`<button type="button" title=${meaning} @click=${() => send("move", { text: move })}>
    <span class="score" role="img" aria-label=${meaning}>${side ? pieceIcon(`${side}-man`) : nothing}${score}</span>
    <span>${text}</span>
  </button>`;

/** @type {Draw<"analyse", py.Suggestion>} */
const bookButton = ({ meaning, move }, send) =>
  html`<button type="button" title=${meaning} @click=${() => send("move", { text: move })}>${move}</button>`;

/** @type {Draw<"analyse", py.EngineView | null>} */
export const enginePanel = (engine, send) =>
  html`<div class="engine">
    <header>
      <label class="toggle">
        <input type="checkbox" .checked=${live(Boolean(engine))} @change=${() => send("engine")}><strong>${say("analyse.engine")}</strong>
      </label>
      <small>${engine ? engine.depth : say("analyse.engine_off")}</small>
      ${engine?.deeper ? linkButton(say("analyse.deeper"), () => send("deeper")) : nothing}
    </header>
    ${engine ? html`<div class="lines">${engine.lines.map((line) => lineButton(line, send))}</div>` : nothing}
    ${engine?.verdict ? html`<p class="known">${engine.verdict}</p>` : nothing}
    ${engine?.book.length ? html`<p class="known book">${say("analyse.book")}${engine.book.map((line) => bookButton(line, send))}</p>` : nothing}
  </div>`;
