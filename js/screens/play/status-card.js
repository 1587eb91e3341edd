// Whose turn it is, what the coach has to say, or how the game ended.

import { html, nothing } from "lit-html";
import hourglass from "lucide-static/icons/hourglass.svg";
import { say } from "../../text.js";
import { todayLine } from "../../today.js";
import { icon, linkButton } from "../../ui/buttons.js";
import { lessonLink, offered } from "../../ui/card.js";
import { prose } from "../../ui/prose.js";

/** More letters than a phone has room for beside a button. */
const WORDY = 110;

/** @type {Draw<"play">} */
export function statusCard({ status, countdown, ending, embedded }, send) {
  const { title, text, refused, coach, lesson, delivery, invitation, review, buttons = [] } = status;
  const belated = buttons[0]?.message === "move_now";
  const offers = ending?.onward ? [] : buttons;
  const bare = `plain ${ending ? "aside" : ""}`;
  const tone =
    title && !ending ? "ended" : refused ? "refused" : coach ? "coached" : offers.length && !belated ? "" : bare;
  const wordy = coach && `${text}${coach}${countdown}`.length > WORDY;
  return html`<div class="status-card ${tone} ${wordy ? "wordy" : ""}">
    <div class="words">
      ${title && !ending ? html`<h2>${title}</h2>` : nothing}
      <p id="status" role="status">${prose(text)}</p>
      ${refused && !embedded ? html`<a class="link rule" href="#learn/${refused}">${say("learn.why")}</a>` : nothing}
      <p class="coach" aria-live="polite">${prose(coach)} ${embedded ? nothing : lessonLink(lesson)}</p>
      ${review ? linkButton(say("review.review_game"), () => send("review")) : nothing}
      ${delivery ? html`<p class="delivery" id="delivery">${delivery}</p>` : nothing}
      ${invitation ? html`<p class="invitation"><a class="link" href="#learn/board">${say("learn.invitation")}</a></p>` : nothing}
      ${status.usual_rules ? html`<p class="invitation">${offered([status.usual_rules], send)}</p>` : nothing}
      ${todayLine()}
      ${countdown && html`<p class="countdown">${icon(hourglass)}${countdown}</p>`}
    </div>
    <div class="status-actions ${belated ? "belated" : ""}">${offered(offers, send)}</div>
  </div>`;
}
