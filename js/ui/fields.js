// Form controls. Each shows the value that it is given, and reports a change without acting on it.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { pieceIcon } from "./icon.js";

/** @typedef {string | number | boolean} Value */
/** @typedef {{value: Value, label: string, piece?: string}} Option */
/** @typedef {{values: Record<string, Value>, change: (name: string, value: Value) => void}} Form */

/** @type {(form: Form, name: string, value: Value) => unknown} */
export const radio = ({ values, change }, name, value) =>
  html`<input type="radio" name=${name} value=${value} .checked=${live(values[name] === value)}
    @change=${() => change(name, value)}>`;

/** @type {(form: Form, name: string, legend: string, options: Option[]) => unknown} */
export const segments = (form, name, legend, options) =>
  html`<fieldset>
    <legend>${legend}</legend>
    <div class="segments">
      ${options.map(
        ({ value, label, piece }) =>
          html`<label>${radio(form, name, value)}${piece ? pieceIcon(piece) : nothing}${label}</label>`,
      )}
    </div>
  </fieldset>`;

/** @type {(form: Form, name: string, label: string, about: string) => unknown} */
export const toggle = ({ values, change }, name, label, about) =>
  html`<label class="toggle">
    <span><strong>${label}</strong><small>${about}</small></span>
    <input type="checkbox" name=${name} .checked=${live(values[name])}
      @change=${(/** @type {{target: HTMLInputElement}} */ { target }) => change(name, target.checked)}>
  </label>`;

/** @type {(form: Form, name: string, label: string, options: Option[]) => unknown} */
export const select = ({ values, change }, name, label, options) =>
  html`<label class="select">
    <span>${label}</span>
    <select name=${name}
      @change=${(/** @type {{target: HTMLSelectElement}} */ { target }) => change(name, options[target.selectedIndex].value)}>
      ${options.map(({ value, label }) => html`<option value=${value} .selected=${values[name] === value}>${label}</option>`)}
    </select>
  </label>`;
