// The share dialog, on any screen. app/share.py makes its view.

import { html, nothing } from "lit-html";
import words from "../../py/crownhead/text/en/share.json";
import { pngOf, saveFile, svgAddress } from "../files.js";
import { fill } from "../text.js";
import { dialog } from "./dialog.js";

/** @typedef {{name: string, label: string, about: string, address: string}} Link */
/** @typedef {{kind: "share", links: Link[], fen: string, pdn: string, svg: string, stem: string}} Share */

const COPIED_MS = 2000;

/** @param {{target: HTMLInputElement}} event */
const selectAll = ({ target }) => target.select();

/** @type {(label: string, name: string, run: (event: Event) => void) => unknown} */
const button = (label, name, run) =>
  html`<button type="button" class="button" aria-label=${name} @click=${run}>${label}</button>`;

/** @type {(label: string, text: string) => unknown} */
function copyButton(label, text) {
  /** @param {Event} event */
  async function copy({ currentTarget }) {
    const row = /** @type {HTMLElement} */ (currentTarget).closest(".share-row");
    const said = /** @type {HTMLElement} */ (row?.querySelector("output"));
    try {
      await navigator.clipboard.writeText(text);
      said.textContent = words.copied;
      setTimeout(() => said.replaceChildren(), COPIED_MS);
    } catch {
      said.textContent = words.cannot_copy;
      /** @type {HTMLInputElement | null | undefined} */ (row?.querySelector("input, textarea"))?.select();
    }
  }
  return button(words.copy, fill(words.copy_named, { name: label }), copy);
}

/** @type {(label: string, about: string, field: unknown, buttons: unknown) => unknown} */
const row = (label, about, field, buttons) =>
  html`<div class="share-row">
    <p><strong>${label}</strong> <output></output>${about ? html`<small>${about}</small>` : nothing}</p>
    ${field}${buttons}
  </div>`;

/** @type {(name: string, label: string, text: string) => unknown} */
const line = (name, label, text) =>
  html`<input class="text-field" readonly name=${name} aria-label=${label} .value=${text} @focus=${selectAll}>`;

/** @param {Link} link */
function linkRow({ name, label, about, address }) {
  const url = new URL(address, location.href).href;
  // Closing the phone's share sheet rejects, and is no fault.
  const send = () => navigator.share({ url }).catch(() => {});
  const canSend = "share" in navigator && name === "to_play";
  return row(label, about, line(name, label, url), [
    copyButton(label, url),
    canSend ? button(words.send, words.send, send) : nothing,
  ]);
}

/**
 * @param {Share} view
 * @param {() => void} onClose
 */
export function shareDialog({ links, fen, pdn, svg, stem }, onClose) {
  /** @type {(label: string, name: string, type: string, content: () => string | Promise<Blob>) => unknown} */
  const saveButton = (label, name, type, content) =>
    button(label, fill(words.save_named, { name }), async () => saveFile(`${stem}.${type}`, await content()));
  const pdnField = html`<textarea class="text-field" rows="1" readonly name="pdn" aria-label=${words.pdn} .value=${pdn}
    @focus=${selectAll}></textarea>`;
  const body = html`
    ${links.map(linkRow)}
    ${row(words.pdn, "", pdnField, [copyButton(words.pdn, pdn), saveButton(words.save, words.pdn, "pdn", () => pdn)])}
    ${row(words.fen, "", line("fen", words.fen, fen), copyButton(words.fen, fen))}
    <div class="share-diagram">
      <img src=${svgAddress(svg)} alt="">
      <strong>${words.diagram}</strong>
      ${saveButton("SVG", "SVG", "svg", () => svg)}${saveButton("PNG", "PNG", "png", () => pngOf(svg))}
    </div>`;
  return dialog({ title: words.title, body, onClose });
}
