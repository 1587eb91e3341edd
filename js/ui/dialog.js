// A modal dialog that is open for as long as it is rendered.

import { html } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { ref } from "lit-html/directives/ref.js";
import cross from "lucide-static/icons/x.svg";
import { say } from "../text.js";
import { iconButton } from "./buttons.js";
import { offered } from "./card.js";
import { shieldTap } from "./taps.js";

/** @typedef {{currentTarget: HTMLDialogElement, target: Element}} InDialog */

/** A selection that is dragged out of a dialog ends in a click on the backdrop too. */
let pressedBackdrop = false;

/** lit calls a shared `ref` again when another dialog is drawn, which must not reopen one that was just closed. */
const opened = new WeakSet();

/** @param {Element | undefined} element */
function open(element) {
  if (!(element instanceof HTMLDialogElement) || opened.has(element)) return;
  opened.add(element);
  // It is not in the document until the render ends.
  queueMicrotask(() => {
    if (element.isConnected) element.showModal();
    shieldTap();
  });
}

/**
 * Close the dialog round a button at once, which also returns the focus. Its `onClose` follows.
 * @param {{currentTarget: unknown}} event
 */
export function closeDialog({ currentTarget }) {
  if (currentTarget instanceof Element) currentTarget.closest("dialog")?.close();
  shieldTap();
}

/** With a field to type in, a tap outside is how a phone's keyboard is put away. @param {InDialog} event */
function closeOnBackdrop(event) {
  const { target, currentTarget } = event;
  if (pressedBackdrop && target === currentTarget && !target.querySelector(".text-field:read-write"))
    closeDialog(event);
}

/** Enter in a field is the main button. @param {KeyboardEvent & InDialog} event */
function submitOnEnter(event) {
  const main = event.currentTarget.querySelector("footer .primary");
  if (
    event.key !== "Enter" ||
    event.isComposing ||
    !event.target.matches("input:not([type=file])") ||
    !(main instanceof HTMLElement)
  )
    return;
  event.preventDefault();
  main.click();
}

/** @type {(title: string, onClose: () => void, body: unknown, actions?: unknown) => unknown} */
export const dialog = (title, onClose, body, actions) =>
  keyed(
    title,
    html`<dialog aria-labelledby="dialog-title" ${ref(open)} @close=${onClose} @keydown=${submitOnEnter}
      @pointerdown=${(/** @type {InDialog} */ event) => (pressedBackdrop = event.target === event.currentTarget)}
      @click=${closeOnBackdrop}>
      <header><h2 id="dialog-title">${title}</h2>${iconButton(cross, say("page.close"), closeDialog)}</header>
      <div class="dialog-body">${body}</div>
      ${actions && html`<footer>${actions}</footer>`}
    </dialog>`,
  );

/** @type {(view: py.Question, send: AnySend, onClose: () => void) => unknown} */
export function question({ title, text, no, answers }, send, onClose) {
  const decline = html`<button type="button" class="button" autofocus @click=${closeDialog}>${no}</button>`;
  return dialog(title, onClose, html`<p>${text}</p>`, [decline, offered(answers, send, closeDialog)]);
}
