// The dialogs of a game with a friend far away. app/far/seat.py makes their views.

import { html, nothing } from "lit-html";
import { offered } from "../../ui/card.js";
import { closeDialog, dialog } from "../../ui/dialog.js";
import { qrCode } from "../../ui/qr-code.js";
import { linkRow } from "../../ui/share.js";

/** @type {(view: py.InvitationView, onClose: () => void) => unknown} */
export function invitationDialog({ title, text, label, address, code_label }, onClose) {
  const body = html`<p role="status">${text}</p>
    ${address ? linkRow({ name: "invitation", label, about: "", address }) : nothing}
    ${address && code_label ? qrCode(address, code_label) : nothing}`;
  return dialog(title, onClose, body);
}

/** @type {(view: py.PhrasesView, send: Send<"play">, onClose: () => void) => unknown} */
export const phrasesDialog = ({ title, answers }, send, onClose) =>
  dialog(title, onClose, html`<div class="phrases">${offered(answers, send, closeDialog)}</div>`);
