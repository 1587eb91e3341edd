// The analysis board. app/analyse/screen.py makes its view.

import { html, nothing } from "lit-html";
import flipIcon from "lucide-static/icons/arrow-up-down.svg";
import chart from "lucide-static/icons/chart-line.svg";
import first from "lucide-static/icons/chevron-first.svg";
import last from "lucide-static/icons/chevron-last.svg";
import previous from "lucide-static/icons/chevron-left.svg";
import next from "lucide-static/icons/chevron-right.svg";
import grid from "lucide-static/icons/grid-2x2-plus.svg";
import comment from "lucide-static/icons/message-square-text.svg";
import pencil from "lucide-static/icons/pencil.svg";
import playIcon from "lucide-static/icons/play.svg";
import plus from "lucide-static/icons/plus.svg";
import share from "lucide-static/icons/share-2.svg";
import undo from "lucide-static/icons/undo-2.svg";
import words from "../../../py/crownhead/text/en/analyse.json";
import playWords from "../../../py/crownhead/text/en/play.json";
import reviewWords from "../../../py/crownhead/text/en/review.json";
import { icon, iconButton } from "../../ui/icon.js";
import { mainBoard } from "../../ui/main-board.js";
import { analyseDialog, forgetEntries } from "./dialogs.js";
import { editorPanel } from "./editor.js";
import { enginePanel, evaluationBar } from "./engine.js";
import { libraryTable, moveTree } from "./moves.js";

/** @typedef {import("../screen.js").Send} Send */
/** @typedef {import("../../board/view.js").BoardView} BoardView */
/**
 * @typedef {object} AnalyseView
 * @property {import("./editor.js").Editor} [editor] with it, there is nothing else but `dialog`
 * @property {BoardView} board
 * @property {"dark" | "light"} bottom
 * @property {string} title
 * @property {string} about
 * @property {{text: string, fault: boolean, jumping: boolean}} status
 * @property {string | null} opening
 * @property {string | null} verdict
 * @property {import("./engine.js").Line[]} book
 * @property {import("./engine.js").Engine} engine
 * @property {"moves" | "library"} tab
 * @property {import("./moves.js").Part[]} tree
 * @property {number} node the one on show
 * @property {string} result
 * @property {import("./moves.js").Library | null} library
 * @property {boolean} saved
 * @property {{back: boolean, forward: boolean, undo: boolean, play: boolean}} can
 * @property {import("./dialogs.js").Dialog | null} dialog
 */

/** More plies than any game has. */
const ALL_THE_WAY = 1e6;

/** @type {(view: AnalyseView, send: Send) => unknown} */
const steps = ({ can }, send) =>
  html`<div class="steps" role="group" aria-label=${words.steps}>
    ${iconButton(undo, words.undo, () => send("undo"), can.undo)}
    ${iconButton(first, playWords.first_position, () => send("step", { plies: -ALL_THE_WAY }), can.back)}
    ${iconButton(previous, playWords.previous_move, () => send("step", { plies: -1 }), can.back)}
    ${iconButton(next, playWords.next_move, () => send("step", { plies: 1 }), can.forward)}
    ${iconButton(last, playWords.last_position, () => send("step", { plies: ALL_THE_WAY }), can.forward)}
    ${iconButton(comment, words.note, () => send("dialog", { name: "note" }))}
  </div>`;

/** @type {(view: AnalyseView, send: Send) => unknown} */
function controls({ can }, send) {
  /** @type {(markup: string, label: string, run: () => void, enabled?: boolean) => unknown} */
  const control = (markup, label, run, enabled = true) =>
    html`<button type="button" class="control" ?disabled=${!enabled} @click=${run}>${icon(markup)}${label}</button>`;
  return html`<div class="tools" role="group" aria-label=${words.controls}>
    ${control(flipIcon, words.flip, () => send("flip"))}
    ${control(grid, words.edit, () => send("edit"))}
    ${control(playIcon, words.play, () => send("dialog", { name: "opponent" }), can.play)}
    ${control(share, words.share, () => send("dialog", { name: "share" }))}
    ${control(plus, words.new, () => send("new"))}
  </div>`;
}

/** @type {(view: AnalyseView, send: Send) => unknown} */
function panel(view, send) {
  const { status, library } = view;
  /** @param {"moves" | "library"} name */
  const tab = (name) =>
    html`<button type="button" aria-pressed=${view.tab === name} @click=${() => send("tab", { name })}>${words[name]}</button>`;
  return html`
    <header class="heading">
      <div><h2>${view.title}</h2><small>${view.about}</small></div>
      ${iconButton(chart, reviewWords.review_game, () => send("review"), view.can.back || view.can.forward)}
      ${iconButton(pencil, words.details, () => send("dialog", { name: "details" }))}
    </header>
    <div class="state ${status.fault ? "fault" : ""}">
      <p id="status" role="status">${status.text}</p>
      ${
        status.jumping
          ? html`<button type="button" class="link" @click=${() => send("cancel")}>${words.cancel_jump}</button>`
          : html`<span class="opening">${status.fault ? "" : view.opening}</span>`
      }
    </div>
    ${steps(view, send)}
    ${enginePanel(view, send)}
    <div class="record">
      <div class="tabs">${tab("moves")}${tab("library")}<small>${view.saved ? words.saved : ""}</small></div>
      ${library ? libraryTable(library, send) : moveTree(view, send)}
    </div>
    ${controls(view, send)}`;
}

/** @type {(view: AnalyseView | undefined, send: Send) => unknown} */
function draw(view, send) {
  if (!view) return nothing;
  const { editor } = view;
  if (!view.dialog) forgetEntries();
  return html`<section class="analyse ${editor ? "editing" : ""}">
    <div class="stage">
      ${mainBoard((editor ?? view).board, send)}
      ${evaluationBar(view)}
    </div>
    ${editor ? editorPanel(editor, send) : panel(view, send)}
    ${view.dialog ? analyseDialog(view.dialog, send) : nothing}
  </section>`;
}

/** @type {import("../screen.js").Screen} */
export const analyse = {
  label: words.screen,
  draw,
  board: true,
  keys: {
    ArrowLeft: ["step", { plies: -1 }],
    ArrowRight: ["step", { plies: 1 }],
    ArrowUp: ["switch", { direction: -1 }],
    ArrowDown: ["switch", { direction: 1 }],
    Home: ["step", { plies: -ALL_THE_WAY }],
    End: ["step", { plies: ALL_THE_WAY }],
    Escape: ["cancel"],
    Delete: ["prune"],
    "Ctrl+z": ["undo"],
  },
};
