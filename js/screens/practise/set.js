// One of the player's sets: how to practise it, its exercises, and sharing or printing some of them.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import printer from "lucide-static/icons/printer.svg";
import { say } from "../../text.js";
import { button, icon, linkButton } from "../../ui/buttons.js";
import { dialog } from "../../ui/dialog.js";
import { segments } from "../../ui/fields.js";
import { linkRow } from "../../ui/share.js";

/** @type {Draw<"practise", py.SetView>} */
function forClass({ first, last, count, links, worksheet }, send) {
  /** @type {(name: "first" | "last", label: string, value: number) => unknown} */
  const bound = (name, label, value) =>
    html`<label class="field">${label}
      <input class="text-field" type="number" name=${name} min="1" max=${count} .value=${live(String(value))}
        @keydown=${(/** @type {Event} */ event) => "key" in event && event.key === "Enter" && event.stopPropagation()}
        @change=${(/** @type {Typed} */ { target }) => send("span", { first, last, [name]: Math.round(target.valueAsNumber) || value })}>
    </label>`;
  return html`<details class="more">
    <summary>${say("practise.for_class")}</summary>
    <div>
      ${count > 1 ? html`<div class="span">${bound("first", say("practise.from"), first)}${bound("last", say("practise.to"), last)}</div>` : nothing}
      ${links.length ? links.map(linkRow) : html`<p>${say("practise.too_long")}</p>`}
      ${worksheet ? html`<a class="button" href=${worksheet}>${icon(printer)}${say("practise.worksheet")}</a>` : nothing}
    </div>
  </details>`;
}

/** @type {Draw<"practise", py.SetView>} */
export function setDialog(view, send) {
  /** @type {(tile: py.SetView["tiles"][number], index: number) => unknown} */
  function tile([title, right], index) {
    const look = right === null ? "new" : right ? "right" : "missed";
    const number = index + 1;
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
  return dialog(view.name, () => send("close"), body, start);
}
