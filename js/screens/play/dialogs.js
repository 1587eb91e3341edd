// The play screen's dialogs. app/play/dialogs.py makes their views.

import { html } from "lit-html";
import { say } from "../../text.js";
import { offered } from "../../ui/card.js";
import { closeDialog, dialog, question } from "../../ui/dialog.js";
import { shareDialog } from "../../ui/share.js";
import { invitationDialog, phrasesDialog } from "./far.js";
import { nameFields, setupForm } from "./setup.js";

/** @type {Draw<"play", NonNullable<py.PlayView["dialog"]>>} */
export function playDialog(view, send) {
  const onClose = () => send("close", { kind: view.kind });
  if (view.kind === "share") return shareDialog(view, onClose);
  if (view.kind === "question") return question(view, send, onClose);
  if (view.kind === "invitation") return invitationDialog(view, onClose);
  if (view.kind === "phrases") return phrasesDialog(view, send, onClose);
  if (view.kind === "rules") {
    const sections = view.sections.map(([title, text]) => html`<dt>${title}</dt><dd>${text}</dd>`);
    return dialog(view.title, onClose, html`<dl class="rules-card" tabindex="0">${sections}</dl>`);
  }
  /** @type {Form<keyof py.Settings>} */
  const form = { values: view.choices, change: (name, value) => send("choose", { name, value }) };
  const buttons = offered(view.kind === "setup" ? [view.start] : view.buttons, send, closeDialog);
  if (view.kind === "setup") return dialog(say("setup.title"), onClose, setupForm(view, form, send), buttons);
  return dialog(view.title, onClose, html`<p>${view.text}</p>${nameFields(form, view.name)}`, buttons);
}
