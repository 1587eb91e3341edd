// The play screen's dialogs. app/play/dialogs.py makes their views.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { say } from "../../text.js";
import { linkButton, pieceIcon } from "../../ui/buttons.js";
import { offered } from "../../ui/card.js";
import { closeDialog, dialog, question } from "../../ui/dialog.js";
import { face, stars } from "../../ui/faces.js";
import { chips, radio, segments, toggles } from "../../ui/fields.js";
import { shareDialog } from "../../ui/share.js";
import { invitationDialog, phrasesDialog } from "./far.js";

/** @typedef {Form<keyof py.Settings>} Choices */

/** @type {py.Settings["opponent"][]} */
const OPPONENTS = ["computer", "friend", "far"];

/** @type {(form: Choices, rungs: py.Rung[]) => unknown} */
function ladder(form, rungs) {
  const chosen = rungs[Number(form.values.level) - 1];
  return html`<fieldset>
    <legend>${say("setup.level")}</legend>
    <div class="rungs">
      ${rungs.map(
        ({ level, name, short_name, stars: won }) =>
          html`<label>
            ${radio(form, "level", level)}${face(level, level === chosen.level ? "smiling" : "")}
            <b aria-hidden="true">${level}</b><span aria-hidden="true">${short_name}</span>
            <span class="unseen">${say("setup.rung", { name, number: level })}</span>${stars(won)}
          </label>`,
      )}
    </div>
    <p class="chosen-rung" aria-live="polite"><strong>${chosen.name}</strong> ${chosen.about}</p>
  </fieldset>`;
}

/** A value is only an attribute, so that a late view cannot undo typing. @type {(form: Form<any>, view: py.NameFields) => unknown} */
const nameFields = ({ values, change }, { fields, longest, notice }) =>
  html`<div class="friends">
    ${fields.map(
      ({ value: name, label, piece }) =>
        html`<label class="field"><span>${piece && pieceIcon(piece)}${label}</span>
          <input class="text-field" name=${name} value=${values[name]} maxlength=${longest} autocomplete=${piece ? "off" : "nickname"}
            @input=${(/** @type {Typed} */ { target }) => change(name, target.value.slice(0, longest))}>
        </label>`,
    )}
    <small>${notice}</small>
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
  const [usual, ...others] = view.variants;
  const opponents = OPPONENTS.map((value) => ({ value, label: say(`setup.opponents.${value}`) }));
  return html`
    ${segments(form, "opponent", say("setup.opponent"), opponents)}
    ${view.name ? keyed(form.values.opponent, nameFields(form, view.name)) : nothing}
    ${view.ladder.length ? ladder(form, view.ladder) : nothing}
    ${segments(form, "seconds", say("setup.thinking_time"), view.seconds)}
    ${segments(form, "side", view.side_legend, view.sides)}
    <fieldset>
      <legend>${say("setup.game")}</legend>
      ${variantCard(form, usual)}
      <details ?open=${form.values.variant !== usual.value}>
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
  const buttons = offered(view.kind === "setup" ? [view.start] : view.buttons, send, closeDialog);
  if (view.kind === "setup") return dialog(say("setup.title"), onClose, setupForm(view, form, send), buttons);
  return dialog(view.title, onClose, html`<p>${view.text}</p>${nameFields(form, view.name)}`, buttons);
}
