// The navigation, and the settings that open from beside it.

import { html, nothing } from "lit-html";
import book from "lucide-static/icons/book-open.svg";
import crown from "lucide-static/icons/crown.svg";
import folder from "lucide-static/icons/folder-open.svg";
import lens from "lucide-static/icons/microscope.svg";
import puzzle from "lucide-static/icons/puzzle.svg";
import gear from "lucide-static/icons/settings.svg";
import { addPlayerLink, playersField, settingsButton } from "../players.js";
import { say } from "../text.js";
import { button, icon, pieceIcon } from "./buttons.js";
import { dialog } from "./dialog.js";
import { star } from "./faces.js";
import { homeScreen, homeTitle, showHomeSheet } from "./home-screen.js";
import { settingsForm } from "./settings.js";

/** Each entry, its icon, and the other screens that count as part of it. @satisfies {[ScreenName, string, ...ScreenName[]][]} */
const NAVIGATION = [
  ["play", crown],
  ["learn", book, "course"],
  ["practise", puzzle, "puzzles", "exercise", "openings", "worksheet"],
  ["analyse", lens],
  ["games", folder, "review"],
];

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

/** @typedef {{stars: number, awaiting: number}} Counts  `awaiting`: the far games that wait for the player */

/** @type {(current: ScreenName, counts: Counts, settings: Form<keyof py.Settings>, redraw: () => void) => unknown} */
export function masthead(current, { stars, awaiting }, settings, redraw) {
  /** @param {boolean} open */
  const showSettings = (open) => () => {
    settingsOpen = open;
    redraw();
  };
  function toHomeSheet() {
    showHomeSheet("");
    showSettings(false)();
  }
  const sheet = () => settingsForm(settings, homeScreen === "no" ? nothing : button(homeTitle(), toHomeSheet));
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
    ${settingsButton(gear, showSettings(true))}
    ${settingsOpen ? dialog(say("page.settings"), showSettings(false), [playersField(showSettings(false)), sheet(), addPlayerLink(showSettings(false))]) : nothing}`;
}
