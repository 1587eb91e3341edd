// The puzzles screen. app/puzzles/screen.py makes its view.

import { html, nothing } from "lit-html";
import calendar from "lucide-static/icons/calendar.svg";
import calendarDone from "lucide-static/icons/calendar-check.svg";
import share from "lucide-static/icons/share-2.svg";
import { say } from "../text.js";
import { button, icon } from "../ui/buttons.js";
import { card, mainBoard } from "../ui/card.js";
import { select } from "../ui/fields.js";
import { shareDialog } from "../ui/share.js";

/** @type {Draw<"puzzles">} */
function draw(view, send) {
  const { change, variant, theme } = view;
  /** @type {Form<"variant" | "theme">} */
  const form = { values: view, change: (name, value) => send("choose", { variant, theme, [name]: value }) };
  return html`<section class="desk puzzles">
    <header><h2>${view.title}</h2><small>${say("puzzles.difficulty", { rating: view.difficulty })}</small></header>
    ${mainBoard(view.board, send)}
    <div class="panel">
      ${card(view.card, send)}
      <div class="rating">
        <small>${say("puzzles.your_rating")}</small>
        <strong>${view.rating}</strong>
        ${change ? html`<span class=${change > 0 ? "up" : "down"}>${change > 0 ? "+" : "−"}${Math.abs(change)}</span>` : nothing}
        <small>${say("puzzles.solved_count", { count: view.solved })}</small>
      </div>
      ${button(view.daily_done ? [icon(calendarDone), say("puzzles.daily_done")] : [icon(calendar), say("puzzles.daily")], () => send("daily"))}
      ${select(form, "variant", say("puzzles.game"), view.variants)}
      ${select(form, "theme", say("puzzles.theme"), view.themes)}
      ${button([icon(share), say("practise.share")], () => send("share"))}
    </div>
    ${view.dialog ? shareDialog(view.dialog, () => send("close")) : nothing}
  </section>`;
}

/** @type {PageScreen<"puzzles">} */
export const puzzles = { draw, keys: (send) => ({ Escape: () => send("cancel") }) };
