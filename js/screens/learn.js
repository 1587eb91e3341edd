// The guide. Its text is in the page from the start (app/learn/page.py), and this puts live boards into it.

import { html, nothing, render } from "lit-html";
import down from "lucide-static/icons/arrow-down.svg";
import tick from "lucide-static/icons/circle-check.svg";
import restart from "lucide-static/icons/rotate-ccw.svg";
import { say } from "../text.js";
import { language } from "../translation.js";
import { icon, iconButton } from "../ui/buttons.js";

const guide = /** @type {HTMLElement} */ (document.getElementById("learn"));
/** Each lesson's view as it was last drawn. @type {Record<string, string>} */
let drawn = {};
let drawnIn = "";

/** @type {(parent: Element, selector: string) => HTMLElement} */
const part = (parent, selector) => /** @type {HTMLElement} */ (parent.querySelector(selector));

/**
 * The address of the lesson on the rule that refused a move.
 * @param {string} rule
 */
export function lessonOn(rule) {
  return `#${guide.querySelector(`[data-explains~="${rule}"]`)?.id ?? guide.id}`;
}

/** @type {(view: py.LessonView, lesson: string, onward: Element | null, send: Send<"learn">) => unknown} */
function task({ board, step, ask, state, text, action, can_restart, finished }, lesson, onward, send) {
  /** @param {import("../board/board.js").SquareEvent} event */
  function click({ detail: { square, dropped } }) {
    delete drawn[lesson]; // the board may be showing a preview
    send("click", { square, dropped, lesson });
  }
  const quiet = !action || action === "hint" || action === "again";
  // One button serves throughout, so that it keeps the keyboard's focus.
  return html`
    <p class="ask"><small>${step}${finished ? html`<span>${icon(tick)}${say("learn.done")}</span>` : nothing}</small> ${ask}</p>
    <draughts-board .view=${board} @focusin=${() => send("focus", { lesson })} @square=${click}></draughts-board>
    <div class="reply" data-state=${state}>
      <p aria-live="polite">${text}</p>
      <button type="button" class="button ${quiet ? "" : "primary"}" aria-disabled=${action ? nothing : "true"}
        @click=${() => send("act", { lesson })}>${say(`learn.action.${action ?? "hint"}`)}</button>
      ${can_restart ? iconButton(restart, say("learn.restart"), () => send("restart", { lesson })) : nothing}
      ${action === "again" && onward ? html`<a class="button primary" href="#${onward.id}">${say("learn.onward")}${icon(down)}</a>` : nothing}
    </div>`;
}

/**
 * On a small screen the reply may lie below the fold. Bring it up, unless the reader has moved on.
 * @param {Element} lesson
 */
function revealReply(lesson) {
  const { top, height } = part(lesson, "draughts-board").getBoundingClientRect();
  if (top < 0 || top + height / 2 > innerHeight) return;
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  part(lesson, ".live .reply").scrollIntoView({ block: "nearest", behavior: calm ? "auto" : "smooth" });
}

/** @type {Draw<"learn">} */
function draw({ lessons: views, done, total, progress, resume }, send) {
  const carryOn = resume && html`<a href="#learn/${resume.value}">${resume.label}</a>`;
  render(
    html`<label><progress max=${total} value=${done}></progress>${progress}</label>${carryOn}`,
    part(guide, "#guide-progress"),
  );
  // Each language has a guide of its own.
  if (drawnIn !== language) [drawn, drawnIn] = [{}, language];
  const lessons = [...guide.querySelectorAll(".lesson")];
  for (const [index, section] of lessons.entries()) {
    const lesson = section.id.replace("learn/", "");
    const shown = views[lesson];
    if (!shown || drawn[lesson] === JSON.stringify(shown)) continue;
    drawn[lesson] = JSON.stringify(shown);
    section.toggleAttribute("data-live", true);
    part(guide, `nav [href="#${section.id}"]`).classList.toggle("finished", shown.finished);
    const next = lessons[index + 1];
    const onward = next?.parentElement === section.parentElement ? next : next?.parentElement;
    render(task(shown, lesson, onward, send), part(section, ".live"));
    if (shown.state === "right" || shown.state === "wrong" || shown.board.barred?.length) revealReply(section);
  }
  return nothing;
}

// The address follows the lesson in use, so that Back and a reload return to it.
guide.addEventListener(
  "click",
  ({ target }) => {
    const lesson = target instanceof Element && target.closest(".lesson :is(a, .live)")?.closest(".lesson");
    if (lesson && location.hash !== `#${lesson.id}`) history.replaceState(null, "", `#${lesson.id}`);
  },
  { capture: true },
);

/** @type {PageScreen<"learn">} */
export const learn = {
  draw,
  // The browser cannot scroll to a lesson by itself while the guide is hidden.
  open: () => location.hash.includes("/") && document.getElementById(location.hash.slice(1))?.scrollIntoView(),
};
