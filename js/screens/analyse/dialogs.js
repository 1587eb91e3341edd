// The analysis board's dialogs. Each is a form that is sent when it is complete. app/analyse/view.py makes their views.

import { html, nothing } from "lit-html";
import words from "../../../py/crownhead/text/en/analyse.json";
import { closeDialog, dialog } from "../../ui/dialog.js";
import { segments, select } from "../../ui/fields.js";
import { shareDialog } from "../../ui/share.js";

/** @typedef {import("../screen.js").Send} Send */
/** @typedef {import("../../ui/fields.js").Option} Option */
/** @typedef {import("../../ui/fields.js").Form} Form */
/**
 * @typedef {object} Note
 * @property {"note"} kind
 * @property {string} title
 * @property {Form["values"]} values
 * @property {number} longest
 * @property {Option[] | null} marks
 * @property {boolean} can_promote
 * @property {boolean} can_prune
 */
/** @typedef {{kind: "details", values: Form["values"], fields: Option[], results: Option[]}} Details */
/** @typedef {{kind: "opponent", values: Form["values"], opponents: Option[], sides: Option[]}} Opponent */
/** @typedef {Note | Details | Opponent | import("../../ui/share.js").Share} Dialog */

/** What has been entered in the open dialog. The engine redraws the screen under it, and must not reset it. */
let entered = /** @type {Form["values"] | null} */ (null);

/** @type {(form: Form, name: string) => (event: {target: HTMLInputElement}) => void} */
const typing = (form, name) => (event) => form.change(name, event.target.value);

/** @type {(view: Note, form: Form, act: (type: string) => (event: Event) => void) => unknown} */
const noteForm = ({ longest, marks, can_promote, can_prune }, form, act) =>
  html`
    <label class="field">${words.comment}
      <textarea class="text-field" name="comment" rows="4" maxlength=${longest} autofocus .value=${form.values.comment}
        @input=${typing(form, "comment")}></textarea>
    </label>
    ${marks ? segments(form, "mark", words.mark, marks) : nothing}
    <div class="buttons">
      ${can_promote ? html`<button type="button" class="button" @click=${act("promote")}>${words.promote}</button>` : nothing}
      ${can_prune ? html`<button type="button" class="button" @click=${act("prune")}>${words.prune}</button>` : nothing}
    </div>`;

/** @type {(view: Details, form: Form) => unknown} */
const detailsForm = ({ fields, results }, form) => [
  fields.map(
    ({ value, label }) => html`<label class="field">${label}
      <input class="text-field" name=${value} maxlength="255" .value=${form.values[String(value)]}
        @input=${typing(form, String(value))}>
    </label>`,
  ),
  select(form, "result", words.result, results),
];

/**
 * @param {Dialog} view
 * @param {Send} send
 */
export function analyseDialog(view, send) {
  if (view.kind === "share") return shareDialog(view, () => send("close"));
  entered ??= { ...view.values };
  const values = entered;
  /** @type {Form} */
  const form = { values, change: (name, value) => Object.assign(values, { [name]: value }) };
  /** @type {(label: string, run: (event: Event) => void) => unknown} */
  const confirm = (label, run) => html`<button type="button" class="button primary" @click=${run}>${label}</button>`;
  /** @type {(type: string, fields?: object) => (event: Event) => void} */
  const finish = (type, fields) => (event) => {
    send("close", { values });
    send(type, fields);
    closeDialog(event);
  };
  // Whichever way a dialog is closed, what was typed in it is kept.
  const onClose = () => send("close", { values });

  if (view.kind === "opponent") {
    const body = [
      select(form, "level", words.opponent, view.opponents),
      segments(form, "side", words.your_side, view.sides),
    ];
    return dialog({ title: words.play_title, body, actions: confirm(words.start, finish("play", values)), onClose });
  }
  const [title, body] =
    view.kind === "note" ? [view.title, noteForm(view, form, finish)] : [words.details, detailsForm(view, form)];
  return dialog({ title, body, actions: confirm(words.done, closeDialog), onClose });
}

/** Call when no dialog is open. */
export function forgetEntries() {
  entered = null;
}
