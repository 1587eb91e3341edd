// What keeps costing the player games, on the progress screen. app/diagnosis/panel.py makes its view.

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import steady from "lucide-static/icons/move-right.svg";
import rarer from "lucide-static/icons/trending-down.svg";
import commoner from "lucide-static/icons/trending-up.svg";
import { button, icon } from "../ui/buttons.js";
import { offered } from "../ui/card.js";
import { submitting } from "../ui/fields.js";

const TRENDS = { rarer, steady, commoner };

/** @type {Draw<"progress", py.ExampleView>} */
const example = ({ picture, label, ...place }, send) =>
  button(
    html`<draughts-board still aria-hidden="true" .view=${picture}></draughts-board>`,
    () => send("example", place),
    { look: "example", name: label },
  );

/** @type {Draw<"progress", py.WeaknessView>} */
const weakness = ({ title, tally, trend, trend_text, advice, examples, retry, links }, send) =>
  html`<li class="box weakness">
    <h4>${title}</h4>
    <p class="tally">${tally}${trend ? html`<span class=${trend}>${icon(TRENDS[trend])}${trend_text}</span>` : nothing}</p>
    <p>${advice}</p>
    <div class="examples">${examples.map((each) => example(each, send))}</div>
    <div class="buttons">
      ${offered([retry], send)}${links.map(({ value, label }) => html`<a class="button" href=${value}>${label}</a>`)}
    </div>
  </li>`;

/** @type {Draw<"progress", py.NameForm>} */
const nameForm = ({ label, name, longest, submit, suggestions }, send) =>
  html`<form class="box" @submit=${submitting("player", (typed) => send("imported_name", { name: typed }))}>
    <label class="field">${label}<input class="text-field" name="player" maxlength=${longest} value=${name} required></label>
    <button class="button primary">${submit}</button>
    <div class="buttons">${offered(suggestions, send)}</div>
  </form>`;

/** @type {Draw<"progress", py.DiagnosisView>} */
export const diagnosis = ({ title, status, working, weaknesses, form, buttons }, send) =>
  html`<section class="diagnosis" aria-busy=${working}>
    <h3>${title}</h3>
    <p role="status">${status}</p>
    ${
      weaknesses.length
        ? html`<ol>${repeat(
            weaknesses,
            ({ theme }) => theme,
            (each) => weakness(each, send),
          )}</ol>`
        : nothing
    }
    ${form ? nameForm(form, send) : nothing}
    <div class="sources">${offered(buttons, send)}</div>
  </section>`;
