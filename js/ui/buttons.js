// Icons and buttons.

import { html, nothing } from "lit-html";
import { unsafeSVG } from "lit-html/directives/unsafe-svg.js";

/** @param {string} markup an icon imported from lucide-static, never anything of the player's */
export function icon(markup) {
  const shapes = markup.slice(markup.indexOf(">", markup.indexOf("<svg")) + 1, markup.lastIndexOf("</svg>")).trim();
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">${unsafeSVG(shapes)}</svg>`;
}

/** An icon beside a name, and perhaps a few words about it. @type {(markup: string, name: string, about: string) => unknown} */
export const captioned = (markup, name, about) =>
  html`${icon(markup)}<span><strong>${name}</strong>${about ? html`<small>${about}</small>` : nothing}</span>`;

/** @param {string} piece such as "dark-man" */
export const pieceIcon = (piece) =>
  html`<svg class="piece-icon" viewBox="4 4 92 92" aria-hidden="true"><use href="#draughts-${piece}" /></svg>`;

/**
 * @param {unknown} content
 * @param {(event: Event) => void} run
 * @param {{look?: string, enabled?: boolean, dimmed?: boolean, name?: string}} [options] `name` is for one whose content
 * does not say it. One that is `dimmed` still takes a tap, since what was typed a moment ago may have put things right.
 */
export const button = (content, run, { look = "button", enabled = true, dimmed = false, name } = {}) =>
  html`<button type="button" class=${dimmed ? `${look} dimmed` : look} aria-label=${name ?? nothing} title=${name ?? nothing} ?disabled=${!enabled}
    aria-disabled=${dimmed ? "true" : nothing} @click=${run}>${content}</button>`;

/** @type {(markup: string, name: string, run: (event: Event) => void, enabled?: boolean) => unknown} */
export const iconButton = (markup, name, run, enabled) =>
  button(icon(markup), run, { look: "icon-button", name, enabled });

/** @type {(label: string, run: () => void) => unknown} */
export const linkButton = (label, run) => button(label, run, { look: "link" });

/** An icon over its label. @type {(markup: string, label: string, run: () => void, enabled?: boolean, name?: string) => unknown} */
export const control = (markup, label, run, enabled, name) =>
  button([icon(markup), label], run, { look: "control", enabled, name });
