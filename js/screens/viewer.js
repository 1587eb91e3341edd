// An embedded analysis link. app/viewer/screen.py makes its view.

import { html, nothing } from "lit-html";
import flip from "lucide-static/icons/arrow-up-down.svg";
import { say } from "../text.js";
import { iconButton } from "../ui/buttons.js";
import { mainBoard } from "../ui/card.js";
import { prose } from "../ui/prose.js";
import { stepButtons, stepKeys } from "../ui/steps.js";

/** @type {PageScreen<"viewer">} */
export const viewer = {
  draw: ({ board, status, comment, can_go_back, can_go_on }, send) =>
    board
      ? html`<section class="desk viewer">
          ${mainBoard(board, send)}
          <div class="panel">
            <div class="stepper" role="group" aria-label=${say("analyse.steps")}>
              ${stepButtons(send, can_go_back, can_go_on)}
              ${iconButton(flip, say("analyse.flip"), () => send("flip"))}
            </div>
            <div class="box"><p id="status" role="status">${prose(status)}</p>${comment ? html`<p>${prose(comment)}</p>` : nothing}</div>
          </div>
        </section>`
      : html`<p class="box" id="status" role="status">${status}</p>`,
  keys: stepKeys,
};
