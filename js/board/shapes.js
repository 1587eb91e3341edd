// Drawing arrows and rings: with the right button at any time, and with any pointer while the view says `drawing`.

import { locate } from "./view.js";

/** @typedef {CustomEvent<{start: number, end: number, colour: string}>} ShapeEvent  With no colour, the host picks one. */

/** @param {PointerEvent} event */
const colourOf = ({ shiftKey, altKey }) => (shiftKey ? (altKey ? "yellow" : "red") : altKey ? "blue" : "");

/** @param {import("./board.js").Board} board */
export function listenForShapes(board) {
  /** @type {{id: number, start: number, colour: string} | null} */
  let stroke = null;
  /** @param {PointerEvent} event */
  const squareUnder = (event) => locate(board, event)?.square ?? null;

  board.addEventListener("pointerdown", (event) => {
    const start = squareUnder(event);
    const draws = event.button === 2 ? board.hasAttribute("drawable") : event.button === 0 && board.shown?.drawing;
    if (!(draws && start && event.isPrimary)) return;
    stroke = { id: event.pointerId, start, colour: colourOf(event) };
    board.setPointerCapture(event.pointerId);
    board.showGesture({ sketch: [start, start] });
  });

  board.addEventListener("pointermove", (event) => {
    const end = stroke?.id === event.pointerId && squareUnder(event);
    if (stroke && end) board.showGesture({ sketch: [stroke.start, end] });
  });

  /** @param {PointerEvent} event */
  function lift(event) {
    if (stroke?.id !== event.pointerId) return;
    const [{ start, colour }, end] = [stroke, event.type === "pointerup" && squareUnder(event)];
    stroke = null;
    board.showGesture({});
    if (end) board.dispatchEvent(new CustomEvent("shape", { detail: { start, end, colour } }));
  }
  board.addEventListener("pointerup", lift);
  board.addEventListener("pointercancel", lift);
  board.addEventListener("contextmenu", (event) => board.hasAttribute("drawable") && event.preventDefault());
}
