// The analysis board's forms. Python holds what has been entered, so neither a redraw nor a reload loses it.

import { html } from "lit-html";
import { say } from "../../text.js";
import { offered } from "../../ui/card.js";
import { closeDialog, dialog } from "../../ui/dialog.js";
import { chips, segments, select, textField } from "../../ui/fields.js";

/** More options than this go in a list. */
const MOST_SEGMENTS = 7;

/** @type {(view: py.FormView, buttons: py.Button[], send: Send<"analyse">) => unknown} */
export function formDialog({ title, values, comment, texts, choices }, buttons, send) {
  /** @type {Form} */
  const form = { values, change: (name, value) => send("enter", { name, value: String(value) }) };
  /** @param {Typed} event */
  const typing = ({ target }) => form.change(target.name, target.value);
  const commentField = html`<label class="field">${say("analyse.comment")}
    <textarea class="text-field" name="comment" rows="4" maxlength=${comment} autofocus .value=${values.comment} @input=${typing}></textarea>
  </label>`;
  const body = html`
    ${comment ? commentField : null}
    ${texts.map(({ value: name, label }) => textField(form, String(name), label, { longest: 255 }))}
    ${choices.map(([name, label, options]) => (name === "result" ? chips : options.length > MOST_SEGMENTS ? select : segments)(form, name, label, options))}
    ${buttons.length > 1 ? html`<div class="buttons">${offered(buttons.slice(0, -1), send, closeDialog)}</div>` : null}`;
  return dialog(title, () => send("close"), body, offered(buttons.slice(-1), send, closeDialog));
}
