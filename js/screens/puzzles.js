// The puzzles screen. app/puzzles/screen.py makes its view.

import { html, nothing } from "lit-html";
import calendar from "lucide-static/icons/calendar.svg";
import calendarDone from "lucide-static/icons/calendar-check.svg";
import coachWords from "../../py/crownhead/text/en/coach.json";
import words from "../../py/crownhead/text/en/puzzles.json";
import { card } from "../ui/card.js";
import { select } from "../ui/fields.js";
import { icon } from "../ui/icon.js";
import { mainBoard } from "../ui/main-board.js";

/**
 * @typedef {object} PuzzlesView
 * @property {import("../board/view.js").BoardView} board
 * @property {string} title
 * @property {string} difficulty
 * @property {number} rating
 * @property {number} change
 * @property {string} solved
 * @property {boolean} daily_done
 * @property {Record<string, string>} choices
 * @property {import("../ui/fields.js").Option[]} variants
 * @property {import("../ui/fields.js").Option[]} themes
 * @property {import("../ui/card.js").Card} card
 */

/** The buttons whose message is not their name. @type {Record<string, string>} */
const MESSAGES = { skip: "next", which_move: "hint", why: "hint" };

/** @type {(view: PuzzlesView | undefined, send: import("./screen.js").Send) => unknown} */
function draw(view, send) {
  if (!view) return nothing;
  /** @type {import("../ui/fields.js").Form} */
  const form = { values: view.choices, change: (name, value) => send("choose", { name, value }) };
  const { change } = view;
  return html`<section class="desk puzzles">
    <header><h2>${view.title}</h2><small>${view.difficulty}</small></header>
    ${mainBoard(view.board, send)}
    <div class="panel">
      ${card(view.card, { ...coachWords, ...words }, (action) => send(MESSAGES[action] ?? action), ["next"])}
      <div class="rating">
        <small>${words.your_rating}</small>
        <strong>${view.rating}</strong>
        ${change ? html`<span class=${change > 0 ? "up" : "down"}>${change > 0 ? "+" : "−"}${Math.abs(change)}</span>` : nothing}
        <small>${view.solved}</small>
      </div>
      <button type="button" class="button" @click=${() => send("daily")}>
        ${icon(view.daily_done ? calendarDone : calendar)}${view.daily_done ? words.daily_done : words.daily}
      </button>
      ${select(form, "variant", words.game, view.variants)}
      ${select(form, "theme", words.theme, view.themes)}
    </div>
  </section>`;
}

/** @type {import("./screen.js").Screen} */
export const puzzles = { label: words.label, board: true, draw, keys: { Escape: ["cancel"] } };
