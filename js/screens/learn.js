// The guide. Its text is in the page from the start (app/learn/page.py), and this puts live boards into it.

import { html, nothing, render } from "lit-html";
import down from "lucide-static/icons/arrow-down.svg";
import tick from "lucide-static/icons/circle-check.svg";
import restart from "lucide-static/icons/rotate-ccw.svg";
import words from "../../py/crownhead/text/en/learn.json";
import { icon, iconButton } from "../ui/icon.js";

/** @typedef {import("./screen.js").Send} Send */
/**
 * @typedef {object} LessonView
 * @property {string} stamp it changes whenever anything else does
 * @property {import("../board/view.js").BoardView} board
 * @property {string} step
 * @property {string} ask
 * @property {"asking" | "refused" | "waiting" | "playing" | "right" | "wrong" | "unavailable"} state
 * @property {string} text
 * @property {"hint" | "watch" | "retry" | "take_back" | "next" | "again" | null} action
 * @property {boolean} can_restart
 * @property {boolean} finished
 */
/** @typedef {{done: number, total: number, text: string, resume: {lesson: string, label: string} | null}} Progress */

const guide = /** @type {HTMLElement} */ (document.getElementById("learn"));
const lessons = [...guide.querySelectorAll(".lesson")];

/** @type {(parent: Element, selector: string) => HTMLElement} */
const part = (parent, selector) => /** @type {HTMLElement} */ (parent.querySelector(selector));

/**
 * The address of the lesson on the rule that refused a move.
 * @param {string} rule
 */
export function lessonOn(rule) {
  return `#${guide.querySelector(`[data-explains~="${rule}"]`)?.id ?? guide.id}`;
}

/** @type {(view: LessonView, onward: Element | undefined, send: Send) => unknown} */
function task({ board, step, ask, state, text, action, can_restart, finished }, onward, send) {
  const quiet = !action || action === "hint" || action === "again";
  // One button serves throughout, so that it keeps the keyboard's focus.
  return html`
    <p class="ask"><small>${step}${finished ? html`<span>${icon(tick)}${words.done}</span>` : nothing}</small> ${ask}</p>
    <draughts-board .view=${board} @focusin=${() => send("focus")}
      @square=${(/** @type {import("../board/board.js").SquareEvent} */ { detail }) => send("click", detail)}>
    </draughts-board>
    <div class="reply" data-state=${state}>
      <p aria-live="polite">${text}</p>
      <button type="button" class="button ${quiet ? "" : "primary"}" aria-disabled=${action ? nothing : "true"}
        @click=${() => send("act")}>${words[action ?? "hint"]}</button>
      ${can_restart ? iconButton(restart, words.restart, () => send("restart")) : nothing}
      ${action === "again" && onward ? html`<a class="button primary" href="#${onward.id}">${words.onward}${icon(down)}</a>` : nothing}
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

/** @param {Progress} progress */
const progressBar = ({ done, total, text, resume }) =>
  html`<label><progress max=${total} value=${done}></progress>${text}</label>
    ${resume ? html`<a href="#learn/${resume.lesson}">${resume.label}</a>` : nothing}`;

/** @type {(view: {lessons: Record<string, LessonView>, progress: Progress} | undefined, send: Send) => unknown} */
function draw(view, send) {
  if (!view) return nothing;
  render(progressBar(view.progress), part(guide, "#guide-progress"));
  for (const [index, section] of lessons.entries()) {
    const lesson = section.id.replace("learn/", "");
    const shown = view.lessons[lesson];
    if (!shown || section.getAttribute("data-stamp") === shown.stamp) continue;
    section.setAttribute("data-stamp", shown.stamp);
    part(guide, `nav [href="#${section.id}"]`).classList.toggle("finished", shown.finished);
    const next = lessons[index + 1];
    const onward = next?.parentElement === section.parentElement ? next : (next?.parentElement ?? undefined);
    render(
      task(shown, onward, (type, fields) => send(type, { ...fields, lesson })),
      part(section, ".live"),
    );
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

/** @type {import("./screen.js").Screen} */
export const learn = {
  label: words.label,
  draw,
  // The browser cannot scroll to a lesson by itself while the guide is hidden.
  open: () => location.hash.includes("/") && document.getElementById(location.hash.slice(1))?.scrollIntoView(),
};
