// Moves, hop by hop. The board already shows the new position; stand-ins travel over it and then vanish.

import { corner, UNIT } from "./view.js";

const STEP_MS = 170;
const HOP_MS = 230;
const FADE_MS = 180;

/**
 * A piece in the top layer, which its owner must remove.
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

/** @type {(element: Element, frames: Keyframe[], duration: number) => Animation} */
function animateThenRemove(element, frames, duration) {
  const animation = element.animate(frames, { duration, fill: "forwards" });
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
export function animate(board, before, view, { path, taken }) {
  const piece = before.pieces[path[0]];
  if (!piece || matchMedia("(prefers-reduced-motion: reduce)").matches) return [];
  const points = path.map((square) => corner(view, square));
  const hops = path.length - 1;
  const leaps = taken.length > 0 || hops > 1;
  const duration = hops * (leaps ? HOP_MS : STEP_MS);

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
    return [leaving, { transform: placed(midway, leaps ? 1.22 : 1.04), easing: "ease-out" }];
  });
  const arrival = board.querySelector(`[data-at="${path[hops]}"]`)?.animate({ opacity: [0, 0] }, duration);
  return [...fading, animateThenRemove(standIn(board, piece), frames, duration), ...(arrival ? [arrival] : [])];
}
