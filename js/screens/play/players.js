// A player's bar: who they are, what they say, what they have taken, and their clock.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { say } from "../../text.js";
import { pieceIcon } from "../../ui/buttons.js";
import { face } from "../../ui/faces.js";

/** @type {(player: py.PlayerView, place: "top" | "bottom") => unknown} */
export const playerBar = ({ side, name, role, face: level, mood, says, to_move, taken, clock, clock_low }, place) =>
  html`<div class="player ${place} ${to_move ? "to-move" : ""}">
    ${level ? face(level, mood) : pieceIcon(`${side}-man`)}
    <span class="name"><strong><bdi>${name}</bdi></strong> <small>${role}</small></span>
    ${says ? keyed(says, html`<span class="says">${says}</span>`) : nothing}
    <span class="taken-pieces" role="img" aria-label=${say("play.taken", { count: taken.length })}>
      <span>${taken.map(pieceIcon)}</span>${taken.length || nothing}
    </span>
    ${clock ? html`<span class="clock ${clock_low ? "low" : ""}" role="timer" aria-label=${say("play.time_left")}>${clock}</span>` : nothing}
  </div>`;
