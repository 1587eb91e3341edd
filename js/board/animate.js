// Moves, hop by hop. The board already shows the new position; stand-ins travel over it and then vanish.

import { HOP_MS, leaps, travelTime } from "./beats.js";
import { corner, UNIT } from "./view.js";

const FADE_MS = 180;
const CROWNING_MS = 800;

export const mayAnimate = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * A piece, or another drawing of the artwork, in the top layer. Its owner must remove it.
 * @param {Element} board
 * @param {string} piece
 */
export function standIn(board, piece) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", "use");
  element.setAttribute("href", `#draughts-${piece}`);
  board.querySelector(".moving")?.append(element);
  return element;
}

/**
 * A CSS transform that puts a piece's corner at a point, enlarged about its middle.
 * @param {{x: number, y: number}} point
 * @param {number} [scale]
 */
export function placed({ x, y }, scale = 1) {
  const margin = (UNIT * (scale - 1)) / 2;
  return `translate(${x - margin}px, ${y - margin}px) scale(${scale})`;
}

/** @type {(element: Element, frames: Keyframe[], duration: number, delay?: number) => Animation} */
function animateThenRemove(element, frames, duration, delay = 0) {
  const animation = element.animate(frames, { duration, delay, fill: "both" });
  animation.onfinish = () => element.remove();
  return animation;
}

/**
 * @param {Element} board
 * @param {py.BoardView} before what was on show
 * @param {py.BoardView} view
 * @param {py.Motion} motion
 * @returns {Animation[]}
 */
export function animate(board, before, view, motion) {
  const { path, taken } = motion;
  const piece = before.pieces[path[0]];
  const points = path.map((square) => corner(view, square));
  const hops = path.length - 1;
  const duration = travelTime(motion);

  const fading = taken.flatMap((square, index) => {
    if (!before.pieces[square]) return [];
    const transform = placed(corner(view, square));
    const whole = duration + FADE_MS;
    const jumpedAt = Math.max(0, index + 0.5 + hops - taken.length) * HOP_MS;
    const frames = [
      { transform, opacity: before.jumped?.includes(square) ? 0.4 : 1 },
      { transform, opacity: before.jumped?.includes(square) ? 0.4 : 1, offset: jumpedAt / whole },
      { transform, opacity: 0.4, offset: (jumpedAt + HOP_MS / 2) / whole },
      { transform, opacity: 0.4, offset: duration / whole },
      { transform, opacity: 0 },
    ];
    return animateThenRemove(standIn(board, before.pieces[square]), frames, whole);
  });

  const frames = points.flatMap((point, index) => {
    const next = points[index + 1];
    const leaving = { transform: placed(point), easing: "ease-in" };
    if (!next) return leaving;
    const midway = { x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 };
    return [leaving, { transform: placed(midway, leaps(motion) ? 1.22 : 1.04), easing: "ease-out" }];
  });
  const arrival = board.querySelector(`[data-at="${path[hops]}"]`)?.animate({ opacity: [0, 0] }, duration);
  return [...fading, animateThenRemove(standIn(board, piece), frames, duration), ...(arrival ? [arrival] : [])];
}

/** The new king rises in a burst of gold, and settles. @type {(board: Element, view: py.BoardView, square: number, delay: number) => void} */
export function animateCrowning(board, view, square, delay) {
  const at = corner(view, square);
  const burst = [
    { transform: placed(at, 0.7), opacity: 0 },
    { transform: placed(at, 1.1), opacity: 1, offset: 0.15, easing: "ease-out" },
    { transform: placed(at, 1.9), opacity: 1, offset: 0.6 },
    { transform: placed(at, 2.1), opacity: 0 },
  ];
  animateThenRemove(standIn(board, "rays"), burst, CROWNING_MS, delay);
  const rise = [
    { transform: "none", easing: "ease-out" },
    { transform: "scale(1.45)", offset: 0.35 },
    { transform: "scale(1.45)", offset: 0.55, easing: "ease-in" },
    { transform: "scale(0.95)", offset: 0.85 },
    { transform: "none" },
  ];
  board.querySelector(`[data-at="${square}"] > use`)?.animate(rise, { duration: CROWNING_MS, delay });
}
