// One of the player's sets: how to practise it, its exercises, and sharing or printing some of them.

import { html, nothing } from "lit-html";
import { say } from "../../text.js";
import { button, linkButton } from "../../ui/buttons.js";
import { dialog } from "../../ui/dialog.js";
import { segments, textField } from "../../ui/fields.js";
import { linkRow } from "../../ui/share.js";
import { printButtons } from "./homework.js";

/** @type {Draw<"practise", py.SetView>} */
function forClass({ first, last, count, links: [link, embed], fault }, send) {
  /** @type {Form<"first" | "last">} */
  const form = { values: { first, last }, change: (name, text) => send("span", { name, text: String(text) }) };
  /** Enter here is not Start. @param {KeyboardEvent} event */
  const keepEnter = (event) => event.key === "Enter" && event.stopPropagation();
  const span = html`<div class="span" @keydown=${keepEnter}>
    ${textField(form, "first", say("practise.from"), { digits: true })}${textField(form, "last", say("practise.to"), { digits: true })}
  </div>`;
  return html`<details class="more">
    <summary>${say("practise.for_class")}</summary>
    <div>
      ${count > 1 ? span : nothing}
      ${linkRow(fault ? { ...link, about: html`<span class="span-fault" role="alert">${fault}</span>` } : link)}${linkRow(embed)}
      <div class="span">${printButtons(send, Boolean(fault))}</div>
    </div>
  </details>`;
}

/** @type {Draw<"practise", py.SetView>} */
export function setDialog(view, send) {
  /** @type {(tile: py.SetView["tiles"][number], index: number) => unknown} */
  function tile([title, right], index) {
    const look = right === null ? "new" : right ? "right" : "missed";
    const number = view.first_number + index;
    const name = say(`practise.tile_${look}`, { number, title });
    return button(number, () => send("start", { index }), { look, name });
  }
  const body = html`
    ${segments({ values: { mode: view.mode }, change: (_, mode) => send("mode", { mode: String(mode) }) }, "mode", say("practise.mode"), view.modes)}
    <p>${view.result}</p>
    ${view.count > 1 ? html`<div class="set-tiles">${view.tiles.map(tile)}</div>` : nothing}
    ${forClass(view, send)}
    ${view.removable ? html`<p>${linkButton(say("practise.remove"), () => send("remove"))}</p>` : nothing}`;
  const start = button(say("practise.start"), () => send("start"), { look: "button primary" });
  const afresh = view.begun ? button(say("practise.afresh"), () => send("start", { afresh: true })) : nothing;
  return dialog(view.name, () => send("close"), body, [afresh, start]);
}
