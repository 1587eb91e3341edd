// What is heard and felt: the beats of any board on the page, and the sounds that Python asks for.

import { samplesOf } from "./timbres.js";

/** @typedef {import("./timbres.js").SoundName} SoundName */

/** Milliseconds on, off, on… @type {Partial<Record<SoundName, number[]>>} */
const VIBRATIONS = {
  move: [8],
  jump: [16],
  crown: [0, 110, 14, 70, 14, 110, 40],
  win: [20, 100, 20, 100, 20, 340, 60],
};
/** How long a game's last sound waits after one of the board's. */
const BREATH_MS = { lift: 0, move: 200, jump: 250, crown: 750 };
/** No two pieces sound quite alike. */
const DETUNE = 0.08;

/** @type {AudioContext | undefined} */
let audio;
/** @type {Record<string, AudioBuffer>} */
const buffers = {};
let boardQuietAt = 0;

/** Opening the audio device blocks the page for a moment, so it is better done before the player's first move. */
export async function prepareSound() {
  // Most of that moment is the start of the browser's audio service, which this brings about without blocking.
  await navigator.mediaDevices?.enumerateDevices().catch(() => {});
  audio ??= new AudioContext();
}

/** Browsers start audio only in answer to a gesture, and a sound may come later, with Python's reply. */
function allowSound() {
  audio ??= new AudioContext();
  // iOS leaves it "interrupted" after a call, or a while in the background.
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** @type {(name: SoundName, nth: number, rate: number) => AudioBuffer} */
function bufferOf(name, nth, sampleRate) {
  const samples = samplesOf(name, nth, sampleRate);
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.copyToChannel(samples, 0);
  return buffer;
}

/** @type {(name: SoundName, delayMs: number, nth?: number) => void} */
function play(name, delayMs, nth = 0) {
  if (audio?.state !== "running") return;
  buffers[name + nth] ??= bufferOf(name, nth, audio.sampleRate);
  const playbackRate = name === "move" || name === "lift" ? 1 + DETUNE * (Math.random() - 0.5) : 1;
  const source = new AudioBufferSourceNode(audio, { buffer: buffers[name + nth], playbackRate });
  source.connect(audio.destination);
  source.start(audio.currentTime + delayMs / 1000);
  // Browsers refuse it, with an error in the console, in another site's frame and before the first tap.
  const mayVibrate = window === top && navigator.userActivation?.hasBeenActive;
  const pattern = VIBRATIONS[name];
  if (pattern && mayVibrate && !matchMedia("(prefers-reduced-motion: reduce)").matches)
    setTimeout(() => navigator.vibrate?.(pattern), delayMs);
}

/** It follows whatever the board is in the middle of. @param {NonNullable<py.Reply["sound"]>} name */
export function playSound(name) {
  play(name, Math.max(0, boardQuietAt - performance.now()));
}

/** @param {() => boolean} isOn the player's setting */
export function soundBoards(isOn) {
  for (const gesture of ["pointerup", "keyup"]) addEventListener(gesture, () => isOn() && allowSound());
  addEventListener("beats", (event) => {
    if (!isOn()) return;
    for (const { kind, after, nth } of /** @type {import("./board/beats.js").BeatsEvent} */ (event).detail) {
      boardQuietAt = Math.max(boardQuietAt, performance.now() + after + BREATH_MS[kind]);
      // In a task of its own: with the drawing, it would hold up a slow phone's input.
      setTimeout(play, 0, kind, after, nth);
    }
  });
}
