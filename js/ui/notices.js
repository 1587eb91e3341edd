// Passing messages, and the engine's progress while it loads. They never take the focus, and they have
// room of their own, so they cover no heading and no control.

import { html, nothing, render } from "lit-html";
import cross from "lucide-static/icons/x.svg";
import { say } from "../text.js";
import { button, iconButton } from "./buttons.js";
import { offered } from "./card.js";

/** @typedef {py.Notice & {action?: [label: string, run: () => void], send?: AnySend}} Notice */

const READING_MS = 3000;
const MS_A_LETTER = 50;
const BY_A_BOARD = "[data-notices], .desk > .panel";
const IN_A_LESSON = '[data-screen="learn"] [data-shows="lesson"] .current .live .reply';
/** On a shorter screen a lesson scrolls, and its foot may be out of sight. */
const tall = matchMedia("(min-height: 660px)");
tall.addEventListener("change", placeNotices);

const tray = /** @type {HTMLElement} */ (document.getElementById("notices"));

/** @type {Notice[]} */
let notices = [];
/** @type {unknown} */
let progress = nothing;

/** @param {Notice} notice */
export function notify(notice) {
  const others = notices.filter(({ text, topic }) => text !== notice.text && !(topic && topic === notice.topic));
  notices = notice.text ? [...others, notice] : others;
  if (!notice.stays) setTimeout(() => dismiss(notice), READING_MS + MS_A_LETTER * notice.text.length);
  draw();
}

/** @type {(loadedBytes: number, totalBytes: number | null) => void} */
export function showProgress(loaded, total) {
  const text =
    loaded < Number(total)
      ? say("page.loading", { percent: Math.floor((100 * loaded) / Number(total)) })
      : say("page.starting");
  progress =
    total === null
      ? nothing
      : html`<label class="notice progress">${text}<progress max=${total || 1} value=${loaded}></progress></label>`;
  draw();
}

/** @param {Notice} notice */
function dismiss(notice) {
  notices = notices.filter((other) => other !== notice);
  draw();
}

/** @param {Notice} notice */
function drawNotice(notice) {
  const { text, link, action, stays, buttons, send } = notice;
  function act() {
    dismiss(notice);
    action?.[1]();
  }
  return html`<div class="notice ${buttons ? "offer" : ""}">
    <span>${text}</span>
    ${link ? html`<a href=${link.value} @click=${act}>${link.label}</a>` : nothing}
    ${action ? button(action[0], act, { look: "" }) : nothing}
    ${stays ? iconButton(cross, say("page.close"), () => dismiss(notice)) : nothing}
    ${buttons && send ? html`<p>${offered(buttons, send, act)}</p>` : nothing}
  </div>`;
}

function draw() {
  render(html`${progress}<div aria-live="polite">${notices.map(drawNotice)}</div>`, tray);
}

/** Call when a screen has been drawn. They stand above it, unless that would move a board: then they stand beside or under that. */
export function placeNotices() {
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const place = main.querySelector(tall.matches ? `${BY_A_BOARD}, ${IN_A_LESSON}` : BY_A_BOARD) ?? main;
  if (tray.parentElement !== place) place.prepend(tray);
}
