// The navigation, and the settings that open from beside it.

import { html, nothing } from "lit-html";
import book from "lucide-static/icons/book-open.svg";
import crown from "lucide-static/icons/crown.svg";
import folder from "lucide-static/icons/folder-open.svg";
import lens from "lucide-static/icons/microscope.svg";
import puzzle from "lucide-static/icons/puzzle.svg";
import gear from "lucide-static/icons/settings.svg";
import soundOn from "lucide-static/icons/volume-2.svg";
import soundOff from "lucide-static/icons/volume-x.svg";
import { say } from "../text.js";
import { languageFailure } from "../translation.js";
import { shortcuts } from "./aids.js";
import { button, icon, iconButton, linkButton, pieceIcon } from "./buttons.js";
import { dialog } from "./dialog.js";
import { star } from "./faces.js";
import { segments, select, toggle } from "./fields.js";
import { homeScreen, homeTitle, showHomeSheet } from "./home-screen.js";

/** Each entry, its icon, and the other screens that count as part of it. @satisfies {[ScreenName, string, ...ScreenName[]][]} */
const NAVIGATION = [
  ["play", crown],
  ["learn", book],
  ["practise", puzzle, "puzzles", "exercise", "openings", "worksheet"],
  ["analyse", lens],
  ["games", folder, "review"],
];
/** @type {py.Settings["theme"][]} */
const THEMES = ["auto", "light", "dark"];
/** @type {py.Settings["set"][]} */
const SETS = ["wood", "club", "slate", "contrast"];
/** @type {py.Settings["coach"][]} */
const COACHING = ["auto", "on", "off"];

let settingsOpen = false;

/** @param {() => void} redraw */
export function openShortcuts(redraw) {
  settingsOpen = true;
  redraw();
  const list = /** @type {HTMLDetailsElement} */ (document.querySelector(".shortcuts"));
  list.open = true;
  queueMicrotask(() => {
    list.querySelector("summary")?.focus();
    list.scrollIntoView();
  });
}

/** @param {Form<keyof py.Settings>} form */
const languageField = (form) =>
  html`<div class="explained">
    ${select(form, "language", say("page.language"), [
      { value: "auto", label: say("page.language_auto") },
      ...Object.entries(LANGUAGES).map(([value, { name }]) => ({ value, label: name })),
    ])}
    ${languageFailure && html`<p class="trouble" role="alert">${languageFailure.text} ${linkButton(...languageFailure.action)}</p>`}
    <small>${say("page.language_about")}</small>
  </div>`;

/** @param {Form<keyof py.Settings>} form */
function settingsForm(form) {
  const themes = THEMES.map((value) => ({ value, label: say(`page.themes.${value}`) }));
  const sets = SETS.map((value) => ({ value, label: say(`page.sets.${value}`) }));
  const coaching = COACHING.map((value) => ({ value, label: say(`page.coaching.${value}`) }));
  const size = LARGE_TABLE_MEGABYTES[form.values.variant];
  const sixPiecesAbout = size ? say("page.six_pieces_about", { size }) : undefined;
  const sixPieces = size || form.values.six_pieces;
  return html`
    ${Object.keys(LANGUAGES).length > 1 ? languageField(form) : nothing}
    ${segments(form, "theme", say("page.theme"), themes)}
    ${segments(form, "set", say("page.set"), sets)}
    ${toggle(form, "sound", say("page.sound"), say("page.sound_about"))}
    ${toggle(form, "numbers", say("page.numbers"), say("page.numbers_about"))}
    ${form.values.numbers ? nothing : toggle(form, "analysis_numbers", say("page.analysis_numbers"))}
    <div class="explained">
      ${segments(form, "coach", say("page.coach"), coaching)}
      <small>${say("page.coach_about")}</small>
    </div>
    ${sixPieces ? toggle(form, "six_pieces", say("page.six_pieces"), sixPiecesAbout) : nothing}
    ${shortcuts()}
    <p class="small-print">
      ${say(document.documentElement.dataset.offline === "ready" ? "page.offline_ready" : "page.offline_waiting")}
      <a href="notices.html">${say("page.licences")}</a>
    </p>`;
}

/** @typedef {{stars: number, awaiting: number}} Counts  `awaiting`: the far games that wait for the player */

/** @type {(current: ScreenName, counts: Counts, settings: Form<keyof py.Settings>, redraw: () => void) => unknown} */
export function masthead(current, { stars, awaiting }, settings, redraw) {
  const { sound } = settings.values;
  /** @param {boolean} open */
  const showSettings = (open) => () => {
    settingsOpen = open;
    redraw();
  };
  function toHomeSheet() {
    showHomeSheet("");
    showSettings(false)();
  }
  const sheet = () => [homeScreen === "no" ? nothing : button(homeTitle(), toHomeSheet), settingsForm(settings)];
  return html`
    <h1 class="brand">${pieceIcon("dark-king")}<span>Crownhead</span></h1>
    <nav aria-label=${say("page.screens")}>
      ${NAVIGATION.map(([name, picture, ...others]) => {
        const count = name === "games" && awaiting;
        // The title is the link's description to a screen reader.
        return html`<a href="#${name}" aria-current=${[name, ...others].some((each) => each === current) ? "page" : nothing}
          title=${count ? say("page.awaiting", { games: count }) : nothing}>${icon(picture)}${say(`page.screen.${name}`)}${count ? html`<b class="awaiting-count" aria-hidden="true">${count}</b>` : nothing}</a>`;
      })}
    </nav>
    <a class="to-progress" href="#progress" aria-label=${say("progress.link", { count: stars })}
      aria-current=${current === "progress" ? "page" : nothing}><span>${say("page.screen.progress")}</span>${star(true)}<b>${stars}</b></a>
    <span class="mute">
      ${iconButton(sound ? soundOn : soundOff, say(sound ? "page.mute" : "page.unmute"), () => settings.change("sound", !sound))}
    </span>
    ${iconButton(gear, say("page.settings"), showSettings(true))}
    ${settingsOpen ? dialog(say("page.settings"), showSettings(false), sheet()) : nothing}`;
}
