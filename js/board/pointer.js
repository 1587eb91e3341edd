// Mouse, touch and pen. A press is a click, and a drop is a second one.

import { placed, standIn } from "./animate.js";
import { locate, selectedOn, UNIT } from "./view.js";

/** How far a press must travel to become a drag, in SVG units. */
const DRAG_DISTANCE = 18;
/** A finger that is back on a square this soon has tapped it once. */
const DOUBLE_TAP_MS = 350;

/** @param {import("./board.js").Board} board */
export function listenToPointer(board) {
  /** @type {{id: number, square: number, x: number, y: number, wasSelected: boolean, held?: SVGElement} | null} */
  let press = null;
  /** A finger that may be starting to scroll the page, so that only its release is a click. @type {number | null} */
  let tap = null;
  /** The last touch that was part of a move. @type {{square: number | null, time: number} | null} */
  let touched = null;

  function release() {
    press?.held?.remove();
    press = tap = null;
    board.showGesture({});
  }

  board.addEventListener("pointerdown", (event) => {
    const at = locate(board, event);
    if (!at?.inside || at.view.drawing || event.button !== 0 || !event.isPrimary) return;
    const { view, square, x, y } = at;
    const isRepeat = square === touched?.square && event.timeStamp - touched.time < DOUBLE_TAP_MS;
    touched =
      event.pointerType === "touch" && Object.keys(view.destinations ?? {}).length
        ? { square, time: event.timeStamp }
        : null;
    const wasSelected = square === selectedOn(view) && !isRepeat;
    if (square !== null && square in (view.destinations ?? {})) {
      press = { id: event.pointerId, square, x, y, wasSelected };
      board.setPointerCapture(event.pointerId);
    } else if (event.pointerType !== "mouse" && !board.hasAttribute("main")) {
      tap = isRepeat ? null : event.pointerId;
      return;
    }
    // A press on the selected piece may be the start of a drag, so its click waits for the release.
    if (!wasSelected && !isRepeat) board.choose(square);
  });

  board.addEventListener("pointermove", (event) => {
    const at = press?.id === event.pointerId && locate(board, event);
    if (!press || !at) return;
    if (selectedOn(at.view) !== press.square) return release();
    if (!press.held && Math.hypot(at.x - press.x, at.y - press.y) < DRAG_DISTANCE) return;
    press.held ??= standIn(board, at.view.pieces[press.square]);
    const scale = event.pointerType === "touch" ? 1.5 : 1.1; // large enough to show round a finger
    press.held.style.transform = placed({ x: at.x - UNIT / 2, y: at.y - UNIT / 2 }, scale);
    board.showGesture({ held: press.square, hover: at.square });
  });

  // A finger on one of the player's pieces drags it, and does not scroll. Safari ignores touch-action inside an SVG.
  board.addEventListener("touchmove", (event) => press && event.cancelable && event.preventDefault(), {
    passive: false,
  });

  board.addEventListener("pointerup", (event) => {
    const tapped = tap === event.pointerId && locate(board, event);
    tap = null;
    if (tapped) return board.choose(tapped.square);
    const at = press?.id === event.pointerId && locate(board, event);
    if (!press || !at) return;
    const { square, held, wasSelected } = press;
    release();
    if (held && at.inside && at.square !== square) board.choose(at.square, true);
    else if (!held && wasSelected) board.choose(square);
  });

  board.addEventListener("pointercancel", release);
}
