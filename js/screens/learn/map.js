// The map of lessons: which are done, and the one to take next.

import { html, nothing, render } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { say } from "../../text.js";
import { gameSwitch } from "../../ui/game-switch.js";
import { allLessons, guide, nameOf, part } from "./page.js";

/** @param {{progress: string, total: number, done: number}} standing */
const meter = ({ progress, total, done }) =>
  html`<label>${progress}<progress max=${total} value=${done}></progress></label>`;

/** @param {py.CourseMap | string} course */
function courseMap(course) {
  const title = say("learn.course");
  if (typeof course === "string") return html`<h2>${title}</h2><nav aria-label=${title}><p>${course}</p></nav>`;
  /** @param {py.CourseTile} tile */
  const link = ({ title, address, finished }) =>
    html`<li><a href=${address} class=${finished ? "finished" : address === course.next?.address ? "next" : ""}
      title=${finished ? say("learn.done") : nothing}>${title}</a></li>`;
  return html`<h2>${title}</h2>
    <nav aria-label=${title}>
      <p>${course.lead}</p><p>${course.progress}</p>
      <ol>${course.chapters.map(([name, tiles]) => html`<li><h3>${name}</h3><ol>${tiles.map(link)}</ol></li>`)}</ol>
    </nav>`;
}

/**
 * @param {py.LearnView | undefined} view there is none until Python is up
 * @param {Send<"learn">} send
 */
export function drawMap(view, send) {
  render(view ? gameSwitch(view.game, send) : nothing, part(guide, "#guide-game"));
  const lessons = allLessons();
  const next = view ? lessons.find((lesson) => nameOf(lesson) === view.resume) : lessons[0];
  for (const lesson of lessons) {
    const link = part(guide, `nav [href="#${lesson.id}"]`);
    const finished = view?.lessons[nameOf(lesson)]?.finished ?? false;
    link.classList.toggle("finished", finished);
    link.classList.toggle("next", lesson === next);
    link.title = finished ? say("learn.done") : "";
  }
  const course = typeof view?.course === "object" ? view.course : undefined;
  render(view ? courseMap(view.course) : nothing, part(guide, "#guide-course"));
  // The course carries on where the guide ends.
  const onward = next ? undefined : course?.next;
  const isBegun = view && (view.done || course?.done);
  const pictured = next ?? lessons[0];
  render(
    html`<div class="box next-lesson">
      <div aria-hidden="true">${guard([pictured], () => part(pictured, ".diagram").cloneNode(true))}</div>
      <div>
        ${next || onward ? html`<h3>${next ? part(next, "h4").textContent : onward?.title}</h3>` : nothing}
        ${isBegun ? meter(onward && course?.done ? course : view) : html`<p>${say("learn.start")}</p>`}
        <a class="button primary" href=${onward?.address ?? `#${next?.id ?? "play"}`}>
          ${say(next || onward ? (isBegun ? "learn.carry_on" : "learn.start_action") : "learn.play")}
        </a>
        <p>
          <a class="link" href="#learn/course">${say("learn.course")}</a>
          ${onward ? html`<a class="link" href="#play">${say("learn.play")}</a>` : nothing}
        </p>
      </div>
    </div>`,
    part(guide, "#guide-progress"),
  );
}
