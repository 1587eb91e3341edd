// Going through a game's moves, on any screen that takes "step" messages.

import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import first from "lucide-static/icons/chevron-first.svg";
import last from "lucide-static/icons/chevron-last.svg";
import previous from "lucide-static/icons/chevron-left.svg";
import next from "lucide-static/icons/chevron-right.svg";
import { say } from "../text.js";
import { iconButton } from "./buttons.js";
import { reveal } from "./reveal.js";

/** @typedef {((type: "step", fields: {plies: number}) => void) & ((type: "cancel") => void)} Stepping */

/** More plies than any game has. */
export const ALL_THE_WAY = 1e6;

/** The last is left out unless there is a way `toEnd`. @type {(send: Stepping, back: boolean, on: boolean, toEnd?: () => void) => unknown} */
export const stepButtons = (send, back, on, toEnd) => [
  iconButton(first, say("play.first_position"), () => send("step", { plies: -ALL_THE_WAY }), back),
  iconButton(previous, say("play.previous_move"), () => send("step", { plies: -1 }), back),
  iconButton(next, say("play.next_move"), () => send("step", { plies: 1 }), on),
  toEnd ? iconButton(last, say("play.last_position"), toEnd, on) : nothing,
];

/** @param {Stepping} send */
export const stepKeys = (send) => ({
  ArrowLeft: () => send("step", { plies: -1 }),
  ArrowRight: () => send("step", { plies: 1 }),
  Escape: () => send("cancel"),
});

/**
 * Tab stops only at the one on show, or else at the first. The list scrolls to keep it in view.
 * @type {(content: unknown, number: number, shown: number, run: () => void, options: {look?: string, title?: string, name?: string}) => unknown}
 */
export const moveButton = (content, number, shown, run, { look, title, name }) =>
  html`<button type="button" class="unbroken ${look ?? ""}" title=${title ?? nothing} aria-label=${name ?? nothing}
    aria-current=${number === shown ? "step" : nothing} tabindex=${number === Math.max(shown, 1) ? 0 : -1}
    ${number === shown ? ref(reveal) : nothing} @click=${run}>${content}</button>`;

/** A game from a position may lack its first ply. @type {<Ply>(rows: (Ply | null)[][], draw: (ply: Ply) => unknown) => unknown} */
export const moveRows = (rows, draw) =>
  rows.map(
    (row, index) =>
      html`<li><span>${index + 1}.</span>${row.map((ply) => (ply ? draw(ply) : html`<span>…</span>`))}</li>`,
  );
