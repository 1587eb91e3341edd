// Form controls.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { pieceIcon } from "./buttons.js";

/** @typedef {<Name extends string>(form: Form<Name>, name: NoInfer<Name>, label: string, options: py.Option[]) => unknown} Choice */

/** @type {<Name extends string>(form: Form<Name>, name: NoInfer<Name>, value: string | number) => unknown} */
export const radio = ({ values, change }, name, value) =>
  html`<input type="radio" name=${name} value=${value} .checked=${live(values[name] === value)}
    @change=${() => change(name, value)}>`;

/** One with no options is left out. @type {Choice} */
export const segments = (form, name, legend, options) =>
  options.length
    ? html`<fieldset>
        <legend>${legend}</legend>
        <div class="segments">
          ${options.map(({ value, label, piece }) => html`<label>${radio(form, name, value)}${piece && pieceIcon(piece)}${label}</label>`)}
        </div>
      </fieldset>`
    : nothing;

/** @type {(look: "" | "chip-row") => Choice} */
const chipsIn = (look) => (form, name, legend, options) =>
  options.length
    ? html`<fieldset class=${look}>
        <legend class=${look && "unseen"}>${legend}</legend>
        <div class="chips">
          ${options.map(({ value, label }) => html`<label class="chip">${radio(form, name, value)}${label}</label>`)}
        </div>
      </fieldset>`
    : nothing;

/** For more options than segments have room for. They wrap, under their legend. */
export const chips = chipsIn("");
/** Chips in one line that scrolls, with no legend to be seen. */
export const chipRow = chipsIn("chip-row");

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
