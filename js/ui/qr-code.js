// An address on this site, as a QR code.

import { html } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { renderSVG } from "uqr";
import { svgAddress } from "../files.js";

/** The standard asks for a blank margin this many modules wide. */
const QUIET_ZONE = 4;

/** @type {(address: string, label: string) => unknown} */
export function qrCode(address, label) {
  const url = new URL(address, location.href).href;
  const picture = () => svgAddress(renderSVG(url, { border: QUIET_ZONE, boostEcc: true }));
  return html`<img class="qr-code" src=${guard([url], picture)} alt=${label}>`;
}
