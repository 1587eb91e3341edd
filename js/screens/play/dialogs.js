// The play screen's dialogs. app/play/dialogs.py makes their views.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import words from "../../../py/crownhead/text/en/setup.json";
import { closeDialog, dialog } from "../../ui/dialog.js";
import { radio, segments, select, toggle } from "../../ui/fields.js";
import { shareDialog } from "../../ui/share.js";

/** @typedef {import("../../ui/fields.js").Option} Option */
/** @typedef {import("../../ui/fields.js").Form} Form */
/** @typedef {import("../screen.js").Send} Send */
/** @typedef {Option & {differences: string, picture: import("../../board/view.js").BoardView}} Variant */
/**
 * @typedef {object} Setup
 * @property {"setup"} kind
 * @property {Form["values"]} choices
 * @property {{top: number, label: string, about: string} | null} level
 * @property {Option[] | null} seconds
 * @property {Option[] | null} sides
 * @property {string} side_legend
 * @property {Variant[]} variants
 * @property {(Option & {about: string})[] | null} house_rules
 * @property {Option[] | null} ballots
 * @property {Option[]} clocks
 */
/** @typedef {{kind: "rules", title: string, sections: {title: string, text: string}[]}} RulesCard */
/** @typedef {{kind: "question", title: string, text: string, yes: string, no: string}} Question */
/** @typedef {Setup | RulesCard | Question | import("../../ui/share.js").Share} Dialog */

const OPPONENTS = /** @type {const} */ (["computer", "friend"]).map((value) => ({ value, label: words[value] }));

/** @type {(label: string, type: string, send: Send) => unknown} */
function confirmButton(label, type, send) {
  /** @param {Event} event */
  function confirm(event) {
    send(type);
    closeDialog(event);
  }
  return html`<button type="button" class="button primary" @click=${confirm}>${label}</button>`;
}

/** @type {(form: Form, level: NonNullable<Setup["level"]>) => unknown} */
const levelSlider = ({ values, change }, { top, label, about }) =>
  html`<div class="level">
    <label for="level">${words.level}</label>
    <strong>${label}</strong>
    <input id="level" name="level" type="range" min="1" max=${top} .value=${live(String(values.level))}
      aria-valuetext=${label}
      @input=${(/** @type {{target: HTMLInputElement}} */ { target }) => change("level", target.valueAsNumber)}>
    <small>${about}</small>
  </div>`;

/** @type {(form: Form, variant: Variant) => unknown} */
const variantCard = (form, { value, label, differences, picture }) =>
  html`<label class="variant">
    ${radio(form, "variant", value)}
    <draughts-board still aria-hidden="true" .view=${picture}></draughts-board>
    <span><strong>${label}</strong><small>${differences}</small></span>
  </label>`;

/** @type {(view: Setup, form: Form) => unknown} */
function setupForm(view, form) {
  const [english, ...others] = view.variants;
  return html`
    ${segments(form, "opponent", words.opponent, OPPONENTS)}
    ${view.level ? levelSlider(form, view.level) : nothing}
    ${view.seconds ? select(form, "seconds", words.thinking_time, view.seconds) : nothing}
    ${view.sides ? segments(form, "side", view.side_legend, [...view.sides, { value: "random", label: words.random }]) : nothing}
    <fieldset>
      <legend>${words.game}</legend>
      ${variantCard(form, english)}
      <details ?open=${form.values.variant !== english.value}>
        <summary>${words.other_games}</summary>
        ${others.map((variant) => variantCard(form, variant))}
      </details>
    </fieldset>
    ${
      view.house_rules
        ? html`<fieldset>
            <legend>${words.house_rules}</legend>
            ${view.house_rules.map(({ value, label, about }) => toggle(form, String(value), label, about))}
          </fieldset>`
        : nothing
    }
    ${view.ballots ? select(form, "ballot", words.ballot, view.ballots) : nothing}
    ${select(form, "clock", words.clock, view.clocks)}`;
}

/**
 * @param {Dialog} view
 * @param {Send} send
 */
export function playDialog(view, send) {
  const onClose = () => send("close");
  if (view.kind === "share") return shareDialog(view, onClose);
  if (view.kind === "setup") {
    const body = setupForm(view, { values: view.choices, change: (name, value) => send("choose", { name, value }) });
    return dialog({ title: words.title, body, actions: confirmButton(words.start, "start", send), onClose });
  }
  if (view.kind === "rules") {
    const sections = view.sections.map(({ title, text }) => html`<dt>${title}</dt><dd>${text}</dd>`);
    return dialog({ title: view.title, body: html`<dl class="rules-card" tabindex="0">${sections}</dl>`, onClose });
  }
  const actions = html`
    <button type="button" class="button" autofocus @click=${closeDialog}>${view.no}</button>
    ${confirmButton(view.yes, "confirm", send)}`;
  return dialog({ title: view.title, body: html`<p>${view.text}</p>`, actions, onClose });
}
