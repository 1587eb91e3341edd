// No button may act on a field's last value.
//
// A field outside a form tells Python of every key, and never waits to lose the focus, which a touch may not take. So a
// button that sends a message is safe: its turn comes after the field's. One that acts in the page, on something that
// Python made from the field, waits here for the answer. The page draws only once every message has been answered.

import { ref } from "lit-html/directives/ref.js";

/** Null unless a field has changed since the last drawing. @type {(() => void)[] | null} */
let waiting = null;

/** @param {Event} event */
function noteChange({ target }) {
  if (!(/** @type {HTMLInputElement} */ (target).form)) waiting ??= [];
}
addEventListener("input", noteChange, { capture: true });

/** Put this on whatever waits. A new callback hears of each drawing, and of the element's removal. */
export const awaitsAnswers = () =>
  ref(() => {
    for (const resolve of waiting ?? []) resolve();
    waiting = null;
  });

/** The drawing that will answer the fields, or null if the page is up to date. @returns {Promise<void> | null} */
export const nextAnswer = () => waiting && new Promise((resolve) => waiting?.push(resolve));
