// The review screen. app/review/screen.py makes its view.

import { html, nothing, svg } from "lit-html";
import flipIcon from "lucide-static/icons/arrow-up-down.svg";
import previous from "lucide-static/icons/chevron-left.svg";
import next from "lucide-static/icons/chevron-right.svg";
import download from "lucide-static/icons/download.svg";
import microscope from "lucide-static/icons/microscope.svg";
import { say } from "../text.js";
import { button, iconButton, pieceIcon } from "../ui/buttons.js";
import { card, mainBoard } from "../ui/card.js";

const MARKS = /** @type {const} */ (["inaccuracy", "mistake", "blunder"]);
const [WIDTH, HEIGHT, MARGIN] = [340, 84, 6];

/** @type {Draw<"review">} */
function graph({ graph: chances, plies, ply, marks, sides: [{ side: bottom }] }, send) {
  const x = (/** @type {number} */ at) => MARGIN + (at * (WIDTH - 2 * MARGIN)) / plies;
  const y = (/** @type {number} */ at) => HEIGHT / 2 - chances[at] * (HEIGHT / 2 - MARGIN);
  const last = chances.length - 1;
  const end = last === plies ? WIDTH : x(last);
  const curve = chances.map((_, at) => `${x(at)},${y(at)}`).join(" ");
  /** @param {MouseEvent & {currentTarget: Element}} event */
  function browse({ clientX, currentTarget }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    send("browse", { ply: Math.round(((((clientX - left) / width) * WIDTH - MARGIN) / (WIDTH - 2 * MARGIN)) * plies) });
  }
  const areas = () => svg`
    <rect class="${bottom === "dark" ? "light" : "dark"}-share" width=${end} height=${HEIGHT} />
    <polygon class="${bottom}-share" points="0,${HEIGHT} 0,${y(0)} ${curve} ${end},${y(last)} ${end},${HEIGHT}" />`;
  return html`<svg class="graph" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label=${say("review.graph")} @click=${browse}>
    ${chances.length ? areas() : nothing}
    <path class="level-line" d="M0 ${HEIGHT / 2}H${WIDTH}" />
    <path class="cursor" d="M${x(ply)} 0V${HEIGHT}" />
    ${marks.map((each) => svg`<circle class=${each.mark} cx=${x(each.ply)} cy=${y(each.ply)} r=${each.turning ? 5.5 : 3.5} />`)}
  </svg>`;
}

/** @type {Draw<"review">} */
const progress = ({ judged, running, plies }, send) =>
  html`<div class="review-progress">
    <label><small>${say("review.progress", { done: judged, total: plies })}</small>
      <progress max=${plies} value=${judged}></progress></label>
    ${button(running ? say("review.stop") : say("review.resume"), () => send(running ? "stop" : "resume"))}
  </div>`;

/** @type {(view: py.ReviewView) => unknown} */
const summary = ({ sides }) =>
  html`<table class="scorecard">
    <tr><td></td>${sides.map(({ side, name }) => html`<th scope="col"><span>${pieceIcon(`${side}-man`)}${name}</span></th>`)}</tr>
    <tr class="accuracy">
      <th scope="row">${say("review.accuracy")}</th>
      ${sides.map(({ accuracy }) => html`<td>${accuracy === null ? "–" : `${accuracy}%`}</td>`)}
    </tr>
    ${MARKS.map(
      (mark) => html`<tr>
        <th scope="row" class=${mark}>${say(`review.counts.${mark}`)}</th>${sides.map(({ counts }) => html`<td>${counts[mark]}</td>`)}
      </tr>`,
    )}
  </table>`;

/** On a phone the list is below the fold, and the board above it. @type {(ply: number, send: Send<"review">) => void} */
function showMove(ply, send) {
  send("browse", { ply });
  scrollTo(0, 0);
}

/** @type {Draw<"review">} */
const markedMoves = ({ marks, ply: shown }, send) =>
  html`<div class="marked-moves" role="group" aria-label=${say("review.marked_moves")}>
    ${marks.map(
      ({ ply, label, side, mark, turning }) => html`<button type="button" class=${mark}
        aria-current=${ply === shown ? "step" : nothing} @click=${() => showMove(ply, send)}>
        ${pieceIcon(`${side}-man`)}${label}${turning ? html`<small>${say("review.turning_point")}</small>` : nothing}
      </button>`,
    )}
  </div>`;

/** @type {Draw<"review">} */
function draw(view, send) {
  const { ply, plies } = view;
  const details = () => html`
    ${view.judged < plies ? progress(view, send) : nothing}
    <small class="graph-title">${say("review.graph_title")}</small>
    ${graph(view, send)}
    <div class="review-tools">
      ${iconButton(previous, say("play.previous_move"), () => send("step", { plies: -1 }), ply > 0)}
      ${iconButton(next, say("play.next_move"), () => send("step", { plies: 1 }), ply < plies)}
      ${iconButton(flipIcon, say("play.flip_board"), () => send("flip"))}
      ${iconButton(microscope, say("review.analyse"), () => send("analyse"))}
      ${iconButton(download, say("review.export"), () => send("export"))}
    </div>
    ${summary(view)}
    ${markedMoves(view, send)}`;
  return html`<section class="desk review">
    <header><h2>${say("review.review")}</h2><small>${view.title}</small></header>
    ${mainBoard(view.board, send)}
    <div class="panel">
      ${card(view.card, send)}
      ${plies ? details() : nothing}
    </div>
  </section>`;
}

/** @type {PageScreen<"review">} */
export const review = {
  draw,
  keys: (send) => ({
    Escape: () => send("cancel"),
    ArrowLeft: () => send("step", { plies: -1 }),
    ArrowRight: () => send("step", { plies: 1 }),
  }),
};
