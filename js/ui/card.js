// A screen's main board, the words under it, and the buttons that Python offers with them.

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import bulb from "lucide-static/icons/lightbulb.svg";
import cross from "lucide-static/icons/x.svg";
import { say } from "../text.js";
import { button, icon } from "./buttons.js";
import { prose } from "./prose.js";

const LOOKS = { plain: "button", primary: "button primary", link: "link", icon: "icon-button" };

/** @type {(view: py.BoardView, send: Send<"board">, drawn?: (shape: import("../board/shapes.js").ShapeEvent) => void) => unknown} */
export const mainBoard = (view, send, drawn) =>
  html`<draughts-board main .view=${view} ?drawable=${Boolean(drawn)} @shape=${drawn}
    @square=${(/** @type {import("../board/board.js").SquareEvent} */ { detail: { square, dropped } }) => send("click", { square, dropped })}>
  </draughts-board>`;

/**
 * A button keeps the keyboard's focus for as long as it sends the same message, and no longer.
 * @type {(buttons: py.Button[], send: AnySend, after?: (event: Event) => void) => unknown}
 */
export const offered = (buttons, send, after) =>
  repeat(
    buttons,
    ({ message, fields }) => message + JSON.stringify(fields),
    ({ label, look, message, fields }) => {
      const picture = label === say("play.hint") ? icon(bulb) : look === "icon" ? icon(cross) : nothing;
      /** @param {Event} event */
      function run(event) {
        send(message, fields);
        after?.(event);
      }
      return button([picture, look === "icon" ? nothing : label], run, {
        look: LOOKS[look],
        name: look === "icon" ? label : undefined,
      });
    },
  );

/** @param {string | null | undefined} lesson */
export const lessonLink = (lesson) =>
  lesson
    ? html`<a class="link" href=${lesson[0] === "#" ? lesson : `#learn/${lesson}`}>${say("review.lesson")}</a>`
    : nothing;

/** @type {(view: py.Card, send: AnySend) => unknown} */
export const card = ({ title, text, buttons, tone, lesson }, send) =>
  html`<div class="card ${tone}">
    <h3>${prose(title)}</h3>
    <div><p id="status" role="status">${prose(text)}</p> ${lessonLink(lesson)}</div>
    <div class="card-actions">${offered(buttons, send)}</div>
  </div>`;
