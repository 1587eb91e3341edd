// The bar at the top of every screen, and the settings that it opens.

import { html, nothing } from "lit-html";
import gear from "lucide-static/icons/settings.svg";
import soundOn from "lucide-static/icons/volume-2.svg";
import soundOff from "lucide-static/icons/volume-x.svg";
import coachWords from "../../py/crownhead/text/en/coach.json";
import words from "../../py/crownhead/text/en/page.json";
import { shortcuts } from "./aids.js";
import { dialog } from "./dialog.js";
import { segments, toggle } from "./fields.js";
import { iconButton, pieceIcon } from "./icon.js";

const THEMES = /** @type {const} */ (["auto", "light", "dark"]).map((value) => ({ value, label: words[value] }));
const SETS = /** @type {const} */ (["wood", "club", "slate", "contrast"]).map((value) => ({
  value,
  label: words[value],
}));
const COACHING = /** @type {const} */ (["auto", "on", "off"]).map((value) => ({ value, label: coachWords[value] }));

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

/**
 * @param {import("./fields.js").Form} form
 * @param {() => void} onClose
 */
function settingsDialog(form, onClose) {
  const offline = document.documentElement.dataset.offline === "ready";
  const body = html`
    ${segments(form, "theme", words.theme, THEMES)}
    ${segments(form, "set", words.set, SETS)}
    ${toggle(form, "sound", words.sound, words.sound_about)}
    ${toggle(form, "numbers", words.numbers, words.numbers_about)}
    <div class="explained">${segments(form, "coach", coachWords.setting, COACHING)}<small>${coachWords.setting_about}</small></div>
    ${shortcuts()}
    <p class="small-print">
      ${offline ? words.offline_ready : words.offline_waiting} <a href="notices.html">${words.licences}</a>
    </p>`;
  return dialog({ title: words.settings, body, onClose });
}

/**
 * @param {Record<string, {label?: string}>} screens
 * @param {string} current
 * @param {import("./fields.js").Form} settings
 * @param {() => void} redraw
 */
export function masthead(screens, current, settings, redraw) {
  const { sound } = settings.values;
  /** @param {boolean} open */
  const showSettings = (open) => () => {
    settingsOpen = open;
    redraw();
  };
  return html`
    <h1 class="brand">${pieceIcon("dark-king")}<span>Crownhead</span></h1>
    <nav aria-label=${words.screens}>
      ${Object.entries(screens)
        .filter(([, { label }]) => label)
        .map(
          ([name, { label }]) =>
            html`<a href="#${name}" aria-current=${name === current ? "page" : nothing}>${label}</a>`,
        )}
    </nav>
    <span class="mute">
      ${iconButton(sound ? soundOn : soundOff, sound ? words.mute : words.unmute, () => settings.change("sound", !sound))}
    </span>
    ${iconButton(gear, words.settings, showSettings(true))}
    ${settingsOpen ? settingsDialog(settings, showSettings(false)) : nothing}`;
}
