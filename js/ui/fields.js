// Form controls.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { pieceIcon } from "./buttons.js";

/** @typedef {<Name extends string>(form: Form<Name>, name: NoInfer<Name>, label: string, options: py.Option[]) => unknown} Choice */

/** @type {<Name extends string>(form: Form<Name>, name: NoInfer<Name>, value: string | number) => unknown} */
export const radio = ({ values, change }, name, value) =>
  html`<input type="radio" name=${name} value=${value} .checked=${live(values[name] === value)}
    @change=${() => change(name, value)}>`;

/** One with no options is left out. @type {(look: "segments" | "chips", inRow?: boolean) => Choice} */
const radios = (look, inRow) => (form, name, legend, options) =>
  options.length
    ? html`<fieldset class=${inRow ? "chip-row" : nothing}>
        <legend class=${inRow ? "unseen" : nothing}>${legend}</legend>
        <div class=${look}>
          ${options.map(({ value, label, piece }) => html`<label class=${look === "chips" ? "chip" : nothing}>${radio(form, name, value)}${piece && pieceIcon(piece)}${label}</label>`)}
        </div>
      </fieldset>`
    : nothing;

export const segments = radios("segments");
/** For more options than segments have room for. They wrap, under their legend. */
export const chips = radios("chips");
/** Chips in one line that scrolls, with no legend to be seen. */
export const chipRow = radios("chips", true);

/** For a list that is too long for chips. @type {Choice} */
export const select = ({ values, change }, name, label, options) =>
  options.length
    ? html`<label class="select">
        <span>${label}</span>
        <select name=${name} @change=${(/** @type {{target: HTMLSelectElement}} */ { target }) => change(name, options[target.selectedIndex].value)}>
          ${options.map(({ value, label }) => html`<option value=${value} .selected=${values[name] === value}>${label}</option>`)}
        </select>
      </label>`
    : nothing;

/** @type {<Name extends string>(form: Form<Name>, name: NoInfer<Name>, label: string, about?: string) => unknown} */
export const toggle = ({ values, change }, name, label, about) =>
  html`<label class="toggle">
    <span><strong>${label}</strong><small>${about}</small></span>
    <input type="checkbox" name=${name} .checked=${live(Boolean(values[name]))}
      @change=${(/** @type {Typed} */ { target }) => change(name, target.checked)}>
  </label>`;

/** @type {<Name extends string>(form: Form<Name>, name: NoInfer<Name>, label: string, options?: {digits?: boolean, code?: boolean, longest?: number}) => unknown} */
export const textField = ({ values, change }, name, label, { digits, code, longest } = {}) =>
  html`<label class="field">${label}
    <input class="text-field" name=${name} inputmode=${digits ? "numeric" : nothing} maxlength=${longest ?? nothing}
      spellcheck=${code ? "false" : nothing} autocapitalize=${code ? "off" : nothing} .value=${live(String(values[name]))}
      @input=${(/** @type {Typed} */ { target }) => change(name, target.value)}>
  </label>`;

/** Switches that Python has named. @type {(form: Form<any>, options: py.Option[]) => unknown} */
export const toggles = (form, options) => options.map(({ value, label, about }) => toggle(form, value, label, about));

/** Fields that most players leave alone, under a line that says what is `chosen`. @type {(title: string, chosen: string, fields: unknown) => unknown} */
export const fold = (title, chosen, fields) =>
  html`<details class="folded" @toggle=${(/** @type {{target: HTMLDetailsElement}} */ { target }) => target.open && target.scrollIntoView({ block: "nearest" })}>
    <summary>${title} <span>${chosen}</span></summary>
    <div>${fields}</div>
  </details>`;

/** A form's handler, which passes on the text of one field. @type {(name: string, take: (text: string, form: HTMLFormElement) => void) => unknown} */
export const submitting = (name, take) => (/** @type {SubmitEvent & {target: HTMLFormElement}} */ event) => {
  event.preventDefault();
  take(String(new FormData(event.target).get(name)), event.target);
};
