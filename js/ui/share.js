// The share dialog, on any screen. app/share.py makes its view.

import { html, nothing } from "lit-html";
import { pngOf, saveFile, svgAddress } from "../files.js";
import { say } from "../text.js";
import { button } from "./buttons.js";
import { dialog } from "./dialog.js";

const COPIED_MS = 2000;

/** @param {Typed} event */
const selectAll = ({ target }) => target.select();

/** @type {(game: string) => void} */
let linkSent = () => {};

/** @param {typeof linkSent} listener hears when a link that hands a game over to a friend is copied or sent */
export function whenLinkSent(listener) {
  linkSent = listener;
}

/** @type {(label: string, text: string, copied?: () => void) => unknown} */
function copyButton(label, text, copied) {
  /** @param {Event} event */
  async function copy({ currentTarget }) {
    const row = /** @type {HTMLElement} */ (currentTarget).closest(".share-row");
    const said = /** @type {HTMLElement} */ (row?.querySelector("output"));
    try {
      await navigator.clipboard.writeText(text);
      copied?.();
      said.textContent = say("share.copied");
      setTimeout(() => said.replaceChildren(), COPIED_MS);
    } catch {
      said.textContent = say("share.cannot_copy");
      /** @type {HTMLInputElement | null | undefined} */ (row?.querySelector("input, textarea"))?.select();
    }
  }
  return button(say("share.copy"), copy, { name: say("share.copy_named", { name: label }) });
}

/** @type {(label: string, about: string, field: unknown, buttons: unknown) => unknown} */
const row = (label, about, field, buttons) =>
  html`<div class="share-row">
    <p><strong>${label}</strong> <output></output>${about ? html`<small>${about}</small>` : nothing}</p>
    ${field}${buttons}
  </div>`;

/** @type {(name: string, label: string, text: string, copied?: () => void) => unknown} */
const line = (name, label, text, copied) =>
  html`<input class="text-field" readonly id=${name} name=${name} aria-label=${label} .value=${text} @focus=${selectAll}
    @copy=${copied}>`;

/** @param {string} src */
const frameCode = (src) =>
  Object.assign(document.createElement("iframe"), { src, title: "Crownhead", width: "400", height: "640" }).outerHTML;

/** @type {(name: string, label: string, about: string, text: string) => unknown} */
export const textRow = (name, label, about, text) =>
  row(label, about, line(name, label, text), copyButton(label, text));

/** @param {py.ShareLink} link */
export function linkRow({ name, label, about, address, game }) {
  const url = new URL(address, location.href).href;
  if (name === "embed") return textRow(name, label, about, frameCode(url));
  const sent = () => game && linkSent(game);
  // Closing the phone's share sheet rejects, and is no fault.
  const send = () => navigator.share({ url }).then(sent, () => {});
  return row(label, about, line(name, label, url, sent), [
    copyButton(label, url, sent),
    "share" in navigator ? button(say("share.send"), send) : nothing,
  ]);
}

/** @type {(view: py.ShareView, onClose: () => void) => unknown} */
export function shareDialog({ links, fen, pdn, svg, stem }, onClose) {
  /** @type {(label: string, name: string, type: string, content: () => string | Promise<Blob>) => unknown} */
  const saveButton = (label, name, type, content) =>
    button(label, async () => saveFile(`${stem}.${type}`, await content()), {
      name: say("share.save_named", { name }),
    });
  const pdnField = html`<textarea class="text-field" rows="1" readonly name="pdn" aria-label=${say("share.pdn")} .value=${pdn}
    @focus=${selectAll}></textarea>`;
  const files = html`
    ${row(say("share.pdn"), "", pdnField, [copyButton(say("share.pdn"), pdn), saveButton(say("share.save"), say("share.pdn"), "pdn", () => pdn)])}
    ${textRow("fen", say("share.fen"), "", fen)}
    <div class="share-diagram">
      <img src=${svgAddress(svg)} alt="">
      <strong>${say("share.diagram")}</strong>
      ${saveButton("SVG", "SVG", "svg", () => svg)}${saveButton("PNG", "PNG", "png", () => pngOf(svg))}
    </div>`;
  const [lead, ...others] = links.map(linkRow);
  const body = html`${lead}
    <details class="more"><summary>${say("share.more")}</summary><div>${others}${pdn ? files : nothing}</div></details>`;
  return dialog(say("share.title"), onClose, body);
}
