// The dialogs of a game with a friend far away. app/far/seat.py makes their views.

import { html, nothing } from "lit-html";
import { qrCode } from "../../far/index.js";
import { svgAddress } from "../../files.js";
import { offered } from "../../ui/card.js";
import { closeDialog, dialog } from "../../ui/dialog.js";
import { linkRow } from "../../ui/share.js";

/** @type {(view: py.InvitationView, onClose: () => void) => unknown} */
export function invitationDialog({ title, text, label, address, code_label }, onClose) {
  const code = address && code_label && svgAddress(qrCode(new URL(address, location.href).href));
  const body = html`<p role="status">${text}</p>
    ${address ? linkRow({ name: "invitation", label, about: "", address }) : nothing}
    ${code ? html`<img class="qr-code" src=${code} alt=${code_label}>` : nothing}`;
  return dialog(title, onClose, body);
}

/** @type {(view: py.PhrasesView, send: Send<"play">, onClose: () => void) => unknown} */
export const phrasesDialog = ({ title, answers }, send, onClose) =>
  dialog(title, onClose, html`<div class="phrases">${offered(answers, send, closeDialog)}</div>`);
