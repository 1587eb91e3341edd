// One lesson: the way to the others, its live board, and the guide's answer.

import { html, nothing, render } from "lit-html";
import onwardIcon from "lucide-static/icons/arrow-right.svg";
import previousIcon from "lucide-static/icons/chevron-left.svg";
import nextIcon from "lucide-static/icons/chevron-right.svg";
import tick from "lucide-static/icons/circle-check.svg";
import mapIcon from "lucide-static/icons/layout-grid.svg";
import restart from "lucide-static/icons/rotate-ccw.svg";
import { say } from "../../text.js";
import { todayOnward, todaySkip } from "../../today.js";
import { icon, iconButton } from "../../ui/buttons.js";
import { prose } from "../../ui/prose.js";
import { allLessons, guide, nameOf, part } from "./page.js";

/** The letters that a phone has room for above a board. */
const WORDY = 230;

/** @type {(lesson: Element | undefined, markup: string, name: string) => unknown} */
const turnTo = (lesson, markup, name) =>
  lesson
    ? html`<a class="icon-button" href="#${lesson.id}" aria-label=${name} title=${name}>${icon(markup)}</a>`
    : html`<span class="icon-button"></span>`;

/** @type {(lessons: Element[], index: number, finished?: boolean) => unknown} */
const bar = (lessons, index, finished) =>
  html`<a class="chip" href="#learn">${icon(mapIcon)}${say("learn.map")}</a>
    ${turnTo(lessons[index - 1], previousIcon, say("learn.previous"))}
    <span class="place">${say("learn.place", { number: index + 1 })}
      ${finished ? html`<span role="img" aria-label=${say("learn.done")}>${icon(tick)}</span>` : nothing}</span>
    ${turnTo(lessons[index + 1], nextIcon, say("learn.skip"))}`;

/** @type {(next: Element | undefined, look: string) => unknown} */
const onward = (next, look) =>
  todayOnward() ??
  html`<a class="button onward ${look}" href="#${next?.id ?? guide.id}">
    ${say(next ? "learn.onward" : "learn.to_contents")}${icon(onwardIcon)}
  </a>`;

/** @type {(view: py.LessonView, lesson: string, next: Element | undefined, send: Send<"learn">) => unknown} */
function task({ board, step, ask, state, text, action, can_restart }, lesson, next, send) {
  /** @param {import("../../board/board.js").SquareEvent} event */
  const click = ({ detail: { square, dropped } }) => send("click", { square, dropped, lesson });
  const quiet = !action || action === "hint" || action === "again";
  // One button serves throughout, so that it keeps the keyboard's focus.
  return html`
    <draughts-board .view=${board} @focusin=${() => send("focus", { lesson })} @square=${click}></draughts-board>
    <div class="reply" data-state=${state}>
      <div class="ask">${ask}</div>
      <p aria-live="polite">${prose(text)}</p>
      ${action === "again" ? nothing : html`<small>${todaySkip() ?? step}</small>`}
      <div class="reply-actions">
        <button type="button" class="button ${quiet ? "" : "primary"}" aria-disabled=${action ? nothing : "true"}
          @click=${() => send("act", { lesson })}>${say(`learn.action.${action ?? "hint"}`)}</button>
        ${can_restart ? iconButton(restart, say("learn.restart"), () => send("restart", { lesson })) : nothing}
        ${action === "again" ? onward(next, "primary") : nothing}
      </div>
    </div>`;
}

/** @type {(section: HTMLElement, view: py.LearnView | undefined, send: Send<"learn">) => void} */
export function drawLesson(section, view, send) {
  const lessons = allLessons();
  const index = lessons.indexOf(section);
  const [shown, next] = [view?.lessons[nameOf(section)], lessons[index + 1]];
  render(bar(lessons, index, shown?.finished), part(guide, "#guide-bar"));
  section.toggleAttribute("data-live", Boolean(shown));
  section.toggleAttribute("data-wordy", (part(section, ".lesson-text").textContent ?? "").length > WORDY);
  if (shown) render(task(shown, nameOf(section), next, send), part(section, ".live"));
  else if (!section.querySelector(".task"))
    render(onward(next, section.querySelector(".start-game") ? "" : "primary"), section);
}
