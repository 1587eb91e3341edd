// What Python says a board looks like (see app/board_view.py), and the geometry for drawing it.

/** @typedef {"dark-man" | "dark-king" | "light-man" | "light-king"} Piece */
/** @typedef {{square: number, name: string, x: number, y: number}} Cell */
/** @typedef {{path: number[], taken: number[]}} Motion */
/**
 * @typedef {object} Destination
 * @property {number} square
 * @property {boolean} next whether it is one hop away, and not the far end of a route
 * @property {Motion | null} preview the move that a click there completes
 */
/**
 * @typedef {object} BoardView
 * @property {number} size
 * @property {Cell[]} cells in order of square number
 * @property {Record<number, Piece>} pieces
 * @property {{path: number[], taken: Record<number, Piece>}} [last]
 * @property {Record<number, Destination[]>} [destinations] for each piece that the player may pick up
 * @property {number | null} [selected]
 * @property {number[]} [trail] the squares of a half-entered jump
 * @property {number[]} [jumped] the pieces that it has jumped
 * @property {number[]} [forced] the pieces that must jump
 * @property {number[][]} [routes] arrows
 * @property {number[][]} [barred] moves that are not allowed, crossed out
 * @property {number[][]} [advice] the engine's moves, the best first
 * @property {number[]} [danger] pieces that could be captured
 * @property {number} [hinted] the piece that a hint points to
 * @property {Record<number, Piece>} [actual] the game's own pieces, while `pieces` shows what could happen
 * @property {Motion[]} [motions] what has just moved
 * @property {"dark" | "light" | null} [winner]
 */

/** The side of a square, in SVG units. */
export const UNIT = 100;

/**
 * The top left corner of a square.
 * @param {BoardView} view
 * @param {number} square
 */
export function corner(view, square) {
  const { x, y } = view.cells[square - 1];
  return { x: x * UNIT, y: y * UNIT };
}

/**
 * The playing square in a column and row, or null.
 * @param {BoardView} view
 * @param {number} x
 * @param {number} y
 */
export function squareAt(view, x, y) {
  return view.cells.find((cell) => cell.x === x && cell.y === y)?.square ?? null;
}

/**
 * What to show after a click until Python answers. It uses only the destinations that Python listed.
 * @param {BoardView} view
 * @param {number | null} square
 * @returns {BoardView}
 */
export function preview(view, square) {
  const { size, cells, selected, destinations = {} } = view;
  const motion = selected && destinations[selected]?.find((destination) => destination.square === square)?.preview;
  if (square === null) return view;
  if (!motion)
    return square in destinations
      ? { ...view, selected: square, routes: [], barred: [], advice: [], motions: [] }
      : view;
  const { [selected]: piece, ...pieces } = view.pieces;
  for (const victim of motion.taken) delete pieces[victim];
  pieces[square] = piece;
  return { size, cells, pieces, last: { path: motion.path, taken: {} }, motions: [motion] };
}
