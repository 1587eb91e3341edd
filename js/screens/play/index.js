// The play screen. app/play/screen.py makes its view.

import { html, nothing } from "lit-html";
import { todayCard } from "../../today.js";
import { mainBoard, offered } from "../../ui/card.js";
import { gameSwitch } from "../../ui/game-switch.js";
import { stepKeys } from "../../ui/steps.js";
import { closeDrawer, controls } from "./controls.js";
import { playDialog } from "./dialogs.js";
import { ending } from "./ending.js";
import { playerBar } from "./players.js";
import { statusCard } from "./status-card.js";

/** Once a game is under way its name is only a caption. @type {Draw<"play">} */
const gameInfo = ({ game, opening, waiting, may_leave, under_way }, send) =>
  html`<div class="game-info ${waiting.length ? "with-waiting" : ""}">
    <span class="caption">${under_way ? html`<span class="game-name">${game.label}</span>` : gameSwitch(game, send)}</span>
    ${waiting.length ? html`<span class="waiting">${may_leave ? offered(waiting, send) : html`<b>${waiting[0].label}</b>`}</span>` : html`<span class="opening">${opening}</span>`}
  </div>`;

/** @type {Draw<"play">} */
const draw = (view, send) =>
  html`<section class="play ${view.under_way ? "under-way" : ""} ${view.bottom.clock ? "timed" : ""}">
    ${gameInfo(view, send)}
    ${playerBar(view.top, "top")}
    <div class="table" @square=${closeDrawer}>
      ${mainBoard(view.board, send)}${view.ending ? html`<div class="over-board">${ending(view.ending, send)}</div>` : nothing}
    </div>
    ${playerBar(view.bottom, "bottom")}
    <div data-notices></div>
    ${todayCard()}${statusCard(view, send)}
    ${controls(view, send)}
    ${view.dialog ? playDialog(view.dialog, send) : nothing}
  </section>`;

/** @type {PageScreen<"play">} */
export const play = {
  draw,
  keys: (send) => ({
    ...stepKeys(send),
    Escape() {
      closeDrawer();
      send("cancel");
    },
    "Ctrl+z": () => send("undo"),
    "Ctrl+Z": () => send("redo"),
    "Ctrl+y": () => send("redo"),
  }),
};
