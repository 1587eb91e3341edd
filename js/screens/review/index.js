// The review screen. app/review/view.py makes its view.

import { html, nothing } from "lit-html";
import flipIcon from "lucide-static/icons/arrow-up-down.svg";
import previous from "lucide-static/icons/chevron-left.svg";
import next from "lucide-static/icons/chevron-right.svg";
import download from "lucide-static/icons/download.svg";
import microscope from "lucide-static/icons/microscope.svg";
import telescope from "lucide-static/icons/telescope.svg";
import { say } from "../../text.js";
import { button, control, pieceIcon } from "../../ui/buttons.js";
import { card, mainBoard } from "../../ui/card.js";
import { moveButton, moveRows, stepKeys } from "../../ui/steps.js";
import { graph } from "./graph.js";

const MARKS = /** @type {const} */ (["inaccuracy", "mistake", "blunder"]);

/** @type {(progress: py.ReviewProgress, send: Send<"review">) => unknown} */
const progressBar = ({ label, percent }, send) =>
  html`<div class="review-progress">
    <label><small>${label}</small><progress max="100" value=${percent}></progress></label>
    ${button(say("review.stop"), () => send("stop"))}
  </div>`;

/** @type {Draw<"review">} */
const tools = ({ ply, plies, can_deepen }, send) =>
  html`<div class="review-tools">
    ${control(previous, say("review.back"), () => send("step", { plies: -1 }), ply > 0)}
    ${control(next, say("review.forward"), () => send("step", { plies: 1 }), ply < plies)}
    ${control(telescope, say("review.deepen"), () => send("deepen"), can_deepen)}
    ${control(flipIcon, say("review.flip"), () => send("flip"))}
    ${control(microscope, say("puzzles.analyse"), () => send("analyse"))}
    ${control(download, say("review.export"), () => send("export"))}
  </div>`;

/** @type {(view: py.ReviewView) => unknown} */
const scorecard = ({ sides }) =>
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

/** @type {Draw<"review">} */
function moveList({ rows, ply: shown }, send) {
  /** On a phone the list is below the fold, and the board above it. @param {number} ply */
  function show(ply) {
    send("browse", { ply });
    scrollTo(0, 0);
  }
  /** @param {py.ListedMove} move */
  const draw = ({ ply, text, name, mark, turning }) =>
    moveButton(text, ply, shown, () => show(ply), { look: `${mark} ${turning ? "turning" : ""}`, title: name, name });
  return html`<ol class="reviewed-moves" data-scrolls aria-label=${say("play.moves")}>${moveRows(rows, draw)}</ol>`;
}

/** @type {Draw<"review">} */
function draw(view, send) {
  const details = () => html`
    ${tools(view, send)}
    ${view.progress ? progressBar(view.progress, send) : nothing}
    ${view.sides.length ? [graph(view, send), scorecard(view)] : nothing}
    ${moveList(view, send)}`;
  return html`<section class="desk review">
    <header><h2>${view.heading}</h2><small>${view.title}</small></header>
    ${mainBoard(view.board, send)}
    <div class="panel">
      ${card(view.card, send)}
      ${view.plies ? details() : nothing}
    </div>
  </section>`;
}

/** @type {PageScreen<"review">} */
export const review = { draw, keys: stepKeys };
