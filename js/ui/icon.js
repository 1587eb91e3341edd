import { html } from "lit-html";
import { unsafeSVG } from "lit-html/directives/unsafe-svg.js";

/** @param {string} markup an icon imported from lucide-static, never anything of the player's */
export function icon(markup) {
  const shapes = markup.slice(markup.indexOf(">", markup.indexOf("<svg")) + 1, markup.lastIndexOf("</svg>")).trim();
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">${unsafeSVG(shapes)}</svg>`;
}

/** @param {string} piece such as "dark-man" */
export function pieceIcon(piece) {
  return html`<svg class="piece-icon" viewBox="4 4 92 92" aria-hidden="true"><use href="#${piece}" /></svg>`;
}

/**
 * A button that shows only an icon.
 * @param {string} markup
 * @param {string} label
 * @param {(event: Event) => void} onClick
 * @param {boolean} [enabled]
 */
export function iconButton(markup, label, onClick, enabled = true) {
  return html`<button type="button" class="icon-button" aria-label=${label} title=${label} ?disabled=${!enabled}
    @click=${onClick}>${icon(markup)}</button>`;
}
