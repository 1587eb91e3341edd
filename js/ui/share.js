// The share dialog, on any screen. app/share.py makes its view.

import { html, nothing } from "lit-html";
import { pngOf, saveFile, svgAddress } from "../files.js";
import { say } from "../text.js";
import { button } from "./buttons.js";
import { closeDialog, dialog } from "./dialog.js";
import { notify } from "./notices.js";
import { awaitsAnswers, nextAnswer } from "./unanswered.js";

const COPIED_MS = 2000;

/** @param {Typed} event */
const selectAll = ({ target }) => target.select();

/** @type {(game: string) => void} */
let linkSent = () => {};

/** @param {typeof linkSent} listener hears when a link that hands a game over to a friend is copied or sent */
export function whenLinkSent(listener) {
  linkSent = listener;
}

/** The row round a button or a field. @param {Event} event */
function rowOf({ currentTarget }) {
  const row = /** @type {HTMLElement} */ (/** @type {HTMLElement} */ (currentTarget).closest(".share-row"));
  const field = /** @type {HTMLInputElement} */ (row.querySelector(".text-field"));
  const said = /** @type {HTMLElement} */ (row.querySelector("output"));
  said.replaceChildren();
  // By the time of the answer there may be nothing to share, or the dialog may have been closed.
  return { field, said, text: () => (field.isConnected ? field.value : "") };
}

/** Safari lets a copy begin only during the tap, but its text may follow. @param {Promise<string>} text */
async function copyWhenKnown(text) {
  const { ClipboardItem: Item } = window; // Firefox has it from 127, and allows a late copy
  if (!Item) return navigator.clipboard.writeText(await text);
  const blob = text.then((text) => new Blob([text], { type: "text/plain" }));
  blob.catch(() => {}); // the write reports it
  return navigator.clipboard.write([new Item({ "text/plain": blob })]);
}

/** @type {(event: Event, copied?: () => void) => Promise<void>} */
async function copy(event, copied) {
  const [{ field, said, text }, answer] = [rowOf(event), nextAnswer()];
  try {
    await (answer
      ? copyWhenKnown(answer.then(() => text() || Promise.reject()))
      : navigator.clipboard.writeText(text()));
    copied?.();
  } catch {
    await answer;
    if (!text()) return notify({ text: say("share.not_copied") });
    field.select();
    // A frame in another site's page may be denied the clipboard, and can still copy a selection.
    if (!document.execCommand("copy")) return said.replaceChildren(say("share.cannot_copy"));
  }
  said.replaceChildren(say("share.copied"));
  setTimeout(() => said.replaceChildren(), COPIED_MS);
}

/** @type {(event: Event, sent: () => void) => Promise<void>} */
async function send(event, sent) {
  const [{ said, text }, answer] = [rowOf(event), nextAnswer()];
  if (answer) await answer;
  if (!text()) return;
  // Closing the phone's share sheet rejects, and is no fault. A long wait uses up the tap.
  await navigator
    .share({ url: text() })
    .then(sent, ({ name }) => answer && name === "NotAllowedError" && said.replaceChildren(say("share.send_again")));
}

/** @type {(label: string, text: string, copied?: () => void) => unknown} */
const copyButton = (label, text, copied) =>
  button(say("share.copy"), (event) => copy(event, copied), {
    name: say("share.copy_named", { name: label }),
    dimmed: !text,
  });

/** @type {(label: string, about: unknown, field: unknown, buttons: unknown) => unknown} */
const row = (label, about, field, buttons) =>
  html`<div class="share-row" ${awaitsAnswers()}>
    <p><strong>${label}</strong> <output></output>${about ? html`<small>${about}</small>` : nothing}</p>
    ${field}${buttons}
  </div>`;

/** @type {(name: string, label: string, text: string, copied?: () => void) => unknown} */
function line(name, label, text, copied) {
  /** @param {Event} event */
  function byHand(event) {
    if (!nextAnswer()) return copied?.();
    event.preventDefault();
    return copy(event, copied);
  }
  return html`<input class="text-field" readonly id=${name} name=${name} aria-label=${label} .value=${text} @focus=${selectAll}
    @copy=${byHand}>`;
}

/** The height of each kind of link's frame. @type {Record<string, number | undefined>} */
const FRAME_HEIGHTS = { embed: 640, embed_play: 600 };

/** @type {(src: string, height: number) => string} */
function frameCode(src, height) {
  const frame = document.createElement("iframe");
  const attributes = { src, title: "Crownhead", width: "400", height: String(height), allow: "clipboard-write" };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  frame.style.cssText = "max-width: 100%; border: 0";
  return frame.outerHTML;
}

/** @type {(name: string, label: string, about: unknown, text: string) => unknown} */
export const textRow = (name, label, about, text) =>
  row(label, about, line(name, label, text), copyButton(label, text));

/** @param {Omit<py.ShareLink, "about"> & {about: unknown}} link */
export function linkRow({ name, label, about, address, game }) {
  const url = address && new URL(address, location.href).href;
  const height = FRAME_HEIGHTS[name];
  if (height) return textRow(name, label, about, url && frameCode(url, height));
  const sent = () => game && linkSent(game);
  return row(label, about, line(name, label, url, sent), [
    copyButton(label, url, sent),
    "share" in navigator ? button(say("share.send"), (event) => send(event, sent), { dimmed: !url }) : nothing,
  ]);
}

/** In place of a screen. @type {(view: py.RefusedLink, title: string, onClose: () => void) => unknown} */
export const refusalDialog = ({ text }, title, onClose) =>
  dialog(
    title,
    onClose,
    html`<p id="status" role="status">${text}</p>`,
    button(say("page.close"), closeDialog, { look: "button primary" }),
  );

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
  const rows = links.map(linkRow);
  const others = rows.splice(links[1]?.name === "embed_play" ? 2 : 1);
  const body = html`${rows}
    <details class="more"><summary>${say("share.more")}</summary><div>${others}${pdn ? files : nothing}</div></details>`;
  return dialog(say("share.title"), onClose, body);
}
