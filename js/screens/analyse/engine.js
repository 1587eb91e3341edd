// What the engine knows and thinks: the evaluation bar, its best lines, the book and the endgame tables.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import words from "../../../py/crownhead/text/en/analyse.json";
import { pieceIcon } from "../../ui/icon.js";

/** @typedef {import("../screen.js").Send} Send */
/** @typedef {import("./index.js").AnalyseView} AnalyseView */
/** @typedef {{side: string | null, score: string, meaning: string, move: string, text?: string}} Line */
/** @typedef {{on: boolean, share: number | null, depth: string, deeper: boolean, lines: Line[]}} Engine */

/** The bar holds still while the next position's first answer is on its way. */
let share = 0.5;

/** @param {AnalyseView} view */
export function evaluationBar({ engine, bottom }) {
  if (!engine?.on) return html`<div class="evaluation off"></div>`;
  share = engine.share ?? share;
  return html`<div class="evaluation ${bottom}" role="img" .style=${`--share: ${share}`}
    aria-label="${words.evaluation}. ${engine.lines[0]?.meaning}"><span></span></div>`;
}

/** @type {(line: Line, send: Send) => unknown} */
const lineButton = ({ side, score, meaning, move, text }, send) =>
  html`<button type="button" title=${meaning} @click=${() => send("move", { text: move })}>
    <span class="score" role="img" aria-label=${meaning}>${side ? pieceIcon(`${side}-man`) : nothing}${score}</span>
    <span>${text}</span>
  </button>`;

/** @type {(line: Line, send: Send) => unknown} */
const bookButton = ({ meaning, move }, send) =>
  html`<button type="button" title=${meaning} @click=${() => send("move", { text: move })}>${move}</button>`;

/** @type {(view: AnalyseView, send: Send) => unknown} */
export const enginePanel = ({ engine, verdict, book }, send) =>
  html`<div class="engine">
    <header>
      <label class="toggle">
        <input type="checkbox" .checked=${live(engine.on)} @change=${() => send("engine")}><strong>${words.engine}</strong>
      </label>
      <small>${engine.on ? engine.depth : words.engine_off}</small>
      ${engine.deeper ? html`<button type="button" class="link" @click=${() => send("deeper")}>${words.deeper}</button>` : nothing}
    </header>
    ${engine.on ? html`<div class="lines">${engine.lines.map((line) => lineButton(line, send))}</div>` : nothing}
    ${verdict ? html`<p class="known">${verdict}</p>` : nothing}
    ${book.length ? html`<p class="known book">${words.book}${book.map((line) => bookButton(line, send))}</p>` : nothing}
  </div>`;
