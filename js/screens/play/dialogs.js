// The play screen's dialogs. app/play/dialogs.py makes their views.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { say } from "../../text.js";
import { linkButton } from "../../ui/buttons.js";
import { offered } from "../../ui/card.js";
import { closeDialog, dialog, question } from "../../ui/dialog.js";
import { chips, radio, segments, toggles } from "../../ui/fields.js";
import { shareDialog } from "../../ui/share.js";
import { invitationDialog, nameField, phrasesDialog } from "./far.js";

/** @typedef {Form<keyof py.Settings>} Choices */

/** @type {py.Settings["opponent"][]} */
const OPPONENTS = ["computer", "friend", "far"];

/** @type {(form: Choices, level: py.Option) => unknown} */
const levelSlider = ({ values, change }, { value: top, label, about }) =>
  html`<div class="level">
    <label for="level">${say("setup.level")}</label>
    <strong>${label}</strong>
    <input id="level" name="level" type="range" min="1" max=${top} .value=${live(String(values.level))}
      aria-valuetext=${label}
      @input=${(/** @type {Typed} */ { target }) => change("level", target.valueAsNumber)}>
    <small>${about}</small>
  </div>`;

/** @type {(form: Choices, variant: py.VariantCard) => unknown} */
const variantCard = (form, { value, label, about, picture }) =>
  html`<label class="variant">
    ${radio(form, "variant", value)}
    <draughts-board still aria-hidden="true" .view=${picture}></draughts-board>
    <span><strong>${label}</strong><small>${about}</small></span>
  </label>`;

/** @type {(view: py.SetupView, form: Choices, send: Send<"play">) => unknown} */
function setupForm(view, form, send) {
  const [english, ...others] = view.variants;
  return html`
    ${segments(
      form,
      "opponent",
      say("setup.opponent"),
      OPPONENTS.map((value) => ({ value, label: say(`setup.opponents.${value}`) })),
    )}
    ${view.name ? nameField(form, view.name) : nothing}
    ${view.level ? levelSlider(form, view.level) : nothing}
    ${segments(form, "seconds", say("setup.thinking_time"), view.seconds)}
    ${segments(form, "side", view.side_legend, view.sides)}
    <fieldset>
      <legend>${say("setup.game")}</legend>
      ${variantCard(form, english)}
      <details ?open=${form.values.variant !== english.value}>
        <summary>${say("setup.other_games")}</summary>
        ${others.map((variant) => variantCard(form, variant))}
      </details>
    </fieldset>
    ${view.house_rules.length ? html`<fieldset><legend>${say("setup.house_rules")}</legend>${toggles(form, view.house_rules)}</fieldset>` : nothing}
    ${
      view.ballots.length
        ? html`<div class="explained">
            ${chips(form, "ballot", say("setup.ballot"), view.ballots)}
            <p>${linkButton(say("setup.browse_ballots"), () => send("ballots"))}</p>
          </div>`
        : nothing
    }
    ${chips(form, "clock", say("setup.clock"), view.clocks)}`;
}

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
  /** @type {Choices} */
  const form = { values: view.choices, change: (name, value) => send("choose", { name, value }) };
  const start = offered([view.start], send, closeDialog);
  if (view.kind === "setup") return dialog(say("setup.title"), onClose, setupForm(view, form, send), start);
  return dialog(view.title, onClose, html`<p>${view.text}</p>${nameField(form, view.name)}`, start);
}
