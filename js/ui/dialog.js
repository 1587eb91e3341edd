// A modal dialog that is open for as long as it is rendered.

import { html } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { ref } from "lit-html/directives/ref.js";
import cross from "lucide-static/icons/x.svg";
import words from "../../py/crownhead/text/en/page.json";
import { iconButton } from "./icon.js";

/** @param {Element | undefined} element */
function open(element) {
  if (!(element instanceof HTMLDialogElement)) return;
  // It is not in the document until the render ends.
  queueMicrotask(() => element.isConnected && !element.open && element.showModal());
}

/**
 * Close the dialog round a button at once, which also returns the focus. Its `onClose` follows.
 * @param {Event} event
 */
export function closeDialog({ currentTarget }) {
  if (currentTarget instanceof Element) currentTarget.closest("dialog")?.close();
}

/**
 * @param {object} parts
 * @param {string} parts.title
 * @param {unknown} parts.body
 * @param {unknown} [parts.actions]
 * @param {() => void} parts.onClose
 */
export function dialog({ title, body, actions, onClose }) {
  /** @param {Event} event */
  const closeOnBackdrop = (event) => event.target === event.currentTarget && closeDialog(event);
  return keyed(
    title,
    html`<dialog aria-labelledby="dialog-title" ${ref(open)} @close=${onClose} @click=${closeOnBackdrop}>
      <header>
        <h2 id="dialog-title">${title}</h2>
        ${iconButton(cross, words.close, closeDialog)}
      </header>
      <div class="dialog-body">${body}</div>
      ${actions && html`<footer>${actions}</footer>`}
    </dialog>`,
  );
}
