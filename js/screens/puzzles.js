// The puzzles screen. app/puzzles/screen.py makes its view.

import { html, nothing } from "lit-html";
import calendar from "lucide-static/icons/calendar.svg";
import calendarDone from "lucide-static/icons/calendar-check.svg";
import share from "lucide-static/icons/share-2.svg";
import { say } from "../text.js";
import { control } from "../ui/buttons.js";
import { card, mainBoard } from "../ui/card.js";
import { chips, select } from "../ui/fields.js";
import { gameSwitch } from "../ui/game-switch.js";
import { refusalDialog, shareDialog } from "../ui/share.js";

/** @type {Draw<"puzzles">} */
function draw(view, send) {
  const { change, dialog } = view;
  if (dialog?.kind === "refusal") return refusalDialog(dialog, say("practise.puzzles"), () => send("close"));
  /** @type {Form<"theme">} */
  const form = { values: view, change: (_, theme) => send("choose", { theme: String(theme) }) };
  return html`<section class="desk puzzles">
    <header><h2>${view.title}</h2><p class="caption">${gameSwitch(view.game, send)}</p></header>
    ${mainBoard(view.board, send)}
    <div class="panel">
      ${card(view.card, send)}
      <div class="puzzle-tools"><a class="rating" href="#progress">
        <small>${say("progress.rating")}</small>
        <strong>${view.rating}</strong>
        ${change ? html`<span class="up">+${change}</span>` : nothing}
        </a>
        ${control(view.daily_done ? calendarDone : calendar, say(view.daily_done ? "puzzles.daily_done" : "puzzles.daily"), () => send("daily"))}
        ${control(share, say("play.share_short"), () => send("share"), view.difficulty > 0, say("practise.share"))}
      </div>
      ${chips(form, "theme", say("puzzles.theme"), view.themes)}
      ${select(form, "theme", say("puzzles.shot"), view.shots)}
      <small>
        ${view.difficulty ? html`${say("puzzles.difficulty", { rating: view.difficulty })}<br>` : nothing}
        ${say("puzzles.solved_count", { count: view.solved })}
      </small>
    </div>
    ${dialog ? shareDialog(dialog, () => send("close")) : nothing}
  </section>`;
}

/** @type {PageScreen<"puzzles">} */
export const puzzles = { draw, keys: (send) => ({ Escape: () => send("cancel") }) };
