// The badges' pictures. text/en/badges.json names them.

import { html } from "lit-html";
import book from "lucide-static/icons/book-open.svg";
import wall from "lucide-static/icons/brick-wall.svg";
import castle from "lucide-static/icons/castle.svg";
import twice from "lucide-static/icons/chevrons-up.svg";
import crown from "lucide-static/icons/crown.svg";
import puzzle from "lucide-static/icons/puzzle.svg";
import rocket from "lucide-static/icons/rocket.svg";
import scale from "lucide-static/icons/scale.svg";
import shield from "lucide-static/icons/shield-check.svg";
import sparkles from "lucide-static/icons/sparkles.svg";
import rising from "lucide-static/icons/trending-up.svg";
import trophy from "lucide-static/icons/trophy.svg";
import { icon } from "./buttons.js";

/** @type {Record<string, string>} */
const PICTURES = {
  king: crown,
  double: twice,
  win: trophy,
  two_for_one: scale,
  triple: rocket,
  three_kings: castle,
  three_stars: sparkles,
  back_row: shield,
  blockade: wall,
  comeback: rising,
  guide: book,
  puzzles: puzzle,
};

/** @type {(badge: string, earned?: boolean) => unknown} */
export const medal = (badge, earned = true) =>
  html`<span class="medal ${earned ? "earned" : ""}">${icon(PICTURES[badge])}</span>`;
