// The analysis board. app/analyse/screen.py makes its view.

import { html, nothing } from "lit-html";
import flipIcon from "lucide-static/icons/arrow-up-down.svg";
import chart from "lucide-static/icons/chart-line.svg";
import grid from "lucide-static/icons/grid-2x2-plus.svg";
import comment from "lucide-static/icons/message-square-text.svg";
import pen from "lucide-static/icons/move-up-right.svg";
import pencil from "lucide-static/icons/pencil.svg";
import playIcon from "lucide-static/icons/play.svg";
import plus from "lucide-static/icons/plus.svg";
import share from "lucide-static/icons/share-2.svg";
import undo from "lucide-static/icons/undo-2.svg";
import { say } from "../../text.js";
import { button, control, linkButton } from "../../ui/buttons.js";
import { mainBoard, offered } from "../../ui/card.js";
import { radio } from "../../ui/fields.js";
import { gameSwitch } from "../../ui/game-switch.js";
import { prose } from "../../ui/prose.js";
import { refusalDialog, shareDialog } from "../../ui/share.js";
import { ALL_THE_WAY, stepButtons, stepKeys } from "../../ui/steps.js";
import { formDialog } from "./dialogs.js";
import { editorPanel } from "./editor.js";
import { enginePanel, evaluationBar, scoreChip } from "./engine.js";
import { explorer } from "./explorer.js";
import { moveTree } from "./moves.js";

/** A small screen has the engine's lines behind a tab, in the moves' place. */
let engineInFront = false;

/** In place of the steps, while drawing. @type {Draw<"analyse", py.StudyView>} */
function pens(view, send) {
  /** @type {Form} */
  const form = { values: { pen: view.pen }, change: (_, colour) => send("pen", { colour: String(colour) }) };
  return html`<div class="pens">
    <div role="radiogroup" aria-label=${say("analyse.pen")}>
      ${view.pens.map(({ value, label }) => html`<label class=${value} title=${label}>${radio(form, "pen", value)}<span class="unseen">${label}</span></label>`)}
    </div>
    ${button(say("analyse.rub_out"), () => send("rub_out"), { enabled: Boolean(view.board.shapes?.length) })}
    ${button(say("analyse.done"), () => send("pen", { colour: "" }), { look: "button primary" })}
  </div>`;
}

/** @type {Draw<"analyse", py.StudyView>} */
function panel(view, send) {
  const { board, fault, node, can_go_on, saved } = view;
  const chosen = view.explorer ? "library" : engineInFront ? "engine" : "moves";
  /** @type {(name: typeof chosen, label: unknown) => unknown} */
  function tab(name, label) {
    function choose() {
      engineInFront = name === "engine";
      send("tab", { library: name === "library" });
    }
    return html`<button type="button" class="${name}-tab" aria-pressed=${name === chosen} @click=${choose}>${label}</button>`;
  }
  const best = view.engine?.lines[0];
  const openings = html`<a class="link" href="#openings">${view.to_openings}</a>`;
  const opening =
    fault || view.pen ? "" : view.to_openings ? openings : html`<span class="opening">${view.opening}</span>`;
  return html`
    <header class="heading">
      <div><h2>${view.title}</h2><p class="caption">${view.about ? html`<small>${view.about}</small>` : nothing}${gameSwitch(view.game, send)}</p></div>
      ${control(chart, say("review.review"), () => send("review"), node > 0 || can_go_on, view.to_review)}
      ${control(pencil, say("analyse.details_short"), () => send("form", { kind: "details" }), true, say("analyse.details"))}
    </header>
    <div class="state ${fault ? "fault" : ""}">
      <p id="status" role="status">${prose(view.status)}</p>
      ${board.jumped ? linkButton(say("analyse.cancel_jump"), () => send("cancel")) : opening}
      ${saved ? html`<small class="saved">${typeof saved === "string" ? saved : offered([saved], send)}</small>` : nothing}
      <div data-notices></div>
    </div>
    ${view.pen ? pens(view, send) : nothing}
    <div class="steps" role="group" aria-label=${say("analyse.steps")} ?hidden=${Boolean(view.pen)}>
      ${control(undo, say("play.undo"), () => send("undo"), view.can_undo, say("analyse.undo"))}
      ${stepButtons(send, node > 0, can_go_on, () => send("step", { plies: ALL_THE_WAY }))}
      ${control(comment, say("analyse.comment"), () => send("form", { kind: "note" }), true, say("analyse.note"))}
    </div>
    <div class="record" data-tab=${chosen}>
      <div class="tabs">
        ${tab("moves", say("analyse.moves"))}${tab("engine", [say("analyse.engine"), best ? scoreChip(best) : nothing])}
        ${tab("library", say("analyse.library"))}
      </div>
      ${view.explorer ? explorer(view.explorer, send) : moveTree(view, send)}
    </div>
    ${enginePanel(view.engine, send)}
    <div class="tools" role="group" aria-label=${say("analyse.controls")}>
      ${control(flipIcon, say("analyse.flip"), () => send("flip"))}
      ${control(pen, say("analyse.draw"), () => send("pen", { colour: view.pen ? "" : String(view.pens[0].value) }))}
      ${control(grid, say("analyse.edit"), () => send("edit"))}
      ${control(playIcon, say("analyse.play"), () => send("form", { kind: "opponent" }), view.can_play)}
      ${control(share, say("analyse.share"), () => send("share"))}
      ${control(plus, say("analyse.new"), () => send("new"))}
    </div>`;
}

/** @type {PageScreen<"analyse">} */
export const analyse = {
  draw: ({ desk, dialog, buttons }, send) =>
    dialog?.kind === "refusal"
      ? refusalDialog(dialog, say("page.screen.analyse"), () => send("close"))
      : html`<section class="analyse ${"tools" in desk ? "editing" : ""}">
      <div class="stage">${mainBoard(desk.board, send, ({ detail }) => send("shape", detail))}${"tools" in desk ? evaluationBar() : evaluationBar(desk.engine, desk.bottom)}</div>
      ${"tools" in desk ? editorPanel(desk, send) : panel(desk, send)}
      ${dialog && (dialog.kind === "share" ? shareDialog(dialog, () => send("close")) : formDialog(dialog, buttons, send))}
    </section>`,
  keys: (send) => ({
    ...stepKeys(send),
    ArrowUp: () => send("switch", { direction: -1 }),
    ArrowDown: () => send("switch", { direction: 1 }),
    Home: () => send("step", { plies: -ALL_THE_WAY }),
    End: () => send("step", { plies: ALL_THE_WAY }),
    Delete: () => send("prune"),
    "Ctrl+z": () => send("undo"),
  }),
};
