// The end of a game, over the board. app/play/ending.py makes its view.

import { html, nothing } from "lit-html";
import cross from "lucide-static/icons/x.svg";
import { say } from "../../text.js";
import { button, iconButton, pieceIcon } from "../../ui/buttons.js";
import { offered } from "../../ui/card.js";
import { face, star } from "../../ui/faces.js";
import { medal } from "../../ui/medals.js";

const MOST_MEDALS = 4;
const CONFETTI = Array.from(
  { length: 24 },
  (_, index) => html`<i .style=${`--nth: ${index}; --far: ${(index * 7) % 5}; --hue: ${(index * 83) % 360}`}></i>`,
);

/** It covers the squares, so a keyboard that was among them comes along. @param {AnimationEvent} event */
function takeFocus({ target, currentTarget }) {
  if (target === currentTarget && target instanceof HTMLElement && document.activeElement?.closest("draughts-board"))
    target.querySelector("button")?.focus();
}

/** @param {py.EndingView} view */
function portrait({ face: level, winner }) {
  if (level) return face(level, "smiling");
  return html`<span class="face pieces">${winner ? pieceIcon(`${winner}-king`) : ["dark-man", "light-man"].map(pieceIcon)}</span>`;
}

/** @param {py.Option[]} badges */
const newBadges = (badges) =>
  html`<a class="new-badges" href="#progress">
    <span>${badges.slice(0, MOST_MEDALS).map(({ value }) => medal(String(value)))}</span>
    ${say("progress.new_badges", { count: badges.length, names: badges[0].label })}
  </a>`;

/** @type {Draw<"play", py.Lapse>} */
const lapseRow = ({ text, picture }, send) =>
  html`<div class="lapse">
    ${picture ? html`<draughts-board still aria-hidden="true" .view=${picture}></draughts-board>` : nothing}
    <div><p>${text}</p>${picture ? button(say("play.look"), () => send("look")) : nothing}</div>
  </div>`;

/** @param {py.Star} star */
const starItem = ({ label, earned }) =>
  html`<li>${star(earned)}${label} <span class="unseen">${say(earned ? "progress.earned" : "progress.not_earned")}</span></li>`;

/** With the face of the next opponent, if that is a new one. @type {(onward: py.Button, level: number, send: AnySend) => unknown} */
const onwardButton = ({ label, message, fields }, level, send) =>
  button([level ? face(level) : nothing, label], () => send(message, fields), { look: "button primary" });

/** @type {Draw<"play", py.EndingView>} */
export function ending(view, send) {
  const { mood, title, why, rating, stars, praise, score, badges, lapse, onward, onward_face, buttons } = view;
  return html`<section class="ending ${mood}" aria-labelledby="ending-title" @animationend=${takeFocus}>
    ${mood === "won" ? html`<div class="confetti">${CONFETTI}</div>` : nothing}
    ${portrait(view)}
    <header><h2 id="ending-title">${title}</h2><p>${why}</p>${rating === null ? nothing : html`<p class="rating-change">${rating}</p>`}</header>
    ${stars.length ? html`<ul class="ending-stars">${stars.map(starItem)}</ul>` : nothing}
    ${score ? html`<p class="running-score">${score}</p>` : nothing}
    ${praise ? html`<p class="praise">${praise}</p>` : nothing}
    ${lapse ? lapseRow(lapse, send) : nothing}
    ${badges.length ? newBadges(badges) : nothing}
    <div class="ending-actions">
      ${onward ? onwardButton(onward, onward_face, send) : nothing}
      ${offered(buttons, send)}
    </div>
    ${iconButton(cross, say("play.see_board"), () => send("cancel"))}
  </section>`;
}
