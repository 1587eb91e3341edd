// Playing without sight or without a pointer: keys, typed moves, the position read out, and announcements.

import { html } from "lit-html";
import { say } from "../text.js";
import { button } from "./buttons.js";
import { submitting } from "./fields.js";
import { tabStop } from "./focus.js";

const REMEMBERED = 3;
const SHORTCUTS = /** @type {const} */ ([
  "arrows",
  "enter",
  "typing",
  "step",
  "switch",
  "ends",
  "delete",
  "escape",
  "undo",
  "help",
]);

/** The board that typing began on. @type {Element | null} */
let typedOn = null;

/** @param {string} text */
export function announce(text) {
  const log = /** @type {HTMLElement} */ (document.getElementById("announcements"));
  // A new element each time, so that the same words are spoken again.
  log.append(Object.assign(document.createElement("p"), { textContent: text }));
  while (log.children.length > REMEMBERED) log.firstElementChild?.remove();
}

/**
 * Act on a shortcut. Any letter or digit outside a field begins a typed move, which goes on in the move box.
 * @type {(event: KeyboardEvent, keys: Record<string, () => void>) => void}
 */
export function takeKey(event, keys) {
  const target = /** @type {Element} */ (event.target);
  const box = /** @type {HTMLInputElement | null} */ (document.getElementById("typed-move"));
  const key = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + event.key;
  const typing = target === box ? box.value && key !== "?" : target.closest?.("dialog, input, select, textarea");
  if (typing || event.altKey) return;
  if (Object.hasOwn(keys, key)) {
    event.preventDefault();
    keys[key]();
  } else if (/^[\p{L}\p{N}]$/u.test(key) && target !== box) {
    typedOn = document.querySelector("draughts-board[main]") ?? target.closest?.("draughts-board");
    if (typedOn) box?.focus({ preventScroll: true });
  }
}

/** They are out of sight until the keyboard reaches them. @param {Send<"board">} send */
export function aids(send) {
  const submit = submitting("move", (text, form) => {
    send("typed", { text });
    form.reset();
  });
  /** @param {KeyboardEvent} event */
  const leave = ({ key }) =>
    key === "Escape" && tabStop(document.querySelector("draughts-board[main]") ?? typedOn)?.focus();
  /** @param {FocusEvent} event */
  const showNumbers = ({ type }) => document.documentElement.toggleAttribute("data-typing", type === "focusin");
  return html`<form class="aids" aria-label=${say("aids.title")} @submit=${submit} @keydown=${leave}
    @focusin=${showNumbers} @focusout=${showNumbers}>
    <label>${say("aids.type_a_move")}
      <input id="typed-move" class="text-field" name="move" required autocomplete="off" autocapitalize="off" spellcheck="false">
    </label>
    ${button(say("aids.read_position"), () => send("read_position"))}
  </form>`;
}

export const shortcuts = () =>
  html`<details class="shortcuts">
    <summary>${say("aids.shortcuts")}</summary>
    <dl>${SHORTCUTS.map((name) => html`<dt><kbd>${say(`aids.shortcut.${name}.keys`)}</kbd></dt><dd>${say(`aids.shortcut.${name}.does`)}</dd>`)}</dl>
  </details>`;
