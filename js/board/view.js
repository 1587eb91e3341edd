// The geometry of a board's view, whose shape is in app/board/view.py.

/** The side of a square, in SVG units. */
export const UNIT = 100;

/** The top left corner of a square. @type {(view: py.BoardView, square: number) => {x: number, y: number}} */
export function corner(view, square) {
  const { x, y } = view.cells[square - 1];
  return { x: x * UNIT, y: y * UNIT };
}

/** The playing square in a column and row. @type {(view: py.BoardView, x: number, y: number) => number | null} */
const squareAt = (view, x, y) => view.cells.find((cell) => cell.x === x && cell.y === y)?.square ?? null;

/**
 * Where a pointer is on a board, in SVG units.
 * @param {import("./board.js").Board} board
 * @param {PointerEvent} event
 */
export function locate({ shown: view, firstElementChild }, event) {
  const box = firstElementChild?.getBoundingClientRect();
  if (!view || !box) return null;
  const [x, y] = [event.clientX - box.left, event.clientY - box.top].map((offset) => (offset / box.width) * view.size);
  const inside = Math.min(x, y) >= 0 && Math.max(x, y) < view.size;
  return { view, x: x * UNIT, y: y * UNIT, inside, square: squareAt(view, Math.floor(x), Math.floor(y)) };
}

/** @param {py.BoardView} view */
export const selectedOn = (view) => view.trail?.at(-1);

/** Fill in a label's {{placeholders}}. @type {(label: string, values: Record<string, string | number>) => string} */
export const fill = (label, values) =>
  label.replace(/\{\{(\w+)(, number)?\}\}/g, (_, name, number) =>
    number ? values[name].toLocaleString(document.documentElement.lang || undefined) : String(values[name]),
  );

/**
 * What to show after a click until Python answers. It uses only the destinations that Python listed.
 * @param {py.BoardView} view
 * @param {number | null} square
 * @returns {py.BoardView}
 */
export function preview(view, square) {
  const { size, cells, destinations = {} } = view;
  const selected = selectedOn(view);
  const motion = selected && destinations[selected]?.find((destination) => destination.square === square)?.preview;
  if (square === null || square === selected) return view;
  if (!motion)
    return square in destinations
      ? { ...view, trail: [square], routes: [], barred: [], advice: [], motions: [] }
      : view;
  const { [selected]: piece, ...pieces } = view.pieces;
  for (const victim of motion.taken) delete pieces[victim];
  pieces[square] = piece;
  return { size, cells, pieces, last: { path: motion.path, taken: {} }, motions: [motion] };
}
