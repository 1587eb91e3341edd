// An embedded analysis link. app/viewer/screen.py makes its view.

import { html, nothing } from "lit-html";
import flip from "lucide-static/icons/arrow-up-down.svg";
import first from "lucide-static/icons/chevron-first.svg";
import previous from "lucide-static/icons/chevron-left.svg";
import next from "lucide-static/icons/chevron-right.svg";
import { say } from "../text.js";
import { iconButton } from "../ui/buttons.js";
import { mainBoard } from "../ui/card.js";

/** More plies than any game has. */
const ALL_THE_WAY = 1e6;

/** @type {PageScreen<"viewer">} */
export const viewer = {
  draw: ({ board, status, comment, can_go_back, can_go_on }, send) =>
    board
      ? html`<section class="desk viewer">
          ${mainBoard(board, send)}
          <div class="panel">
            <div class="stepper" role="group" aria-label=${say("analyse.steps")}>
              ${iconButton(first, say("play.first_position"), () => send("step", { plies: -ALL_THE_WAY }), can_go_back)}
              ${iconButton(previous, say("play.previous_move"), () => send("step", { plies: -1 }), can_go_back)}
              ${iconButton(next, say("play.next_move"), () => send("step", { plies: 1 }), can_go_on)}
              ${iconButton(flip, say("analyse.flip"), () => send("flip"))}
            </div>
            <div class="box"><p id="status" role="status">${status}</p>${comment ? html`<p>${comment}</p>` : nothing}</div>
          </div>
        </section>`
      : html`<p class="box" id="status" role="status">${status}</p>`,
  keys: (send) => ({
    ArrowLeft: () => send("step", { plies: -1 }),
    ArrowRight: () => send("step", { plies: 1 }),
    Escape: () => send("cancel"),
  }),
};
