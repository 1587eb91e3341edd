// The players who share the device: whose tab this is, and their sheet. app/players/sheet.py makes its view.

import { html, nothing } from "lit-html";
import pencil from "lucide-static/icons/pencil.svg";
import bin from "lucide-static/icons/trash-2.svg";
import { answer, newsOf, ROSTER, stateOf } from "./store.js";
import { arrival, keepPlayer, keptName, player } from "./tab.js";
import { say } from "./text.js";
import { button, icon, iconButton, linkButton } from "./ui/buttons.js";
import { offered } from "./ui/card.js";
import { dialog, question } from "./ui/dialog.js";
import { notify } from "./ui/notices.js";

/** @type {py.PlayersView} */
let view = { current: player, names: keptName ? [[player, keptName]] : [], dialog: null };
/** @type {Send<"players">} */
let send;
let greeted = false;
let leaving = false;

/** Empty for someone who plays alone. */
const playerName = (key = player) => view.names.find(([each]) => each === key)?.[1] ?? "";

function stay() {
  if (!leaving) keepPlayer(player, playerName(), { latest: document.hasFocus() && Boolean(playerName() || keptName) });
}

/** @param {py.PlayersView} shown */
export function showPlayers(shown) {
  view = shown;
  stay();
}

/** What Python is told at its start. */
export async function playersGreeting() {
  const [{ state, failure }, again] = [await stateOf(ROSTER), greeted];
  greeted = true;
  if (!failure && Object.keys(state).length < 2) showPlayers({ ...view, names: [] });
  return { player, roster: failure ? null : state, arrival: again ? "reload" : arrival };
}

/** @type {(to: Send<"players">, tell: Send<"shell">) => void} */
export function followPlayers(to, tell) {
  send = to;
  stay();
  newsOf(ROSTER).onmessage = ({ data }) => tell("roster", { keys: data });
  /** A tab that was asleep may have missed the news. */
  async function catchUp() {
    if (document.hidden) return;
    stay();
    if (playerName() || Object.keys((await stateOf(ROSTER)).state).length) tell("roster", { keys: [] });
  }
  addEventListener("focus", catchUp);
  document.addEventListener("visibilitychange", catchUp);
}

/** @type {(order: py.Switch, stopPython: () => void) => Promise<void>} */
export async function switchPlayer({ to, address, erase }, stopPython) {
  leaving = keepPlayer(to, playerName(to), { switched: address !== null, latest: true });
  if (!leaving) return notify({ text: say("page.players.cannot_switch"), stays: true });
  stopPython();
  await answer({ erase }); // which also waits for the writes before it
  if (address !== null) history.replaceState(null, "", address);
  location.reload();
}

/** A player's first letter, in a colour of their own. @type {(key: string, name: string) => unknown} */
function initial(key, name) {
  const hue = [...key].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  return html`<span class="initial" aria-hidden="true" .style=${`--hue: ${hue}`}>${[...name][0]}</span>`;
}

/** It shows who is playing, and so costs no control of its own. @type {(gear: string, open: () => void) => unknown} */
export function settingsButton(gear, open) {
  const name = playerName();
  return button([name ? initial(player, name) : nothing, icon(gear)], open, {
    look: name ? "icon-button own-settings" : "icon-button",
    name: name ? say("page.players.settings", { name }) : say("page.settings"),
  });
}

/** @type {(key: string, name: string, before?: () => void) => unknown} */
function switchButton(key, name, before) {
  function run() {
    before?.();
    send("switch", { key });
  }
  return html`<button type="button" class="button person" aria-current=${key === player ? "true" : nothing} @click=${run}>
    ${initial(key, name)}<bdi>${name}</bdi></button>`;
}

/** For the top of Settings. @param {() => void} closeSettings */
export function playersField(closeSettings) {
  function manage() {
    closeSettings();
    send("list");
  }
  return playerName()
    ? html`<fieldset class="people">
        <legend>${say("page.players.playing")}</legend>
        <div>${view.names.map(([key, name]) => switchButton(key, name, closeSettings))}</div>
        ${linkButton(say("page.players.manage"), manage)}
      </fieldset>`
    : nothing;
}

/** All that someone who plays alone sees of it. @param {() => void} closeSettings */
export function addPlayerLink(closeSettings) {
  function add() {
    closeSettings();
    send("add");
  }
  return playerName() ? nothing : html`<p class="small-print">${linkButton(say("page.players.add"), add)}</p>`;
}

/** @param {string} fault */
const trouble = (fault) => (fault ? html`<p class="trouble" role="alert">${fault}</p>` : nothing);

/** @type {(shown: py.PlayersList, close: () => void) => unknown} */
function list({ fault }, close) {
  const rows = view.names.map(
    ([key, name]) =>
      html`<li>
        ${switchButton(key, name)}
        ${iconButton(pencil, say("page.players.rename", { name }), () => send("rename", { key }))}
        ${iconButton(bin, say("page.players.remove", { name }), () => send("remove", { key }))}
      </li>`,
  );
  const add = button(say("page.players.add"), () => send("add"));
  return dialog(say("page.players.playing"), close, [trouble(fault), html`<ul class="people-list">${rows}</ul>`], add);
}

/** @type {(shown: py.Naming, close: () => void) => unknown} */
function naming({ title, text, fields, longest, submit, fault }, close) {
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  function named(event) {
    event.preventDefault();
    send("named", { names: new FormData(event.target).getAll("name").map(String) });
  }
  const inputs = fields.map(
    ([label, name], index) =>
      html`<label class="field">${label}
        <input class="text-field" name="name" value=${name} maxlength=${longest} required ?autofocus=${!index}
          autocomplete="off" autocapitalize="words" spellcheck="false">
      </label>`,
  );
  const form = html`<form id="naming" class="naming" @submit=${named}>${text && html`<p>${text}</p>`}${inputs}${trouble(fault)}</form>`;
  return dialog(title, close, form, html`<button class="button primary" form="naming">${submit}</button>`);
}

export function playersSheet() {
  const shown = view.dialog;
  if (!shown) return nothing;
  const close = () => send("close", { kind: shown.kind });
  if (shown.kind === "list") return list(shown, close);
  if (shown.kind === "naming") return naming(shown, close);
  if (shown.kind === "question") return question(shown, send, close);
  const { title, text, answers } = shown;
  return dialog(title, close, html`${text && html`<p>${text}</p>`}<div class="naming">${offered(answers, send)}</div>`);
}
