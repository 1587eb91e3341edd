// The sounds, worked out sample by sample so that there is nothing to download. Each is a few struck things, and a
// struck thing is a click and a few sine waves that die away: the method is modal synthesis.

/** @typedef {[ratio: number, amplitude: number, decaySeconds: number]} Mode */
/** @typedef {{click: number, modes: Mode[]}} Material */
/** @typedef {[material: Material, hertz: number, level: number, delaySeconds?: number]} Strike */
/** @typedef {"lift" | "move" | "jump" | "crown" | "win" | "end"} SoundName */

/** @type {(click: number, ...modes: Mode[]) => Material} */
const material = (click, ...modes) => ({ click, modes });

// Wood's partials are out of tune with each other and soon gone. A marimba's bar is cut so that they are in tune.
const PIECE = material(0.7, [1, 1, 0.016], [1.58, 0.6, 0.011], [2.47, 0.45, 0.007], [3.9, 0.3, 0.004]);
const BOARD = material(0, [1, 1, 0.028], [1.72, 0.5, 0.02]);
const BLOCK = material(0.6, [1, 1, 0.038], [2.57, 0.35, 0.012], [4.2, 0.2, 0.005]);
const BAR = material(0.08, [1, 1, 0.15], [4, 0.22, 0.04], [9.9, 0.05, 0.012]);
const BELL = material(0, [1, 1, 0.2], [2.76, 0.25, 0.12]);

const CLICK_SECONDS = 0.0015;
const ATTACK_SECONDS = 0.0004;
/** After this many times its decay, a mode is 60 dB down. */
const DECAYS = 7;
/** A run of jumps climbs the pentatonic scale, so that it is in tune with the crown and the win that may follow. */
const SCALE = [0, 2, 4, 7, 9];
const HIGHEST_JUMP = 12;

/** @param {number} semitones above the C over middle C */
const note = (semitones) => 523.25 * 2 ** (semitones / 12);

/** @type {(level: number, start: number, gap: number, notes: number[]) => Strike[]} */
const tune = (level, start, gap, notes) => notes.map((each, index) => [BAR, note(each), level, start + index * gap]);

/** @type {Record<SoundName, (nth: number) => Strike[]>} */
const STRIKES = {
  lift: () => [[PIECE, 1150, 0.045]],
  move: () => [
    [PIECE, 620, 0.15],
    [BOARD, 185, 0.1],
  ],
  jump(nth) {
    const step = Math.min(nth, HIGHEST_JUMP);
    return [
      [BLOCK, note(12 * Math.floor(step / SCALE.length) + SCALE[step % SCALE.length]), 0.18],
      [BOARD, 185, 0.08],
    ];
  },
  // A second piece is put on the first, and then it rings.
  crown: () => [
    [PIECE, 900, 0.13, 0.11],
    ...tune(0.1, 0.2, 0.07, [7, 12, 16]),
    [BELL, note(19), 0.09, 0.42],
    [BELL, note(24), 0.06, 0.42],
  ],
  win: () => [
    ...tune(0.12, 0, 0.12, [0, 4, 7, 12]),
    ...tune(0.08, 0.6, 0.015, [4, 7, 12, 16]),
    [BELL, note(24), 0.04, 0.62],
  ],
  end: () => tune(0.11, 0, 0.2, [4, 0]),
};

/** @param {Strike} strike */
const endOf = ([{ modes }, , , delay = 0]) => delay + DECAYS * Math.max(...modes.map(([, , decay]) => decay));

/** @type {(samples: Float32Array, rate: number, strike: Strike) => void} */
function addStrike(samples, rate, [{ click, modes }, hertz, level, delay = 0]) {
  const from = samples.subarray(Math.round(delay * rate));
  const attack = ATTACK_SECONDS * rate;
  for (const [ratio, amplitude, decay] of modes) {
    if (2 * hertz * ratio >= rate) continue;
    // A two-pole resonator, which costs two multiplications a sample.
    const [turn, fade] = [(2 * Math.PI * hertz * ratio) / rate, Math.exp(-1 / (decay * rate))];
    const [pull, drag] = [2 * fade * Math.cos(turn), fade * fade];
    const length = Math.min(from.length, DECAYS * decay * rate);
    let last = 0;
    let now = level * amplitude * Math.sin(turn);
    for (let index = 1; index < length; index++) {
      from[index] += now * Math.min(1, index / attack);
      const next = pull * now - drag * last;
      last = now;
      now = next;
    }
  }
  // Seeded noise, with its hiss smoothed off.
  let [seed, smoothed] = [1, 0];
  for (let index = 0; index < DECAYS * CLICK_SECONDS * rate; index++) {
    seed = (seed * 16807) % 2147483647;
    smoothed += 0.45 * (seed / 2 ** 30 - 1 - smoothed);
    from[index] += level * click * smoothed * Math.exp(-index / (CLICK_SECONDS * rate));
  }
}

/** `nth` is a jump's place in its run, from 0. @type {(name: SoundName, nth: number, rate: number) => Float32Array<ArrayBuffer>} */
export function samplesOf(name, nth, rate) {
  const strikes = STRIKES[name](nth);
  const samples = new Float32Array(Math.ceil(Math.max(...strikes.map(endOf)) * rate));
  for (const strike of strikes) addStrike(samples, rate, strike);
  return samples;
}
