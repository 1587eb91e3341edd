// The guide. The address says how much of it is on show: the map, one lesson, or the whole of it.

import { nothing } from "lit-html";
import { drawLesson } from "./lesson.js";
import { drawMap } from "./map.js";
import { allLessons, guide, part } from "./page.js";

const WHOLE = "#learn/all";

/** @type {py.LearnView | undefined} */
let latest;

/** A chapter's address leads to its first lesson. */
function addressedLesson() {
  const id = location.hash.slice(1);
  return allLessons().find((lesson) => lesson.id === id || lesson.parentElement?.id === id);
}

/** @param {Send<"learn">} send */
function show(send) {
  const lesson = addressedLesson();
  guide.dataset.shows = lesson ? "lesson" : location.hash === WHOLE ? "whole" : "map";
  for (const each of allLessons()) each.classList.toggle("current", each === lesson);
  if (lesson) drawLesson(lesson, latest, send);
  else drawMap(latest);
}

/** @type {PageScreen<"learn">} */
export const learn = {
  draw(view, send) {
    latest = view;
    show(send);
    return nothing;
  },
  open(send) {
    show(send);
    const lesson = addressedLesson();
    scrollTo(0, 0);
    // The link that was followed has gone from view, and a screen reader should begin at the lesson's words.
    if (lesson) Object.assign(part(lesson, ".lesson-text"), { tabIndex: 0 }).focus({ preventScroll: true });
  },
  hasBoard: () => Boolean(addressedLesson()),
};
