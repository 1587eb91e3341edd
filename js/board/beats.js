// The moments of a move that can be heard or felt, timed to its animation. The board only tells of them.

/** `after` is in milliseconds, and `nth` is a jump's place in its run. @typedef {{kind: "lift" | "move" | "jump" | "crown", after: number, nth?: number}} Beat */
/** @typedef {CustomEvent<Beat[]>} BeatsEvent */

const STEP_MS = 170;
export const HOP_MS = 230;
/** Between the jumps of a run that is not animated. */
const QUICK_MS = 110;

/** @param {py.Motion} motion */
export const leaps = ({ path, taken }) => taken.length > 0 || path.length > 2;

/** @param {py.Motion} motion */
export const travelTime = (motion) => (motion.path.length - 1) * (leaps(motion) ? HOP_MS : STEP_MS);

/**
 * One for each square that the piece lands on. A run that is entered hop by hop goes on counting.
 * @type {(view: py.BoardView, motion: py.Motion, animated: boolean) => Beat[]}
 */
export function landings(view, motion, animated) {
  const hops = motion.path.length - 1;
  const jumps = motion.taken.length || (view.jumped?.length ?? 0);
  return motion.path.slice(1).map((_, hop) => ({
    kind: jumps ? "jump" : "move",
    after: animated ? ((hop + 1) * travelTime(motion)) / hops : hop * QUICK_MS,
    nth: jumps ? Math.max(0, jumps - hops + hop) : 0,
  }));
}

/**
 * Where a man has just become a king. A preview may already have put it there, as a man.
 * @type {(before: py.BoardView, view: py.BoardView) => number | undefined}
 */
export function crownedAt(before, view) {
  const path = view.motions?.at(-1)?.path ?? [];
  const end = path[path.length - 1];
  const was = before.pieces[path[0]] ?? before.pieces[end];
  return was?.endsWith("man") && view.pieces[end] === was.replace("man", "king") ? end : undefined;
}
