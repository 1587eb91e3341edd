// New game: the opponent, the game, and the rest folded away. app/play/dialogs.py makes its view.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { live } from "lit-html/directives/live.js";
import { say } from "../../text.js";
import { linkButton, pieceIcon } from "../../ui/buttons.js";
import { face, stars } from "../../ui/faces.js";
import { chips, fold, radio, segments, toggles } from "../../ui/fields.js";

/** @typedef {Form<keyof py.Settings>} Choices */

/** @type {(choices: Choices, view: py.SetupView) => unknown} */
function ladder(choices, { ladder: rungs, pace, chosen: number }) {
  const form = { ...choices, values: { ...choices.values, level: number } };
  const chosen = rungs.find(({ level }) => level === number) ?? pace;
  return html`<fieldset>
    <legend class="unseen">${say("setup.level")}</legend>
    <div class="rungs">
      ${rungs.map(
        ({ level, name, short_name, stars: won }) =>
          html`<label>
            ${radio(form, "level", level)}${face(level, level === chosen.level ? "smiling" : "")}
            <b aria-hidden="true">${level}</b><span aria-hidden="true">${short_name}</span>
            <span class="unseen">${say("setup.rung", { name, number: level })}</span>${stars(won)}
          </label>`,
      )}
      <label class="pace">
        ${radio(form, "level", pace.level)}${face(pace.level, chosen === pace ? "smiling" : "")}
        <span>${pace.short_name} <small>${say("progress.keeps_pace")}</small></span>
      </label>
    </div>
  </fieldset>
  <p class="chosen-rung" aria-live="polite"><strong>${chosen.name}</strong> ${chosen.about}</p>`;
}

/** A value is only an attribute, so that a late view cannot undo typing. @type {(form: Form<any>, view: py.NameFields) => unknown} */
export const nameFields = ({ values, change }, { fields, longest, notice }) =>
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

/** The chosen game is what is seen, and the system's own list lies over it. @type {(form: Choices, view: py.SetupView) => unknown} */
const gameCard = ({ values, change }, { game: { label, about, picture }, variants }) =>
  html`<div class="variant">
    <draughts-board still aria-hidden="true" .view=${picture}></draughts-board>
    <span><strong aria-hidden="true">${label}</strong><small id="about-game">${about}</small></span>
    <select name="variant" aria-label=${say("setup.game")} aria-describedby="about-game"
      @change=${(/** @type {Typed} */ { target }) => change("variant", target.value)}>
      ${variants.map((each) => html`<option value=${each.value} .selected=${live(each.value === values.variant)}>${each.label}</option>`)}
    </select>
  </div>`;

/** @type {(view: py.SetupView, form: Choices, send: Send<"play">) => unknown} */
const options = (view, form, send) =>
  html`${segments(form, "side", view.side_legend, view.sides)}
    ${chips(form, "clock", say("setup.clock"), view.clocks)}
    ${segments(form, "seconds", say("setup.thinking_time"), view.seconds)}
    ${
      view.ballots.length
        ? html`<div class="explained">
            ${chips(form, "ballot", say("setup.ballot"), view.ballots)}
            <p>${linkButton(say("setup.browse_ballots"), () => send("ballots"))}</p>
          </div>`
        : nothing
    }`;

/** @type {(view: py.SetupView, form: Choices, send: Send<"play">) => unknown} */
export const setupForm = (view, form, send) =>
  html`<div class="new-game">
    ${segments(form, "opponent", say("setup.opponent"), view.opponents)}
    ${view.name ? keyed(form.values.opponent, nameFields(form, view.name)) : nothing}
    ${view.ladder.length ? ladder(form, view) : nothing}
    ${gameCard(form, view)}
    <div class="folds">
      ${view.house_rules.length ? fold(say("setup.house_rules"), view.house_rules_chosen, toggles(form, view.house_rules)) : nothing}
      ${fold(say("setup.more"), view.options_chosen, options(view, form, send))}
    </div>
  </div>`;
