// The guide. The address says how much of it is on show: the map, one lesson, the whole of it, or the course's map.

import { nothing } from "lit-html";
import { say } from "../../text.js";
import { drawLesson } from "./lesson.js";
import { drawMap } from "./map.js";
import { allLessons, guide, isReadersEdition, part, takeEdition } from "./page.js";

/** @type {Record<string, string | undefined>} */
const PAGES = { "#learn/all": "whole", "#learn/course": "course" };

/** @type {py.LearnView | undefined} */
let latest;

/** A chapter's address leads to its first lesson, and a refusal's to the first lesson that explains it. */
function addressedLesson() {
  const [id] = location.hash.slice(1).split("?");
  const rule = id.replace("learn/", "");
  return allLessons().find(
    ({ id: own, parentElement, dataset }) =>
      own === id || parentElement?.id === id || dataset.explains?.split(" ").includes(rule),
  );
}

/** The link that was followed has gone from view, and a screen reader should begin at the lesson's words. */
function focusLesson() {
  const lesson = addressedLesson();
  if (lesson) Object.assign(part(lesson, ".lesson-text"), { tabIndex: 0 }).focus({ preventScroll: true });
}

/** @param {Send<"learn">} send */
function show(send) {
  const lesson = addressedLesson();
  const view = latest?.edition === guide.dataset.edition ? latest : undefined;
  guide.dataset.waiting = isReadersEdition() ? "" : say("learn.loading");
  guide.dataset.shows = lesson ? "lesson" : (PAGES[location.hash] ?? "map");
  for (const each of allLessons()) each.classList.toggle("current", each === lesson);
  if (lesson) drawLesson(lesson, view, send);
  else drawMap(view, send);
}

/** @type {PageScreen<"learn">} */
export const learn = {
  draw(view, send) {
    latest = view;
    const choosing = guide.querySelector("#guide-game :focus");
    const changed = takeEdition(view, send);
    show(send);
    if (changed && choosing) part(guide, "#guide-game select").focus();
    else if (changed) focusLesson();
    return nothing;
  },
  open(send) {
    show(send);
    scrollTo(0, 0);
    focusLesson();
  },
  hasBoard: () => Boolean(addressedLesson()),
};
