// The play screen. app/play/screen.py makes its view.

import { html, nothing } from "lit-html";
import flipIcon from "lucide-static/icons/arrow-up-down.svg";
import flag from "lucide-static/icons/flag.svg";
import handshake from "lucide-static/icons/handshake.svg";
import info from "lucide-static/icons/info.svg";
import plus from "lucide-static/icons/plus.svg";
import redo from "lucide-static/icons/redo-2.svg";
import undo from "lucide-static/icons/undo-2.svg";
import pageWords from "../../../py/crownhead/text/en/page.json";
import words from "../../../py/crownhead/text/en/play.json";
import { fill } from "../../text.js";
import { icon, pieceIcon } from "../../ui/icon.js";
import { mainBoard } from "../../ui/main-board.js";
import { playDialog } from "./dialogs.js";
import { moveList } from "./move-list.js";
import { statusCard } from "./status-card.js";

/** @typedef {import("../screen.js").Send} Send */
/**
 * @typedef {object} Player
 * @property {"dark" | "light"} side
 * @property {string} name
 * @property {string} role
 * @property {boolean} to_move
 * @property {string[]} taken
 * @property {{text: string, low: boolean} | null} clock
 */
/**
 * @typedef {object} GameView
 * @property {import("../../board/view.js").BoardView} board
 * @property {Player} top
 * @property {Player} bottom
 * @property {string} rules
 * @property {string} opening
 * @property {import("./move-list.js").Row[]} rows
 * @property {number} ply the one on show
 * @property {number} plies
 * @property {{undo: boolean, redo: boolean, end: boolean, claim: boolean}} can
 * @property {import("./dialogs.js").Dialog | null} dialog
 */
/** @typedef {GameView & import("./status-card.js").Status} PlayView */

/** @type {(player: Player, place: string) => unknown} */
const playerBar = ({ side, name, role, to_move, taken, clock }, place) =>
  html`<div class="player ${place} ${to_move ? "to-move" : ""}">
    ${pieceIcon(`${side}-man`)}
    <span class="name"><strong>${name}</strong> <small>${role}</small></span>
    <span class="taken-pieces" role="img" aria-label=${fill(words.taken, { count: taken.length })}>
      <span>${taken.map(pieceIcon)}</span>${taken.length || nothing}
    </span>
    ${clock ? html`<span class="clock ${clock.low ? "low" : ""}" role="timer" aria-label=${words.time_left}>${clock.text}</span>` : nothing}
  </div>`;

/** @type {(view: PlayView, send: Send) => unknown} */
function controls({ can }, send) {
  /** @type {(type: string, markup: string, label: string, enabled?: boolean, name?: string) => unknown} */
  const control = (type, markup, label, enabled = true, name = undefined) =>
    html`<button type="button" class="control ${type}" ?disabled=${!enabled} aria-label=${name ?? nothing}
      @click=${() => send(type)}>${icon(markup)}${label}</button>`;
  return html`<div class="controls" role="group" aria-label=${words.controls}>
    ${control("undo", undo, words.undo, can.undo)}
    ${control("redo", redo, words.redo, can.redo)}
    ${control("flip", flipIcon, words.flip, true, words.flip_board)}
    ${control("draw", handshake, words.draw, can.end, can.claim ? words.claim_draw : words.offer_draw)}
    ${control("resign", flag, words.resign, can.end)}
    ${control("setup", plus, words.new_game)}
  </div>`;
}

/** @type {(view: PlayView, send: Send) => unknown} */
const draw = (view, send) =>
  html`<section class="play">
    <div class="game-info">
      <button type="button" class="rules-chip" title=${words.show_rules} @click=${() => send("rules")}>
        ${icon(info)}<span>${view.rules}</span>
      </button>
      <span class="opening">${view.opening}</span>
    </div>
    ${playerBar(view.top, "top")}
    ${mainBoard(view.board, send)}
    ${playerBar(view.bottom, "bottom")}
    ${statusCard(view, send)}
    ${controls(view, send)}
    ${moveList(view, send)}
    ${view.dialog ? playDialog(view.dialog, send) : nothing}
  </section>`;

/** @type {import("../screen.js").Screen} */
export const play = {
  label: pageWords.play,
  board: true,
  draw,
  keys: {
    Escape: ["cancel"],
    ArrowLeft: ["step", { plies: -1 }],
    ArrowRight: ["step", { plies: 1 }],
    "Ctrl+z": ["undo"],
    "Ctrl+Z": ["redo"],
    "Ctrl+y": ["redo"],
  },
};
