// Passing messages, and the engine's progress while it loads. They never take the focus or cover the controls.

import { html, nothing, render } from "lit-html";
import cross from "lucide-static/icons/x.svg";
import words from "../../py/crownhead/text/en/page.json";
import { fill } from "../text.js";
import { iconButton } from "./icon.js";

/**
 * @typedef {object} Notice
 * @property {string} text
 * @property {{text: string, href: string} | null} [link]
 * @property {{text: string, run: () => void}} [action]
 * @property {boolean} [stays] until it is closed
 */

const READING_MS = 3000;
const MS_A_LETTER = 50;

/** @type {Notice[]} */
let notices = [];
/** @type {{loaded: number, total: number} | null} */
let progress = null;

/** @param {Notice} notice */
export function notify(notice) {
  notices = [...notices.filter(({ text }) => text !== notice.text), notice];
  if (!notice.stays) setTimeout(() => dismiss(notice), READING_MS + MS_A_LETTER * notice.text.length);
  draw();
}

/** @param {{loaded: number, total: number} | null} bytes */
export function showProgress(bytes) {
  progress = bytes;
  draw();
}

/** @param {Notice} notice */
function dismiss(notice) {
  notices = notices.filter((other) => other !== notice);
  draw();
}

/** @param {{loaded: number, total: number}} bytes */
function drawProgress({ loaded, total }) {
  const downloading = loaded < total;
  return html`<label class="notice progress">
    ${downloading ? fill(words.loading, { percent: Math.floor((100 * loaded) / total) }) : words.starting}
    <progress max=${total || 1} value=${loaded}></progress>
  </label>`;
}

/** @param {Notice} notice */
function drawNotice(notice) {
  const { text, link, action, stays } = notice;
  function act() {
    dismiss(notice);
    action?.run();
  }
  return html`<div class="notice">
    <span>${text}</span>
    ${link ? html`<a href=${link.href} @click=${act}>${link.text}</a>` : nothing}
    ${action ? html`<button type="button" @click=${act}>${action.text}</button>` : nothing}
    ${stays ? iconButton(cross, words.close, () => dismiss(notice)) : nothing}
  </div>`;
}

function draw() {
  render(
    html`${progress ? drawProgress(progress) : nothing}<div aria-live="polite">${notices.map(drawNotice)}</div>`,
    /** @type {HTMLElement} */ (document.getElementById("notices")),
  );
}
