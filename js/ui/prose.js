// Words that may name moves.

import { html } from "lit-html";

const STEP = /(\b[a-j]?\d{1,2}-[a-j]?\d{1,2}\b)/;

/** A browser would break a line at the hyphen of "1-5", and no style forbids only that. @param {string | null | undefined} text */
export const prose = (text) =>
  text?.split(STEP).map((part, index) => (index % 2 ? html`<span class="unbroken">${part}</span>` : part));
