// What the engine knows and thinks: the evaluation bar, its best lines, the book and the endgame tables.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { say } from "../../text.js";
import { linkButton } from "../../ui/buttons.js";
import { prose } from "../../ui/prose.js";

/** The bar holds still while the next position's first answer is on its way. */
let share = 0.5;

/** @type {(engine?: py.EngineView | null, bottom?: string) => unknown} */
export function evaluationBar(engine, bottom) {
  if (!engine) return html`<div class="evaluation off"></div>`;
  share = engine.share ?? share;
  return html`<div class="evaluation ${bottom}" role="img" .style=${`--share: ${share}`}
    aria-label="${say("analyse.evaluation")}. ${engine.lines[0]?.meaning}"><span></span></div>`;
}

/** It names the side that leads, in that side's colour. @param {py.Suggestion} line */
export const scoreChip = ({ side, leader, score, meaning }) =>
  html`<span class="score ${side}" role="img" aria-label=${meaning}>${leader} ${score}</span>`;

/** @type {Draw<"analyse", py.Suggestion>} */
const lineButton = (line, send) =>
  html`<button type="button" title=${line.meaning} @click=${() => send("move", { text: line.move })}>
    ${scoreChip(line)}<span>${prose(line.text)}</span>
  </button>`;

/** @type {Draw<"analyse", py.Suggestion>} */
const bookButton = ({ meaning, move }, send) =>
  html`<button type="button" title=${meaning} @click=${() => send("move", { text: move })}>${prose(move)}</button>`;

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
    ${engine?.verdict ? html`<p class="known">${prose(engine.verdict)}</p>` : nothing}
    ${engine?.book.length ? html`<p class="known book">${say("analyse.book")}${engine.book.map((line) => bookButton(line, send))}</p>` : nothing}
  </div>`;
