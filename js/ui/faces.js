// The opponents' faces, and stars.

import { html } from "lit-html";
import { unsafeSVG } from "lit-html/directives/unsafe-svg.js";
import badger from "../../css/faces/badger.svg";
import bear from "../../css/faces/bear.svg";
import cat from "../../css/faces/cat.svg";
import chameleon from "../../css/faces/chameleon.svg";
import chick from "../../css/faces/chick.svg";
import fox from "../../css/faces/fox.svg";
import frog from "../../css/faces/frog.svg";
import hedgehog from "../../css/faces/hedgehog.svg";
import lion from "../../css/faces/lion.svg";
import owl from "../../css/faces/owl.svg";
import rabbit from "../../css/faces/rabbit.svg";
import { say } from "../text.js";

const FACES = [chick, rabbit, frog, hedgehog, cat, fox, badger, bear, owl, lion, chameleon];

/** A name always stands beside it. @type {(level: number, look?: py.PlayerView["mood"]) => unknown} */
export const face = (level, look = "") =>
  html`<span class="face ${look}" aria-hidden="true">${unsafeSVG(FACES[level - 1])}</span>`;

/** @param {boolean} earned */
export const star = (earned) =>
  html`<svg class="star ${earned ? "earned" : ""}" viewBox="0 0 24 24" aria-hidden="true">
    <path d="m12 2.5 3 6.1 6.7 1-4.85 4.7 1.15 6.7-6-3.15L6 21l1.15-6.7L2.3 9.6l6.7-1z" /></svg>`;

/** Three, of which some are earned. @param {number} count */
export const stars = (count) =>
  html`<span class="stars" role="img" aria-label=${say("progress.star_count", { count })}>${[1, 2, 3].map((nth) => star(nth <= count))}</span>`;
