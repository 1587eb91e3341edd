// A position in a few paths. A real board has hundreds of shaded shapes, too many for a list that must scroll freely.

import { html } from "lit-html";

/** @type {(places: [number, number][], radius: number) => string} */
const discs = (places, radius) =>
  places.map(([x, y]) => `M${x + 0.5 - radius} ${y + 0.5}a${radius} ${radius} 0 1 0 0-.001z`).join("");

/** @param {py.Thumbnail} picture */
export const thumbnail = ({ size, squares, dark, light, kings }) =>
  html`<svg class="thumbnail" viewBox="0 0 ${size} ${size}" aria-hidden="true">
    <path class="squares" d=${squares.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("")} />
    <path class="draughts-dark-piece" d=${discs(dark, 0.42)} />
    <path class="draughts-light-piece" d=${discs(light, 0.42)} />
    <path class="kings" d=${discs(kings, 0.2)} />
  </svg>`;
