// The progress screen. app/progress/screen.py makes its view.

import { html, nothing, svg } from "lit-html";
import book from "lucide-static/icons/book-open.svg";
import flame from "lucide-static/icons/flame.svg";
import puzzle from "lucide-static/icons/puzzle.svg";
import { say } from "../text.js";
import { captioned, icon } from "../ui/buttons.js";
import { face, star, stars } from "../ui/faces.js";
import { gameSwitch } from "../ui/game-switch.js";
import { medal } from "../ui/medals.js";
import { diagnosis } from "./diagnosis.js";

/** @type {Record<string, string>} */
const PICTURES = { days: flame, lessons: book, puzzles: puzzle };
/** The graph spans at least this many points, so that a small change looks small. */
const LEAST_SPAN = 100;

/** @param {py.Figure} figure */
const figure = ({ name, number, label, about }) =>
  html`<li class="box">
    ${name in PICTURES ? icon(PICTURES[name]) : star(true)}
    <p><strong>${number}</strong> <small>${about}</small><span>${label}</span></p>
  </li>`;

/** @type {Draw<"progress">} */
const ladder = ({ ladder: rungs, ladder_ratings, results, next_level }, send) =>
  html`<ol class="ladder">
    ${rungs.map(
      ({ level, name, about, stars: won }, index) =>
        html`<li class=${won ? "beaten" : level === next_level ? "next" : ""}>
          <button type="button" class="tile" @click=${() => send("challenge", { level })}>
            ${face(level, won ? "smiling" : "")}
            <span>
              <span class="rung-name"><strong>${name}</strong>${stars(won)}</span>
              <small>${about}</small>
              <small class="rung-facts">
                <b>${say("progress.rung_rating", { number: level, rating: ladder_ratings[index] })}</b>${results[index]}
                ${level === next_level ? html`<em>${say("progress.up_next")}</em>` : nothing}
              </small>
            </span>
          </button>
        </li>`,
    )}
  </ol>`;

/** @param {py.Badge} badge */
const badge = ({ name, title, about, earned }) =>
  html`<li>
    ${medal(name, earned)}<strong>${title}</strong><small>${about}</small>
    <span class="unseen">${say(earned ? "progress.earned" : "progress.not_earned")}</span>
  </li>`;

/** One step a game or a puzzle, since they come in bursts with days between. @param {py.RatingGraph} graph */
function line({ points, summary }) {
  const ratings = points.map(([, rating]) => rating);
  const [lowest, highest] = [Math.min(...ratings), Math.max(...ratings)];
  const span = Math.max(highest - lowest, LEAST_SPAN);
  /** @param {number} rating */
  const height = (rating) => 50 - (80 * (rating - (lowest + highest) / 2)) / span;
  const path = ratings.map((rating, index) => `${(100 * index) / (ratings.length - 1)},${height(rating)}`).join(" ");
  /** @param {number} index */
  function date(index) {
    const day = new Date(points.at(index)?.[0] ?? 0);
    const year = day.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    return day.toLocaleDateString(document.documentElement.lang, { day: "numeric", month: "short", year });
  }
  return html`<svg class="rating-line" role="img" aria-label=${summary}>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none"><polygon points="0,100 ${path} 100,100" /><polyline points=${path} /></svg>
      ${svg`<circle cx="100%" cy="${height(ratings[ratings.length - 1])}%" r="4" />`}
    </svg>
    <p><small>${date(0)} · ${ratings[0]}</small><small>${date(-1)}</small></p>`;
}

/** @param {py.RatingGraph} graph */
const ratingBox = (graph) =>
  html`<div class="box rating-box">
    <p><span>${graph.title}</span><strong>${graph.rating}</strong></p>
    ${graph.points.length > 1 ? line(graph) : nothing}
  </div>`;

/** @type {Draw<"progress">} */
const playingRating = ({ rating, pace, results, counting }, send) =>
  html`<section class="playing-rating">
    <h3>${say("progress.playing_rating")}</h3>
    <p>${say("progress.rating_about")}</p>
    ${rating ? ratingBox(rating) : html`<div class="box">${counting ? say("progress.counting") : say("progress.no_playing_rating")}</div>`}
    <button type="button" class="tile" @click=${() => send("challenge", { level: pace.level })}>
      ${face(pace.level)}
      <span><strong>${pace.name}</strong><small>${pace.about}</small><small class="rung-facts">${results[pace.level - 1]}</small></span>
    </button>
    <details class="more"><summary>${say("progress.what_counts")}</summary><p>${say("progress.what_counts_text")}</p></details>
  </section>`;

const noRating = () =>
  html`<a class="tile" href="#puzzles">${captioned(puzzle, say("progress.try_puzzle"), say("progress.no_rating"))}</a>`;

/** @type {PageScreen<"progress">} */
export const progress = {
  draw: (view, send) =>
    html`<section class="page progress-page" aria-busy=${view.counting}>
      <header><h2>${say("progress.title")}</h2>${gameSwitch(view.game, send)}</header>
      <ul class="figures">${view.figures.map(figure)}</ul>
      ${playingRating(view, send)}
      ${diagnosis(view.diagnosis, send)}
      <section class="climb">
        <h3>${say("progress.ladder")} <small class="counting" role="status">${view.counting ? say("progress.counting") : ""}</small></h3>
        <p>${say("progress.ladder_about")}</p>
        ${ladder(view, send)}
      </section>
      <section>
        <h3>${say("progress.badges")}</h3>
        <p>${say("progress.badges_about")}</p>
        <ul class="box badges">${view.badges.map(badge)}</ul>
      </section>
      <section>
        <h3>${say("progress.rating")}</h3>
        ${view.graphs.length ? view.graphs.map(ratingBox) : noRating()}
      </section>
    </section>`,
};
