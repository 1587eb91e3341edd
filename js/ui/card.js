// The words under a board on the review and puzzle screens, and the buttons that go with them.

import { html, nothing } from "lit-html";
import words from "../../py/crownhead/text/en/review.json";

/**
 * @typedef {object} Card
 * @property {string} title
 * @property {string} text
 * @property {string[]} actions
 * @property {string | null} tone
 * @property {string | null} lesson
 */

/** @param {string | null} lesson */
export const lessonLink = (lesson) =>
  lesson ? html`<a class="link" href="#learn/${lesson}">${words.lesson}</a>` : nothing;

/**
 * @param {Card} view
 * @param {Record<string, unknown>} labels by action
 * @param {(action: string) => void} act
 * @param {string[]} primary the actions that stand out
 */
export const card = ({ title, text, actions, tone, lesson }, labels, act, primary) =>
  html`<div class="card ${tone}">
    <h3>${title}</h3>
    <div><p id="status" role="status">${text}</p> ${lessonLink(lesson)}</div>
    <div class="card-actions">
      ${actions.map(
        (action) => html`<button type="button" class="button ${primary.includes(action) ? "primary" : ""}"
          @click=${() => act(action)}>${labels[action]}</button>`,
      )}
    </div>
  </div>`;
