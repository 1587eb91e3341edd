// Winning chances through the game, with a dot on each marked move.

import { html, nothing, svg } from "lit-html";
import { say } from "../../text.js";

const [WIDTH, HEIGHT, MARGIN] = [340, 128, 10];
const REACH = 16; // a finger is wider than a ply, so a tap this near a dot means that move

/** @type {Draw<"review">} */
export function graph({ graph: chances, plies, ply, rows, sides: [{ side: bottom }] }, send) {
  const step = (WIDTH - 2 * MARGIN) / plies;
  const x = (/** @type {number} */ at) => MARGIN + at * step;
  const y = (/** @type {number} */ at) => HEIGHT / 2 - chances[at] * (HEIGHT / 2 - MARGIN);
  const marked = rows.flat().flatMap((move) => (move?.mark ? [move] : []));
  const curve = chances.map((_, at) => `${x(at)},${y(at)}`).join(" ");

  /** @param {MouseEvent & {currentTarget: Element}} event */
  function browse({ clientX, clientY, currentTarget }) {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    const [across, down] = [clientX - left, clientY - top].map((pixels) => (pixels * WIDTH) / width);
    const distance = (/** @type {number} */ at) => Math.hypot(x(at) - across, y(at) - down);
    const [nearest] = marked.map((move) => move.ply).sort((one, other) => distance(one) - distance(other));
    send("browse", { ply: nearest && distance(nearest) <= REACH ? nearest : Math.round((across - MARGIN) / step) });
  }

  return html`<figure class="chances">
    <svg class="graph" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label=${say("review.graph")} @click=${browse}>
      <rect class="${bottom === "dark" ? "light" : "dark"}-share" width=${WIDTH} height=${HEIGHT} />
      <polygon class="${bottom}-share" points="0,${HEIGHT} 0,${y(0)} ${curve} ${WIDTH},${y(plies)} ${WIDTH},${HEIGHT}" />
      <path class="level-line" d="M0 ${HEIGHT / 2}H${WIDTH}" />
      <path class="cursor" d="M${x(ply)} 0V${HEIGHT}" />
      ${marked.map(
        ({ ply: at, mark, turning }) => svg`<g class=${mark} transform="translate(${x(at)} ${y(at)})">
          ${turning ? svg`<circle class="turning" r="9" />` : nothing}<circle r="5" /></g>`,
      )}
    </svg>
    <figcaption><small>${say("review.graph_title")}</small></figcaption>
  </figure>`;
}
