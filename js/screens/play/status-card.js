// Whose turn it is, what the coach has to say, or how the game ended.

import { html, nothing } from "lit-html";
import hourglass from "lucide-static/icons/hourglass.svg";
import bulb from "lucide-static/icons/lightbulb.svg";
import cross from "lucide-static/icons/x.svg";
import coachWords from "../../../py/crownhead/text/en/coach.json";
import learnWords from "../../../py/crownhead/text/en/learn.json";
import words from "../../../py/crownhead/text/en/play.json";
import reviewWords from "../../../py/crownhead/text/en/review.json";
import { lessonLink } from "../../ui/card.js";
import { icon, iconButton } from "../../ui/icon.js";
import { lessonOn } from "../learn.js";

/** @typedef {import("../screen.js").Send} Send */
/** @typedef {keyof typeof BUTTONS} Action */
/**
 * @typedef {object} Status
 * @property {{text: string, refused: string | null, action: Action | null}} status
 * @property {{text: string, actions: Action[], lesson: string | null} | null} coach
 * @property {string | null} countdown
 * @property {boolean} invitation to the guide
 * @property {{title: string, suggestion: {text: string, label: string} | null, review: boolean} | null} ending
 */

/** Each button's label, and the message that it sends. */
const BUTTONS = {
  move_now: [words.move_now, "move_now"],
  cancel_jump: [words.cancel_jump, "cancel"],
  back_to_game: [words.back_to_game, "cancel"],
  claim_draw: [words.claim_draw, "draw"],
  send_link: [words.send_link, "share"],
  rematch: [words.rematch, "rematch"],
  hint: [coachWords.hint, "hint"],
  which_move: [coachWords.which_move, "hint"],
  why: [coachWords.why, "hint"],
  take_back: [coachWords.take_back, "undo"],
  play_on: [coachWords.play_on, "cancel"],
};

/** @type {(action: Action, send: Send, small: boolean) => unknown} */
function button(action, send, small) {
  const [label, type] = BUTTONS[action];
  const kind = small ? "icon-button" : action === "rematch" || action === "take_back" ? "button primary" : "button";
  // One template serves both sizes, so that the button keeps the keyboard's focus from step to step.
  return html`<button type="button" class=${kind} aria-label=${small ? label : nothing} title=${small ? label : nothing}
    @click=${() => send(type)}>${action === "hint" ? icon(bulb) : nothing}${small ? nothing : label}</button>`;
}

/** @type {(view: Status, send: Send) => unknown} */
export function statusCard({ status: { text, refused, action }, coach, ending, countdown, invitation }, send) {
  const suggestion = ending?.suggestion;
  /** @type {Action[]} */
  const actions = action ? [action] : ending ? ["rematch"] : (coach?.actions ?? []);
  return html`<div class="status-card ${ending ? "ended" : refused ? "refused" : coach ? "coached" : ""}">
    <div class="words">
      ${ending ? html`<h2>${ending.title}</h2>` : nothing}
      <p id="status" role="status">${text}</p>
      ${refused ? html`<a class="link rule" href=${lessonOn(refused)}>${learnWords.why}</a>` : nothing}
      ${ending?.review ? html`<button type="button" class="link" @click=${() => send("review")}>${reviewWords.review_game}</button>` : nothing}
      <p class="coach" aria-live="polite">${coach?.text} ${lessonLink(coach?.lesson ?? null)}</p>
      ${invitation ? html`<p class="invitation"><a class="link" href="#learn">${learnWords.invitation}</a></p>` : nothing}
      ${countdown ? html`<p class="countdown">${icon(hourglass)}${countdown}</p>` : nothing}
    </div>
    ${invitation ? iconButton(cross, learnWords.dismiss, () => send("dismiss_invitation")) : nothing}
    <div class="status-actions">${actions.map((each) => button(each, send, each === "hint" && (invitation || Boolean(refused))))}</div>
    ${
      suggestion
        ? html`<p class="suggestion">${suggestion.text}
            <button type="button" class="link" @click=${() => send("rematch", { suggested: true })}>${suggestion.label}</button>
          </p>`
        : nothing
    }
  </div>`;
}
