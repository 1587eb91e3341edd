// The review screen. app/review/screen.py makes its view.

import { html, nothing, svg } from "lit-html";
import flipIcon from "lucide-static/icons/arrow-up-down.svg";
import previous from "lucide-static/icons/chevron-left.svg";
import next from "lucide-static/icons/chevron-right.svg";
import download from "lucide-static/icons/download.svg";
import microscope from "lucide-static/icons/microscope.svg";
import playWords from "../../py/crownhead/text/en/play.json";
import words from "../../py/crownhead/text/en/review.json";
import { fill } from "../text.js";
import { card } from "../ui/card.js";
import { iconButton, pieceIcon } from "../ui/icon.js";
import { mainBoard } from "../ui/main-board.js";

/** @typedef {import("./screen.js").Send} Send */
/** @typedef {"inaccuracy" | "mistake" | "blunder"} Mark */
/**
 * @typedef {object} ReviewView
 * @property {string} title
 * @property {import("../board/view.js").BoardView} board
 * @property {number} ply
 * @property {number} plies
 * @property {{done: number, running: boolean} | null} progress
 * @property {number[]} graph the chances of the side at the bottom, from -1 to 1
 * @property {string} bottom
 * @property {{ply: number, label: string, side: string, mark: Mark, turning: boolean}[]} marks
 * @property {{side: string, name: string, accuracy: number | null, counts: Record<Mark, number>}[]} sides
 * @property {import("../ui/card.js").Card} card
 */

const MARKS = /** @type {const} */ (["inaccuracy", "mistake", "blunder"]);
const [WIDTH, HEIGHT, MARGIN] = [340, 84, 6];

/** @type {(view: ReviewView, send: Send) => unknown} */
function graph({ graph: chances, plies, ply, marks, bottom }, send) {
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
  return html`<svg class="graph" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label=${words.graph} @click=${browse}>
    ${chances.length ? areas() : nothing}
    <path class="level-line" d="M0 ${HEIGHT / 2}H${WIDTH}" />
    <path class="cursor" d="M${x(ply)} 0V${HEIGHT}" />
    ${marks.map((each) => svg`<circle class=${each.mark} cx=${x(each.ply)} cy=${y(each.ply)} r=${each.turning ? 5.5 : 3.5} />`)}
  </svg>`;
}

/** @type {(view: ReviewView, send: Send) => unknown} */
function progress({ progress: state, plies }, send) {
  if (!state) return nothing;
  const action = state.running ? "stop" : "resume";
  return html`<div class="review-progress">
    <label><small>${fill(words.progress, { done: state.done, total: plies })}</small>
      <progress max=${plies} value=${state.done}></progress></label>
    <button type="button" class="button" @click=${() => send(action)}>${words[action]}</button>
  </div>`;
}

/** @type {(view: ReviewView) => unknown} */
const summary = ({ sides }) =>
  html`<table class="scorecard">
    <tr><td></td>${sides.map(({ side, name }) => html`<th scope="col"><span>${pieceIcon(`${side}-man`)}${name}</span></th>`)}</tr>
    <tr class="accuracy">
      <th scope="row">${words.accuracy}</th>
      ${sides.map(({ accuracy }) => html`<td>${accuracy === null ? "–" : `${accuracy}%`}</td>`)}
    </tr>
    ${MARKS.map(
      (mark) => html`<tr>
        <th scope="row" class=${mark}>${words[mark]}</th>${sides.map(({ counts }) => html`<td>${counts[mark]}</td>`)}
      </tr>`,
    )}
  </table>`;

/** On a phone the list is below the fold, and the board above it. @type {(ply: number, send: Send) => void} */
function showMove(ply, send) {
  send("browse", { ply });
  scrollTo(0, 0);
}

/** @type {(view: ReviewView, send: Send) => unknown} */
const markedMoves = ({ marks, ply: shown }, send) =>
  html`<div class="marked-moves" role="group" aria-label=${words.marked_moves}>
    ${marks.map(
      ({ ply, label, side, mark, turning }) => html`<button type="button" class=${mark}
        aria-current=${ply === shown ? "step" : nothing} @click=${() => showMove(ply, send)}>
        ${pieceIcon(`${side}-man`)}${label}${turning ? html`<small>${words.turning_point}</small>` : nothing}
      </button>`,
    )}
  </div>`;

/** @type {(view: ReviewView | undefined, send: Send) => unknown} */
function draw(view, send) {
  if (!view) return nothing;
  const { ply, plies } = view;
  /** @param {string} action */
  function act(action) {
    if (action === "give_up") send("browse", { ply });
    else send(action === "first_mistake" ? "next_mistake" : action);
  }
  const details = () => html`
    ${progress(view, send)}
    <small class="graph-title">${words.graph_title}</small>
    ${graph(view, send)}
    <div class="review-tools">
      ${iconButton(previous, playWords.previous_move, () => send("step", { plies: -1 }), ply > 0)}
      ${iconButton(next, playWords.next_move, () => send("step", { plies: 1 }), ply < plies)}
      ${iconButton(flipIcon, playWords.flip_board, () => send("flip"))}
      ${iconButton(microscope, words.analyse, () => send("analyse"))}
      ${iconButton(download, words.export, () => send("export"))}
    </div>
    ${summary(view)}
    ${markedMoves(view, send)}`;
  return html`<section class="desk review">
    <header><h2>${words.review}</h2><small>${view.title}</small></header>
    ${mainBoard(view.board, send)}
    <div class="panel">
      ${card(view.card, words, act, ["first_mistake", "next_mistake"])}
      ${plies ? details() : nothing}
    </div>
  </section>`;
}

/** @type {import("./screen.js").Screen} */
export const review = {
  board: true,
  draw,
  keys: { Escape: ["cancel"], ArrowLeft: ["step", { plies: -1 }], ArrowRight: ["step", { plies: 1 }] },
};
