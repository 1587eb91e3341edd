// The few controls that are always at hand, and the drawer that holds the rest. A large screen has it always open.

import { html, nothing } from "lit-html";
import flipIcon from "lucide-static/icons/arrow-up-down.svg";
import ellipsis from "lucide-static/icons/ellipsis.svg";
import flag from "lucide-static/icons/flag.svg";
import handshake from "lucide-static/icons/handshake.svg";
import info from "lucide-static/icons/info.svg";
import bulb from "lucide-static/icons/lightbulb.svg";
import bubble from "lucide-static/icons/message-circle.svg";
import lens from "lucide-static/icons/microscope.svg";
import plus from "lucide-static/icons/plus.svg";
import share from "lucide-static/icons/share-2.svg";
import undo from "lucide-static/icons/undo-2.svg";
import { say } from "../../text.js";
import { button, control, icon } from "../../ui/buttons.js";
import { reveal } from "../../ui/reveal.js";
import { moveList } from "./move-list.js";

const toggle = () => document.getElementById("more");

/** It opens with no word to Python, so the button holds its state and the styles follow that. */
const isOpen = () => toggle()?.getAttribute("aria-expanded") === "true";

function openDrawer() {
  toggle()?.setAttribute("aria-expanded", "true");
  reveal(document.querySelector("#drawer [aria-current]") ?? undefined); // a hidden list could not scroll
}

/** It lies over the status, so it closes for whatever may have something to say there. */
export function closeDrawer() {
  if (!isOpen()) return;
  if (document.querySelector("#drawer :focus-visible")) toggle()?.focus();
  toggle()?.setAttribute("aria-expanded", "false");
}

/** @type {Draw<"play">} */
export function controls(view, send) {
  const { can_undo, can_hint, can_claim, can_offer_draw, can_analyse, ended, talk, embedded } = view;
  /** @param {"undo" | "hint" | "setup" | "flip" | "draw" | "resign" | "rules" | "share" | "analyse"} message */
  const act = (message) => () => {
    closeDrawer();
    send(message);
  };
  function more() {
    if (!isOpen()) return openDrawer();
    closeDrawer();
    if (view.ply < view.plies) send("cancel");
  }
  return html`<div class="controls" role="group" aria-label=${say("play.controls")}>
      ${control(undo, talk ? say("play.take_back") : say("play.undo"), act("undo"), can_undo)}
      ${can_analyse ? button([icon(bulb), say("play.hint")], act("hint"), { look: "control", dimmed: !can_hint }) : nothing}
      ${talk ? control(bubble, say("play.say"), () => send("open", { kind: "phrases" }), true, say("play.say_something")) : nothing}
      ${button([icon(plus), say("play.new_game")], act("setup"), { look: "control setup" })}
      <button type="button" id="more" class="control" aria-expanded="false" aria-controls="drawer" @click=${more}>
        ${icon(ellipsis)}${say("play.more")}
      </button>
    </div>
    <div id="drawer">
      ${moveList(view, send)}
      <div class="game-tools">
        ${control(flipIcon, say("play.flip"), act("flip"), true, say("play.flip_board"))}
        ${control(handshake, say("play.draw"), act("draw"), can_offer_draw, can_claim ? say("play.claim_draw") : say("play.offer_draw"))}
        ${control(flag, say("play.resign"), act("resign"), !ended)}
        ${control(info, say("play.rules_short"), act("rules"), true, say("play.show_rules"))}
        ${embedded ? nothing : control(lens, say("play.analyse_short"), act("analyse"), can_analyse, say("play.analyse"))}
        ${embedded ? nothing : control(share, say("play.share_short"), act("share"), true, say("play.share"))}
      </div>
    </div>`;
}
