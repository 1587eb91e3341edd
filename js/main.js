// The page: input goes to Python, and each reply is stored, sounded and drawn.

import { nothing, render } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import words from "../py/crownhead/text/en/page.json";
import "./board/board.js";
import { connect } from "./bridge.js";
import { saveFile } from "./files.js";
import { keepOffline } from "./offline.js";
import { keep, listenToOtherTabs, storedState } from "./persistence.js";
import { analyse } from "./screens/analyse/index.js";
import { games } from "./screens/games/index.js";
import { learn } from "./screens/learn.js";
import { play } from "./screens/play/index.js";
import { puzzles } from "./screens/puzzles.js";
import { review } from "./screens/review.js";
import { allowSound, playSound, prepareSound } from "./sounds.js";
import { keepLastView, lastView, read } from "./store.js";
import { browserIsNewEnough } from "./support.js";
import { fill } from "./text.js";
import { aids, announce, startTyping } from "./ui/aids.js";
import { keepingFocus } from "./ui/focus.js";
import { masthead, openShortcuts } from "./ui/masthead.js";
import { notify, showProgress } from "./ui/notices.js";

/** @typedef {import("./ui/fields.js").Form["values"]} Settings */
/**
 * @typedef {object} Reply
 * @property {string} [screen]
 * @property {object} [view]
 * @property {Settings} [settings]
 * @property {import("./store.js").Write[]} [writes]
 * @property {import("./store.js").Read[]} [reads]
 * @property {{name: string, text: string}} [download]
 * @property {import("./ui/notices.js").Notice[]} [notices]
 * @property {string[]} [announcements]
 * @property {string} [sound]
 * @property {{used: string, replacement: string}} [address] a link that has been acted on
 * @property {string} [go] an address to move to
 */

/** @type {Record<string, import("./screens/screen.js").Screen>} */
const SCREENS = { play, learn, puzzles, analyse, games, review };
const HOME = "play";

/** Messages queue behind the greeting, so it must give the address that they were made at. */
let greetingAddress = location.hash;
const python = connect({ greeting, onReply, onProgress, onState, onError });

/** @type {{view: any, settings: Settings}} */
const first = lastView() ?? JSON.parse(element("first-view").textContent ?? "");
// A link is about to replace the game, so until then show an empty board and not the wrong pieces.
if (currentScreen() === HOME && location.hash.includes("?")) {
  first.view.board = { ...first.view.board, pieces: {}, last: null, destinations: {} };
  first.view.at_rest = false;
}
/** @type {Record<string, {at_rest?: boolean}>} */
const views = { [HOME]: first.view };
let settings = first.settings;
/** Replies that are not yet drawn, because a later message is still unanswered. @type {Reply[]} */
const undrawn = [];
/** Where the reader was on each screen. One with a board always opens at the top. @type {Record<string, number>} */
const scrolled = {};
let running = false;
/** A Python that keeps dying is left to the player to start. */
let restartsLeft = 3;

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

function currentScreen() {
  const [name] = location.hash.slice(1).split(/[/?]/);
  return Object.hasOwn(SCREENS, name) ? name : HOME;
}

/** @type {(screen: string) => import("./screens/screen.js").Send} */
const sender = (screen) => (type, fields) => python.send({ ...fields, screen, type });

function draw() {
  const name = currentScreen();
  const { dataset } = document.documentElement;
  const left = dataset.screen !== name && dataset.screen;
  if (left) scrolled[left] = scrollY;
  Object.assign(dataset, { screen: name, theme: settings.theme, set: settings.set, numbers: settings.numbers });
  /** @type {import("./ui/fields.js").Form} */
  const form = { values: settings, change: (name, value) => python.send({ type: "setting", name, value }) };
  keepingFocus(() => {
    render(masthead(SCREENS, name, form, draw), element("masthead"));
    render(keyed(name, SCREENS[name].draw(views[name], sender(name))), element("screen"));
    render(SCREENS[name].board || name === "learn" ? aids(python.send) : nothing, element("aids"));
  });
  if (left) scrollTo(0, SCREENS[name].board ? 0 : (scrolled[name] ?? 0));
}

function openScreen() {
  const name = currentScreen();
  draw();
  SCREENS[name].open?.(sender(name));
}

/** @param {unknown} error */
function storageFailed(error) {
  notify({ text: fill(words.storage_failed, { reason: String(error) }), stays: true });
}

async function greeting() {
  return { type: "hello", ...(await storedState(storageFailed)), address: greetingAddress, hidden: document.hidden };
}

/**
 * @param {Reply} reply
 * @param {{settled: boolean}} status
 */
function onReply(reply, { settled }) {
  if (reply.writes) keep(reply.writes).catch(storageFailed);
  for (const request of reply.reads ?? []) read(request).then((found) => python.send({ type: "stored", ...found }));
  if (reply.download) saveFile(reply.download.name, reply.download.text);
  if (reply.address?.used === location.hash) history.replaceState(null, "", reply.address.replacement);
  if (reply.go) location.hash = reply.go;
  if (reply.sound) playSound(reply.sound);
  reply.notices?.forEach(notify);
  reply.announcements?.forEach(announce);

  // Drawing an answer to an earlier message would undo the preview of a later one.
  undrawn.push(reply);
  if (!settled) return;
  for (const { screen, view, settings: latest } of undrawn.splice(0)) {
    if (screen && view) views[screen] = view;
    settings = latest ?? settings;
  }
  draw();
  // A selection, a dialog or a look back is gone after a reload, so a picture of one would mislead.
  if (views[HOME].at_rest) keepLastView({ view: views[HOME], settings });
}

/** @type {(loaded: number, total: number) => void} */
function onProgress(loaded, total) {
  showProgress({ loaded, total });
}

/** @type {(state: import("./bridge.js").EngineState, reason: string) => void} */
function onState(state, reason) {
  showProgress(state === "loading" ? { loaded: 0, total: 0 } : null);
  const wasRunning = running;
  running = state === "ready";
  if (running && settings.sound) setTimeout(prepareSound);
  if (state !== "failed") return;
  if (wasRunning && restartsLeft-- > 0) {
    notify({ text: words.restarted });
    return restart();
  }
  if (!browserIsNewEnough()) {
    document.documentElement.dataset.tooOld = "";
    return;
  }
  notify({ text: fill(words.failed, { reason }), action: { text: words.retry, run: restart }, stays: true });
}

function restart() {
  greetingAddress = location.hash;
  python.restart();
  openScreen();
}

/** @param {string} trace */
function onError(trace) {
  console.error(trace);
  notify({ text: fill(words.error, { reason: trace.trim().split("\n").at(-1) ?? "" }), stays: true });
}

addEventListener("hashchange", () => {
  python.send({ type: "address", address: location.hash });
  openScreen();
});
const sayIfHidden = () => python.send({ type: "visibility", hidden: document.hidden });
document.addEventListener("visibilitychange", sayIfHidden);
// A window that was following another takes over the game when the player comes to it.
addEventListener("focus", sayIfHidden);

listenToOtherTabs((state) => python.send({ type: "elsewhere", state, focused: document.hasFocus() }));

document.addEventListener("keydown", (event) => {
  startTyping(event);
  const typing = event.target instanceof Element && event.target.closest("dialog, input, select, textarea");
  if (event.key === "?" && !typing) return openShortcuts(draw);
  const name = currentScreen();
  const message = SCREENS[name].keys?.[(event.ctrlKey || event.metaKey ? "Ctrl+" : "") + event.key];
  if (!message || typing || event.altKey) return;
  event.preventDefault();
  sender(name)(...message);
});

for (const gesture of ["pointerup", "keyup"]) addEventListener(gesture, () => settings.sound && allowSound());

history.scrollRestoration = "manual";
keepOffline({
  onReady: (firstTime) => firstTime && notify({ text: words.offline_ready }),
  onUpdate(apply) {
    function run() {
      // A request that reaches the old service worker as it steps down, such as for a table, stalls the handover.
      python.stop();
      apply();
    }
    notify({ text: words.update, action: { text: words.reload, run }, stays: true });
  },
});
openScreen();
