// A board view as SVG. Only the squares take input; everything else is drawn over them.

import { html, nothing, svg } from "lit-html";
import { classMap } from "lit-html/directives/class-map.js";
import { repeat } from "lit-html/directives/repeat.js";
import { corner, fill, selectedOn, UNIT } from "./view.js";

/**
 * @typedef {object} Gesture what the player's hand is in the middle of
 * @property {number} [held] the piece being dragged
 * @property {number | null} [hover] the square under it
 * @property {[number, number]} [sketch] the ends of a shape that is being drawn
 */
/**
 * @typedef {object} Setting
 * @property {boolean} main only the screen's main board has `data-square`
 * @property {boolean} still a picture, which takes no input
 * @property {typeof import("./board.js").Board.labels} labels
 * @property {number} focus the one square that Tab stops at
 */
/** @typedef {Setting & Gesture} DrawOptions */

const MIDDLE = UNIT / 2;

/** @type {(view: py.BoardView, square: number) => string} */
function place(view, square) {
  const { x, y } = corner(view, square);
  return `translate(${x} ${y})`;
}

/** @type {(view: py.BoardView, path: number[]) => {x: number, y: number}[]} */
const centres = (view, path) =>
  path.map((square) => corner(view, square)).map(({ x, y }) => ({ x: x + MIDDLE, y: y + MIDDLE }));

/** @type {(points: {x: number, y: number}[]) => string} */
const listed = (points) => points.map(({ x, y }) => `${x},${y}`).join(" ");

/** @type {(view: py.BoardView, cell: py.Cell, options: DrawOptions) => unknown} */
function drawSquare(view, { square, name, x, y }, { main, still, focus, labels }) {
  if (still) return svg`<rect class="square" x=${x * UNIT} y=${y * UNIT} width=${UNIT} height=${UNIT} />`;
  const piece = (view.actual ?? view.pieces)[square];
  const label = fill(view.danger?.includes(square) ? labels.in_danger : labels.square, {
    name,
    content: labels[piece ?? "empty"],
  });
  return svg`<rect
    class="square ${square in (view.destinations ?? {}) ? "own" : ""}"
    x=${x * UNIT} y=${y * UNIT} width=${UNIT} height=${UNIT}
    data-cell=${square} data-square=${main ? square : nothing} data-piece=${piece ?? nothing}
    role="button" tabindex=${square === focus ? 0 : -1} aria-pressed=${square === selectedOn(view) ? "true" : nothing}
    aria-label=${label} />`;
}

/** @type {(view: py.BoardView, square: number, kind: string) => unknown} */
const tint = (view, square, kind) =>
  svg`<rect class=${kind} transform=${place(view, square)} width=${UNIT} height=${UNIT} />`;

/** @param {py.BoardView} view */
function drawLastMove(view) {
  if (!view.last) return nothing;
  const { path, taken } = view.last;
  return [
    path.map((square, index) => tint(view, square, index % (path.length - 1) ? "last passed" : "last")),
    Object.entries(taken).map(
      ([square, piece]) => svg`<g class="taken" transform=${place(view, Number(square))}>
        <use href="#draughts-${piece}" transform="translate(22 22) scale(.56)" /><path d="M40 39l20 20m0-20L40 59" /></g>`,
    ),
  ];
}

/** @type {(view: py.BoardView, square: number, options: DrawOptions) => unknown} */
function drawPiece(view, square, { held }) {
  const piece = view.pieces[square];
  const forced = view.forced?.includes(square) ?? false;
  const movable = Boolean(view.destinations?.[square]?.length);
  const classes = {
    piece: true,
    odd: square % 2 === 1,
    forced,
    movable,
    lifted: movable && square === selectedOn(view),
    held: square === held,
    jumped: view.jumped?.includes(square) ?? false,
    winner: piece.startsWith(`${view.winner}-`),
  };
  return svg`<g class=${classMap(classes)} data-at=${square} transform=${place(view, square)}>
    ${forced || (movable && !view.pointed?.includes(square)) ? svg`<circle class="ring" cx=${MIDDLE} cy=${MIDDLE} r="45" />` : nothing}
    <use href="#draughts-${piece}" />
    ${view.danger?.includes(square) ? svg`<g class="danger"><circle cx="81" cy="19" r="16" /><path d="M81 10v10m0 8v.1" /></g>` : nothing}
  </g>`;
}

/** @param {py.BoardView} view */
function drawDestinations(view) {
  const destinations = view.destinations?.[selectedOn(view) ?? 0] ?? [];
  return destinations.map(
    ({ square, next }) => svg`<circle class="destination ${next ? "next" : "far"}" data-to=${square}
      transform=${place(view, square)} cx=${MIDDLE} cy=${MIDDLE} r=${next ? 16 : 19} />`,
  );
}

/**
 * Routes that run together are set side by side, so that each can be followed.
 * @type {(view: py.BoardView, path: number[], index: number, count: number) => unknown}
 */
function drawRoute(view, path, index, count) {
  const shift = (index - (count - 1) / 2) * Math.min(18, 60 / count);
  const points = centres(view, path).map(({ x, y }) => ({ x: x + shift, y }));
  const [before, tip] = points.slice(-2);
  const angle = Math.atan2(tip.y - before.y, tip.x - before.x);
  const neck = { x: tip.x - 30 * Math.cos(angle), y: tip.y - 30 * Math.sin(angle) };
  return svg`<g class="route route-${index % 3}">
    <polyline points=${listed([...points.slice(0, -1), neck])} />
    <path d="M0-17 26 0 0 17z" transform="translate(${neck.x} ${neck.y}) rotate(${(angle * 180) / Math.PI})" /></g>`;
}

/** @type {(view: py.BoardView, shape: [number, number, string]) => unknown} */
const drawShape = (view, [start, end, colour]) =>
  svg`<g class="shape ${colour}">${
    start === end
      ? svg`<circle transform=${place(view, start)} cx=${MIDDLE} cy=${MIDDLE} r="45" />`
      : drawRoute(view, [start, end], 0, 1)
  }</g>`;

/** @type {(view: py.BoardView, options: DrawOptions) => unknown} */
export function drawBoard(view, options) {
  const { cells, trail = [], routes = [], barred = [] } = view;
  const selected = selectedOn(view);
  const side = view.size * UNIT;
  return html`<svg viewBox="0 0 ${side} ${side}" class="size-${view.size} ${view.actual ? "imagined" : ""} ${view.numbered ? "numbered" : ""}" role=${options.still ? "img" : "group"}
    aria-label=${options.labels.board}>
    ${cells.map((cell) => drawSquare(view, cell, options))}
    <g class="overlay" aria-hidden="true">
      ${drawLastMove(view)}
      ${selected ? tint(view, selected, "selected") : nothing}
      ${view.hinted ? tint(view, view.hinted, "hinted") : nothing}
      ${options.hover ? tint(view, options.hover, "hover") : nothing}
      ${cells.map(({ square, name, x, y }) => svg`<text class="number ${square === view.hinted ? "lit" : ""}" x=${x * UNIT + 2} y=${y * UNIT + 3}>${name}</text>`)}
      ${trail.length > 1 ? svg`<polyline class="trail" points=${listed(centres(view, trail))} />` : nothing}
      ${view.pointed?.map((square) => svg`<circle class="pointed" transform=${place(view, square)} cx=${MIDDLE} cy=${MIDDLE} r="45" />`)}
      ${repeat(Object.keys(view.pieces).map(Number), Number, (square) => drawPiece(view, square, options))}
      ${routes.map((path, index) => drawRoute(view, path, index, routes.length))}
      ${barred.map((path) => svg`<polyline class="barred" points=${listed(centres(view, path))} marker-end="url(#draughts-cross)" />`)}
      <g class="advice">${view.advice?.map((path) => drawRoute(view, path, 0, 1))}</g>
      ${view.shapes?.map((shape) => drawShape(view, shape))}
      ${options.sketch ? drawShape(view, [...options.sketch, "sketch"]) : nothing}
      ${drawDestinations(view)}
      <g class="moving"></g>
    </g>
  </svg>`;
}
