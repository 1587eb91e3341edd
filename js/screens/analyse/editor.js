// The position editor's controls. app/analyse/editor.py makes their view.

import { html, nothing } from "lit-html";
import eraser from "lucide-static/icons/eraser.svg";
import words from "../../../py/crownhead/text/en/analyse.json";
import { radio, segments, select, toggle } from "../../ui/fields.js";
import { icon, pieceIcon } from "../../ui/icon.js";

/** @typedef {import("../../ui/fields.js").Option} Option */
/**
 * @typedef {object} Editor
 * @property {import("../../board/view.js").BoardView} board
 * @property {import("../../ui/fields.js").Form["values"]} values
 * @property {Option[]} tools
 * @property {Option[]} turns
 * @property {Option[]} variants
 * @property {(Option & {about: string})[]} house_rules
 * @property {{text: string, fault: boolean}} status
 */

/** @type {(view: Editor, send: import("../screen.js").Send) => unknown} */
export function editorPanel({ values, tools, turns, variants, house_rules, status }, send) {
  /** @type {import("../../ui/fields.js").Form} */
  const form = { values, change: (name, value) => send("choose", { name, value }) };
  /** @type {(label: string, run: () => void, enabled?: boolean, kind?: string) => unknown} */
  const button = (label, run, enabled = true, kind = "") =>
    html`<button type="button" class="button ${kind}" ?disabled=${!enabled} @click=${run}>${label}</button>`;
  /** @param {Option} option */
  const tool = ({ value, label }) =>
    html`<label title=${label}>
      ${radio(form, "tool", value)}${value === "erase" ? icon(eraser) : pieceIcon(String(value))}<span>${label}</span>
    </label>`;
  return html`<div class="editor">
    <h2>${words.editor}</h2>
    <div class="segments palette" role="radiogroup" aria-label=${words.piece}>${tools.map(tool)}</div>
    <div class="status-card ${status.fault ? "refused" : ""}"><p id="status" role="status">${status.text}</p></div>
    <div class="buttons">
      ${button(words.clear, () => form.change("fill", false))}
      ${button(words.reset, () => form.change("fill", true))}
      ${button(words.flip, () => send("flip"))}
    </div>
    ${segments(form, "turn", words.to_move, turns)}
    ${select(form, "variant", words.rules, variants)}
    ${
      house_rules.length
        ? html`<details>
            <summary>${words.house_rules}</summary>
            ${house_rules.map(({ value, label, about }) => toggle(form, String(value), label, about))}
          </details>`
        : nothing
    }
    <label class="field">${words.fen}
      <input class="text-field" name="fen" spellcheck="false" autocapitalize="off" .value=${values.fen}
        @change=${(/** @type {{target: HTMLInputElement}} */ { target }) => form.change("fen", target.value)}>
    </label>
    <div class="buttons finish">
      ${button(words.cancel, () => send("cancel"))}
      ${button(words.start, () => send("dialog", { name: "opponent" }), !status.fault)}
      ${button(words.screen, () => send("accept"), !status.fault, "primary")}
    </div>
  </div>`;
}
