import { html } from "lit-html";

/**
 * A screen's main board, whose clicks go to its controller.
 * @param {import("../board/view.js").BoardView} view
 * @param {import("../screens/screen.js").Send} send
 */
export const mainBoard = (view, send) =>
  html`<draughts-board main .view=${view}
    @square=${(/** @type {import("../board/board.js").SquareEvent} */ { detail }) => send("click", detail)}>
  </draughts-board>`;
