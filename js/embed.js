// embed.html: a game, an exercise or a board in another site's page. It stores nothing and reads nothing of the
// player's, so Python's requests to the stores go unanswered.

import { html, render } from "lit-html";
import away from "lucide-static/icons/external-link.svg";
import soundOn from "lucide-static/icons/volume-2.svg";
import soundOff from "lucide-static/icons/volume-x.svg";
import { connect } from "./bridge.js";
import { fetchPack, languageFor, markLanguage } from "./languages.js";
import { exercise } from "./screens/exercise.js";
import { play } from "./screens/play/index.js";
import { viewer } from "./screens/viewer.js";
import { playSound, soundBoards } from "./sounds.js";
import { say, useWords } from "./text.js";
import { aids, announce, takeKey } from "./ui/aids.js";
import { icon } from "./ui/buttons.js";
import { keepingFocus } from "./ui/focus.js";
import { notify, placeNotices } from "./ui/notices.js";
import { shieldTap } from "./ui/taps.js";

const SCREENS = { exercise, play, viewer };
/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const { dataset } = document.documentElement;

/** @type {py.Reply["shown"]} */
let shown;
/** @type {Record<string, () => void>} */
let keys = {};

async function greeting() {
  const tag = languageFor(new URLSearchParams(location.hash.split("?")[1]).get("lang") ?? "auto");
  const pack = await fetchPack(tag)?.catch(() => undefined);
  /** @type {py.Messages["shell"]["embed"]} */
  const embed = { address: location.hash, ...(pack && { tag, areas: pack.areas }) };
  return { type: "embed", ...embed };
}

const python = connect({
  greeting,
  onReply,
  onProgress: (loaded, total) => Object.assign(element("loading"), { max: total, value: loaded }),
  onState: (state, reason) => state === "failed" && render(html`<p class="box">${reason}</p>`, element("screen")),
  onError: console.error,
});

/** A game has no row to spare, and needs a switch for its sound. @param {py.Settings} settings */
const corner = ({ sound }) =>
  html`<div class="corner">
    <button type="button" class="icon-button" aria-label=${say("page.sound")} title=${say("page.sound")} aria-pressed=${sound}
      @click=${() => python.send({ type: "setting", name: "sound", value: !sound })}>${icon(sound ? soundOn : soundOff)}</button>
    <a class="icon-button" href=${`./${location.hash}`} target="_blank" aria-label=${say("practise.open_whole")}
      title=${say("practise.open_whole")}>${icon(away)}</a>
  </div>`;

/** @type {(reply: py.Reply, status: {settled: boolean}) => void} */
function onReply(reply, { settled }) {
  shown = reply.shown ?? shown;
  if (reply.words) useWords(reply.words);
  if (reply.language) markLanguage(reply.language);
  if (!shown) return;
  reply.notices?.forEach(notify);
  reply.announcements?.forEach(announce);
  if (reply.sound && shown[0] === "play") setTimeout(playSound, 0, reply.sound);
  if (!settled) return;
  const [name, view, settings] = /** @type {[keyof typeof SCREENS, any, py.Settings]} */ (shown);
  /** @type {AnySend & Send<"board">} */
  const send = (/** @type {string} */ type, fields = {}) => python.send({ ...fields, screen: name, type });
  keys = SCREENS[name].keys?.(send) ?? {};
  dataset.screen = name;
  // This lets the endgame tables be fetched, which only an exercise needs.
  if (name === "exercise") dataset.offline = "unavailable";
  const whole = html`<a class="whole" href=${`./${location.hash}`} target="_blank">${say("practise.open_whole")}</a>`;
  keepingFocus(() => {
    render([SCREENS[name].draw(view, send), name === "play" ? corner(settings) : whole], element("screen"));
    render(aids(send), element("aids"));
  });
  placeNotices();
  shieldTap();
}

soundBoards(() => shown?.[0] === "play" && shown[2].sound);
addEventListener("hashchange", () => location.reload());
document.addEventListener("keydown", (event) => takeKey(event, keys));
