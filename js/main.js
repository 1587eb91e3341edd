// The page: input goes to Python, and each reply is stored, sounded and drawn.

import { nothing, render } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { connect } from "./bridge.js";
import { carry, showAwaiting } from "./far/index.js";
import { saveFile } from "./files.js";
import { keepOffline } from "./offline.js";
import { followPlayers, playersGreeting, playersSheet, showPlayers, switchPlayer } from "./players.js";
import { analyse } from "./screens/analyse/index.js";
import { exercise } from "./screens/exercise.js";
import { games } from "./screens/games/index.js";
import { course } from "./screens/learn/course.js";
import { learn } from "./screens/learn/index.js";
import { openings } from "./screens/openings.js";
import { play } from "./screens/play/index.js";
import { practise } from "./screens/practise/index.js";
import { progress } from "./screens/progress.js";
import { puzzles } from "./screens/puzzles.js";
import { review } from "./screens/review/index.js";
import { worksheet } from "./screens/worksheet.js";
import { playSound, prepareSound, soundBoards } from "./sounds.js";
import { answer, newsOf, persist, stateOf } from "./store.js";
import { browserIsNewEnough } from "./support.js";
import { arrival, carryOwnOver, keepLastView, keepOwn, keepStalls, lastView, own, player, stalls } from "./tab.js";
import { say } from "./text.js";
import { followToday, showToday } from "./today.js";
import { firstView, followSetting, language, languageMessage, showLanguage } from "./translation.js";
import { aids, announce, takeKey } from "./ui/aids.js";
import { keepingFocus } from "./ui/focus.js";
import { homeScreen, homeSheet, showHomeSheet } from "./ui/home-screen.js";
import { masthead, openShortcuts } from "./ui/masthead.js";
import { notify, placeNotices, showProgress } from "./ui/notices.js";
import { whenLinkSent } from "./ui/share.js";
import { shieldTap } from "./ui/taps.js";

/** @type {{[S in AppScreen]: PageScreen<S>}} */
const SCREENS = {
  play,
  learn,
  course,
  practise,
  puzzles,
  exercise,
  openings,
  worksheet,
  analyse,
  games,
  review,
  progress,
};
const RETRY_MS = 20_000;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

carryOwnOver();
/** Messages queue behind the greeting, so it must give the address that they were made at. */
let greetingAddress = location.hash;
const python = connect({ greeting, onReply, onProgress: showProgress, onState, onError, onStall });
/** @type {<S extends keyof py.Messages>(screen?: S) => Send<S>} */
const sender =
  (screen) =>
  (type, ...fields) => {
    // The computer does not pause over a move that has already waited for Python.
    const early = screen === "play" && !running ? { queued_at: Date.now() } : {};
    python.send({ ...Object(fields[0]), ...early, screen, type });
  };
/** @type {Send<"shell">} */
const tell = sender();

const last = lastView(language);
const first = last?.shown ?? firstView();
const views = /** @type {Partial<py.Views> & {play: py.PlayView}} */ ({ play: first[1] });
let settings = first[2];
let stars = last?.stars ?? 0;
let awaiting = 0;
// A link is about to replace the game, so until then show an empty board and not the wrong pieces.
if (currentScreen() === "play" && location.hash.includes("?")) emptyPlayBoard();
// So is a new board, in place of a game that ended in an earlier visit.
if (views.play.stale_from && (arrival !== "reload" || Date.now() > views.play.stale_from)) {
  views.play = { .../** @type {py.PlayView} */ (firstView()[1]), board: views.play.board, game: views.play.game };
  views.play.status = { text: "" };
  emptyPlayBoard();
}
/** Where the reader was on each screen. One with a board always opens at the top. @type {Record<string, number>} */
const scrolled = {};
let undrawn = false;
/** Which Python is running, if any: an answer is only for the one that asked. @type {object | null} */
let running = null;
/** A Python that keeps dying is left to the player to start. */
let restartsLeft = 3;

function emptyPlayBoard() {
  const { size, cells } = views.play.board;
  views.play = { ...views.play, at_rest: false, board: { size, cells, pieces: {} } };
}

function currentScreen() {
  const [name] = location.hash.slice(1).split(/[/?]/);
  return /** @type {AppScreen} */ (Object.hasOwn(SCREENS, name) ? name : "play");
}

/** @template {AppScreen} S @param {S} name */
function screenNamed(name) {
  const [{ draw, open, keys }, view, send] = [SCREENS[name], /** @type {py.Views[S]} */ (views[name]), sender(name)];
  return { drawn: () => (view ? draw(view, send) : nothing), open: () => open?.(send), keys: keys?.(send) ?? {} };
}

function drawMasthead() {
  /** @type {Form<keyof py.Settings>} */
  const form = { values: settings, change: (name, value) => tell("setting", { name, value }) };
  const sheet = homeSheet(tell, sender("games"), draw);
  render([masthead(currentScreen(), { stars, awaiting }, form, draw), sheet, playersSheet()], element("masthead"));
}

/** Tell the styles what is on show, and how. */
function markPage() {
  const { theme, set, numbers, analysis_numbers: analysisNumbers, variant } = settings;
  const marks = { screen: currentScreen(), theme, set, numbers, analysisNumbers, variant };
  Object.assign(document.documentElement.dataset, marks);
}

function draw() {
  const name = currentScreen();
  const { dataset } = document.documentElement;
  const left = dataset.screen !== name && dataset.screen;
  if (left) {
    scrolled[left] = scrollY;
    // It gets no view to say that its dialog has closed.
    Object.assign(views[/** @type {AppScreen} */ (left)] ?? {}, { dialog: null });
  }
  markPage();
  keepingFocus(() => {
    drawMasthead();
    render(keyed(name, screenNamed(name).drawn()), element("screen"));
    const boardless = name === "games" || name === "practise" || name === "worksheet" || name === "progress";
    render(boardless ? nothing : aids(sender(name)), element("aids"));
  });
  placeNotices();
  const hasBoard = SCREENS[name].hasBoard?.() ?? Boolean(document.querySelector("draughts-board[main]"));
  document.documentElement.toggleAttribute("data-board", hasBoard);
  if (left) scrollTo(0, name === "games" ? (scrolled[name] ?? 0) : 0);
  shieldTap();
}

function openScreen() {
  draw();
  screenNamed(currentScreen()).open();
}

async function greeting() {
  const [{ state, failure }, players] = await Promise.all([stateOf(), playersGreeting()]);
  /** @type {py.Messages["shell"]["hello"]} */
  const hello = {
    state,
    own,
    failure,
    address: greetingAddress,
    hidden: document.hidden,
    stalled: stalls.work,
    home_screen: homeScreen,
    locales: [...navigator.languages],
    ...players,
  };
  return { type: "hello", ...hello, ...languageMessage() };
}

/** @type {(reply: py.Reply, status: {settled: boolean}) => void} */
function onReply(reply, { settled }) {
  running ??= {};
  const asker = running;
  for (const request of reply.requests ?? [])
    answer(request).then((found) => asker === running && tell("stored", found));
  if (reply.own) keepOwn(reply.own);
  if (reply.switch) return void switchPlayer(reply.switch, python.stop);
  if (reply.players) {
    showPlayers(reply.players);
    undrawn = true;
  }
  if (reply.today !== undefined) {
    showToday(reply.today);
    undrawn = true;
  }
  if (reply.stalled) keepStalls(reply.stalled);
  if (reply.persist) persist().then((persisted) => asker === running && tell("persisted", { persisted }));
  if (reply.home_sheet !== undefined) {
    showHomeSheet(reply.home_sheet);
    undrawn = true;
  }
  if (reply.download) saveFile(...reply.download);
  if (reply.used_link?.[0] === location.hash) history.replaceState(null, "", reply.used_link[1]);
  if (reply.go) location.hash = reply.go;
  if (reply.outbox) carry(reply.outbox, sender("outbox"));
  if (reply.awaiting) {
    showAwaiting(...reply.awaiting);
    [undrawn, awaiting] = [true, reply.awaiting[0]];
  }
  if (reply.language && reply.language !== language) {
    showLanguage(reply.language);
    // The other screens' last views are in the old language.
    for (const name in views) if (name !== "play") Reflect.deleteProperty(views, name);
    views.play.at_rest = false;
  }
  // In a task of its own: with the drawing, it would hold up a slow phone's input.
  if (reply.sound) setTimeout(playSound, 0, reply.sound);
  for (const notice of reply.notices ?? []) notify({ ...notice, send: tell });
  reply.announcements?.forEach(announce);
  if (reply.stars !== undefined && reply.stars !== stars) [undrawn, stars] = [true, reply.stars];
  if (reply.shown) {
    // Play hears of another game only when it is next shown, and may then set out a new board.
    if (reply.shown[0] !== "play" && reply.shown[2].variant !== settings.variant) {
      emptyPlayBoard();
      keepLastView({ shown: ["play", views.play, reply.shown[2]], language, stars });
    }
    Object.assign(views, { [reply.shown[0]]: reply.shown[1] });
    [undrawn, settings] = [true, reply.shown[2]];
    followSetting(settings.language, tell, drawMasthead);
  }
  // Drawing an answer to an earlier message would undo the preview of a later one.
  if (!(settled && undrawn)) return;
  undrawn = false;
  draw();
  // A selection, a dialog or a look back is gone after a reload, so a picture of one would mislead.
  if (views.play.at_rest) keepLastView({ shown: ["play", views.play, settings], language, stars });
}

/** @type {import("./bridge.js").Listeners["onState"]} */
function onState(state, reason, cutOff) {
  showProgress(0, state === "loading" ? 0 : null);
  if (state === "ready" && settings.sound) setTimeout(prepareSound);
  if (state !== "failed") return;
  const wasRunning = running;
  running = null;
  if ((wasRunning || stalls.fresh) && restartsLeft-- > 0) {
    sayRestarted();
    restart();
  } else if (browserIsNewEnough()) {
    const text = cutOff ? say("page.cut_off") : say("page.failed", { reason });
    notify({ text, action: [say("page.retry"), restart], stays: true, topic: "engine" });
    // A network can come back with no word from the browser.
    if (cutOff) setTimeout(restart, RETRY_MS);
  } else {
    document.documentElement.dataset.tooOld = "";
    if (language !== "en") document.querySelector(".too-old")?.replaceChildren(say("page.too_old"));
  }
}

/** @param {string | null} work */
function onStall(work) {
  keepStalls(work === null ? stalls.work.slice(0, -1) : [...stalls.work, work], work !== null);
}

function sayRestarted() {
  notify({ text: say("page.restarted"), topic: "stalled" });
  keepStalls(stalls.work);
}

function restart() {
  if (document.documentElement.dataset.engine !== "failed") return;
  notify({ text: "", topic: "engine" });
  greetingAddress = location.hash;
  showToday(null);
  python.restart();
  openScreen();
}

/** @param {string} trace */
function onError(trace) {
  console.error(trace);
  notify({ text: say("page.error", { reason: trace.trim().split("\n").at(-1) ?? "" }), stays: true });
}

addEventListener("online", restart);
addEventListener("hashchange", () => {
  tell("address", { address: location.hash });
  openScreen();
});
const sayIfHidden = () => tell("visibility", { hidden: document.hidden });
document.addEventListener("visibilitychange", sayIfHidden);
// A window that was following another takes over the game when the player comes to it.
addEventListener("focus", sayIfHidden);
whenLinkSent((game) => sender("play")("link_sent", { game }));
followToday(sender("today"));
followPlayers(sender("players"), tell);
newsOf(player).onmessage = ({ data }) => tell("elsewhere", { keys: data, focused: document.hasFocus() });
document.addEventListener("keydown", (event) =>
  takeKey(event, { ...screenNamed(currentScreen()).keys, "?": () => openShortcuts(draw) }),
);
soundBoards(() => settings.sound);

history.scrollRestoration = "manual";
if (stalls.fresh) sayRestarted();
keepOffline({
  onReady(firstTime) {
    if (firstTime) notify({ text: say("page.offline_ready") });
    drawMasthead();
  },
  onUpdate(apply) {
    function reload() {
      // A request that reaches the old service worker as it steps down, such as for a table, stalls the handover.
      python.stop();
      apply();
    }
    notify({ text: say("page.update"), action: [say("page.reload"), reload], stays: true });
  },
});
// The browser's first layout is its slowest by far, so the masthead has a frame to itself. A hidden tab has no frames.
markPage();
drawMasthead();
if (document.hidden) openScreen();
else requestAnimationFrame(() => setTimeout(openScreen));
