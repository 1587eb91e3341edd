// The settings, with those that players change most at the top.

import { html, nothing } from "lit-html";
import { say } from "../text.js";
import { languageFailure } from "../translation.js";
import { shortcuts } from "./aids.js";
import { linkButton } from "./buttons.js";
import { segments, select, toggle } from "./fields.js";

/** @typedef {Form<keyof py.Settings>} Settings */

/** @type {py.Settings["theme"][]} */
const THEMES = ["auto", "light", "dark"];
/** @type {py.Settings["set"][]} */
const SETS = ["wood", "club", "slate", "contrast"];
/** @type {py.Settings["coach"][]} */
const COACHING = ["off", "auto", "on"];

/** @param {Settings} form */
const languageField = (form) =>
  html`<div class="explained">
    ${select(form, "language", say("page.language"), [
      { value: "auto", label: say("page.language_auto") },
      ...Object.entries(LANGUAGES).map(([value, { name }]) => ({ value, label: name })),
    ])}
    ${languageFailure && html`<p class="trouble" role="alert">${languageFailure.text} ${linkButton(...languageFailure.action)}</p>`}
  </div>`;

/** One choice, which is stored as two switches. @param {Settings} form */
function squareNames({ values, change }) {
  /** @type {Form<"numbers">} */
  const where = {
    values: { numbers: values.numbers ? "on" : values.analysis_numbers ? "analysis" : "off" },
    change(_, value) {
      change("numbers", value === "on");
      change("analysis_numbers", value !== "off");
    },
  };
  return segments(where, "numbers", say("page.numbers"), [
    { value: "off", label: say("page.coaching.off") },
    { value: "analysis", label: say("page.numbers_in_analysis") },
    { value: "on", label: say("page.coaching.on") },
  ]);
}

/** @type {(form: Settings, homeButton: unknown) => unknown} */
export function settingsForm(form, homeButton) {
  const themes = THEMES.map((value) => ({ value, label: say(`page.themes.${value}`) }));
  const sets = SETS.map((value) => ({ value, label: say(`page.sets.${value}`) }));
  const coaching = COACHING.map((value) => ({ value, label: say(`page.coaching.${value}`) }));
  const size = LARGE_TABLE_MEGABYTES[String(form.values.variant)];
  const sixPiecesAbout = size ? say("page.six_pieces_about", { size }) : undefined;
  const sixPieces = size || form.values.six_pieces;
  return html`
    ${toggle(form, "sound", say("page.sound"))}
    ${toggle(form, "reactions", say("page.reactions"))}
    ${segments(form, "set", say("page.set"), sets)}
    ${segments(form, "theme", say("page.theme"), themes)}
    <div class="explained">
      ${segments(form, "coach", say("page.coach"), coaching)}
      <small>${say("page.coach_about")}</small>
    </div>
    ${squareNames(form)}
    ${Object.keys(LANGUAGES).length > 1 ? languageField(form) : nothing}
    ${sixPieces ? toggle(form, "six_pieces", say("page.six_pieces"), sixPiecesAbout) : nothing}
    ${homeButton}
    ${shortcuts()}
    <p class="small-print">
      ${say(document.documentElement.dataset.offline === "ready" ? "page.offline_ready" : "page.offline_waiting")}
      ${document.documentElement.lang === "en" ? nothing : say("page.language_about")}
      <a href="notices.html">${say("page.licences")}</a>
    </p>`;
}
