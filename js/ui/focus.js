// The keyboard's focus goes to the board when a drawing removes or disables what held it.

let lost = false;

/**
 * The one square of a board that Tab stops at.
 * @param {Element | null} board
 */
export const tabStop = (board) => /** @type {SVGElement | null | undefined} */ (board?.querySelector('[tabindex="0"]'));

/** @param {() => void} draw */
export function keepingFocus(draw) {
  const held = document.querySelector(":focus-visible");
  draw();
  if (held) lost = !held.isConnected || held.matches(":disabled");
  else if (document.activeElement !== document.body) lost = false;
  // A screen that has just been opened has no board until Python answers.
  const square = lost && tabStop(document.querySelector("draughts-board[main]"));
  if (!square) return;
  lost = false;
  square.focus({ preventScroll: true });
}
