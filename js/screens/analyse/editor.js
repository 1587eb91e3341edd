// The position editor's controls. app/analyse/editor.py makes their view.

import { html, nothing } from "lit-html";
import eraser from "lucide-static/icons/eraser.svg";
import { say } from "../../text.js";
import { button, icon, pieceIcon } from "../../ui/buttons.js";
import { radio, segments, select, textField, toggles } from "../../ui/fields.js";

/** @type {Draw<"analyse", py.EditorView>} */
export function editorPanel({ values, tools, turns, variants, house_rules, status, fault }, send) {
  /** @type {Form} */
  const form = {
    values,
    change: (name, value) => send("choose", { name, value: typeof value === "boolean" ? value : String(value) }),
  };
  /** @param {py.Option} option */
  const tool = ({ value, label }) =>
    html`<label title=${label}>
      ${radio(form, "tool", value)}${value === "erase" ? icon(eraser) : pieceIcon(String(value))}<span>${label}</span>
    </label>`;
  return html`<div class="editor">
    <h2>${say("analyse.editor")}</h2>
    <div data-notices></div>
    <div class="segments palette" role="radiogroup" aria-label=${say("analyse.piece")}>${tools.map(tool)}</div>
    <div class="status-card ${fault ? "refused" : ""}"><p id="status" role="status">${status}</p></div>
    <div class="buttons">
      ${button(say("analyse.clear"), () => form.change("fill", false))}
      ${button(say("analyse.reset"), () => form.change("fill", true))}
      ${button(say("analyse.flip"), () => send("flip"))}
    </div>
    ${segments(form, "turn", say("analyse.to_move"), turns)}
    ${select(form, "variant", say("analyse.rules"), variants)}
    ${house_rules.length ? html`<details><summary>${say("analyse.house_rules")}</summary>${toggles(form, house_rules)}</details>` : nothing}
    ${textField(form, "fen", say("analyse.fen"), { code: true })}
    <div class="buttons finish">
      ${button(say("analyse.cancel"), () => send("cancel"))}
      ${button(say("analyse.start"), () => send("form", { kind: "opponent" }), { dimmed: fault })}
      ${button(say("analyse.accept"), () => send("accept"), { dimmed: fault, look: "button primary" })}
    </div>
  </div>`;
}
