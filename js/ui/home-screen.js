// The sheet for Apple's Home Screen: in Safari, how to move there, and in the app, the ways in.

import { html, nothing } from "lit-html";
import { acceptFiles, takeFiles } from "../screens/games/uploads.js";
import { say } from "../text.js";
import { button } from "./buttons.js";
import { closeDialog, dialog } from "./dialog.js";
import { submitting } from "./fields.js";

/** Only Safari has it. A Mac has no Home Screen, but its Dock's apps are as apart. */
const { standalone } = /** @type {{standalone?: boolean}} */ (navigator);
/** @type {NonNullable<py.Messages["shell"]["hello"]["home_screen"]>} */
export const homeScreen = standalone ? "here" : standalone === false && navigator.maxTouchPoints ? "possible" : "no";
export const homeTitle = () => say(homeScreen === "here" ? "page.home.open" : "page.home.add");

/** Null while it is closed, and otherwise why the last link was refused. @type {string | null} */
let refusal = null;

/** @param {string | null} shown */
export function showHomeSheet(shown) {
  refusal = shown;
}

/** @param {Send<"shell">} tell */
const steps = (tell) =>
  html`<p>${say("page.home.why")}</p>
    <ol class="home-steps">
      <li>${say("page.home.back_up")} ${button(say("games.back_up"), () => tell("back_up"))}</li>
      <li>${say("page.home.share")}</li>
      <li>${say("page.home.restore")}</li>
    </ol>
    <p class="small-print">${say("page.home.links")}</p>`;

/** @type {(tell: Send<"shell">, games: Send<"games">) => unknown} */
function waysIn(tell, games) {
  /** @param {Typed & {currentTarget: unknown}} event */
  function restore(event) {
    location.hash = "#games"; // which reports how it went
    acceptFiles(games);
    takeFiles(event.target.files);
    closeDialog(event);
  }
  return html`<form class="explained" @submit=${submitting("link", (text) => tell("pasted_link", { text }))}>
      <label class="field">${say("page.home.paste")}
        <input class="text-field" name="link" required autocomplete="off" autocapitalize="off" spellcheck="false"
          enterkeyhint="go" aria-invalid=${Boolean(refusal)}>
      </label>
      ${refusal ? html`<p class="trouble" role="alert">${refusal}</p>` : nothing}
      <button class="button primary">${say("page.home.follow")}</button>
    </form>
    <div class="explained">
      <label class="button home-restore">${say("games.restore")}<input class="unseen" type="file" @change=${restore}></label>
      <small>${say("page.home.from_safari")} ${say("games.restore_about")}</small>
    </div>`;
}

/** @type {(tell: Send<"shell">, games: Send<"games">, redraw: () => void) => unknown} */
export function homeSheet(tell, games, redraw) {
  function close() {
    refusal = null;
    redraw();
  }
  if (refusal === null) return nothing;
  return dialog(homeTitle(), close, homeScreen === "here" ? waysIn(tell, games) : steps(tell));
}
