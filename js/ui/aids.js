// Playing without sight or without a pointer: typed moves, the position read out, and announcements.

import { html } from "lit-html";
import words from "../../py/crownhead/text/en/aids.json";
import { tabStop } from "./focus.js";

const REMEMBERED = 3;

/** The board that typing began on: the guide has many. @type {Element | null} */
let typedOn = null;

/** @param {string} text */
export function announce(text) {
  const log = /** @type {HTMLElement} */ (document.getElementById("announcements"));
  // A new element each time, so that the same words are spoken again.
  log.append(Object.assign(document.createElement("p"), { textContent: text }));
  while (log.children.length > REMEMBERED) log.firstElementChild?.remove();
}

/**
 * Typing on the board goes on in the move box.
 * @param {KeyboardEvent} event
 */
export function startTyping(event) {
  const board = event.target instanceof SVGElement && event.target.closest("draughts-board");
  if (!board || !/^[a-h1-9]$/.test(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
  typedOn = board;
  document.getElementById("typed-move")?.focus({ preventScroll: true });
}

/**
 * They are out of sight until the keyboard reaches them.
 * @param {(message: object) => void} send to the shell
 */
export function aids(send) {
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  function submit(event) {
    event.preventDefault();
    send({ type: "typed", text: new FormData(event.target).get("move") });
    event.target.reset();
  }
  /** @param {KeyboardEvent} event */
  function leave({ key }) {
    if (key === "Escape") tabStop(document.querySelector("draughts-board[main]") ?? typedOn)?.focus();
  }
  /** @param {FocusEvent} event */
  const showNumbers = ({ type }) => document.documentElement.toggleAttribute("data-typing", type === "focusin");
  return html`<form class="aids" aria-label=${words.title} @submit=${submit} @keydown=${leave}
    @focusin=${showNumbers} @focusout=${showNumbers}>
    <label>${words.type_a_move}
      <input id="typed-move" class="text-field" name="move" required autocomplete="off" autocapitalize="off" spellcheck="false">
    </label>
    <button type="button" class="button" @click=${() => send({ type: "read_position" })}>${words.read_position}</button>
  </form>`;
}

export const shortcuts = () =>
  html`<details class="shortcuts">
    <summary>${words.shortcuts}</summary>
    <dl>${Object.entries(words.keys).map(([keys, does]) => html`<dt><kbd>${keys}</kbd></dt><dd>${does}</dd>`)}</dl>
  </details>`;
