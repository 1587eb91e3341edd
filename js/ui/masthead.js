// The bar at the top of every screen, and the settings that it opens.

import { html, nothing } from "lit-html";
import gear from "lucide-static/icons/settings.svg";
import soundOn from "lucide-static/icons/volume-2.svg";
import soundOff from "lucide-static/icons/volume-x.svg";
import { say } from "../text.js";
import { shortcuts } from "./aids.js";
import { iconButton, pieceIcon } from "./buttons.js";
import { dialog } from "./dialog.js";
import { segments, toggle } from "./fields.js";

const NAVIGATION = /** @type {const} */ (["play", "learn", "puzzles", "analyse", "games"]);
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
const settingsForm = (form) =>
  html`
    ${segments(
      form,
      "theme",
      say("page.theme"),
      THEMES.map((value) => ({ value, label: say(`page.themes.${value}`) })),
    )}
    ${segments(
      form,
      "set",
      say("page.set"),
      SETS.map((value) => ({ value, label: say(`page.sets.${value}`) })),
    )}
    ${toggle(form, "sound", say("page.sound"), say("page.sound_about"))}
    ${toggle(form, "numbers", say("page.numbers"), say("page.numbers_about"))}
    <div class="explained">
      ${segments(
        form,
        "coach",
        say("page.coach"),
        COACHING.map((value) => ({ value, label: say(`page.coaching.${value}`) })),
      )}
      <small>${say("page.coach_about")}</small>
    </div>
    ${
      SIX_PIECE_MEGABYTES
        ? toggle(
            form,
            "six_pieces",
            say("page.six_pieces"),
            say("page.six_pieces_about", { size: SIX_PIECE_MEGABYTES }),
          )
        : nothing
    }
    ${shortcuts()}
    <p class="small-print">
      ${say(document.documentElement.dataset.offline === "ready" ? "page.offline_ready" : "page.offline_waiting")}
      <a href="notices.html">${say("page.licences")}</a>
    </p>`;

/** @type {(current: ScreenName, settings: Form<keyof py.Settings>, redraw: () => void) => unknown} */
export function masthead(current, settings, redraw) {
  const { sound } = settings.values;
  /** @param {boolean} open */
  const showSettings = (open) => () => {
    settingsOpen = open;
    redraw();
  };
  return html`
    <h1 class="brand">${pieceIcon("dark-king")}<span>Crownhead</span></h1>
    <nav aria-label=${say("page.screens")}>
      ${NAVIGATION.map((name) => html`<a href="#${name}" aria-current=${name === current ? "page" : nothing}>${say(`page.screen.${name}`)}</a>`)}
    </nav>
    <span class="mute">
      ${iconButton(sound ? soundOn : soundOff, say(sound ? "page.mute" : "page.unmute"), () => settings.change("sound", !sound))}
    </span>
    ${iconButton(gear, say("page.settings"), showSettings(true))}
    ${settingsOpen ? dialog(say("page.settings"), showSettings(false), settingsForm(settings)) : nothing}`;
}
