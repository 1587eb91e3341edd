// The board without a pointer: arrow keys, Enter and Space, and the clicks that assistive software makes.

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Event} event */
function squareOf({ target }) {
  return target instanceof SVGElement && target.dataset.cell ? Number(target.dataset.cell) : null;
}

/**
 * Playing squares stand two apart along a row, so up and down zigzag within a pair of columns.
 * @param {py.BoardView} view
 * @param {number} square
 * @param {[number, number]} arrow
 */
function neighbour(view, square, [across, down]) {
  const from = view.cells[square - 1];
  return view.cells.find(({ x, y }) => y === from.y + down && x >> 1 === (from.x >> 1) + across)?.square ?? square;
}

/** @param {import("./board.js").Board} board */
export function listenToKeyboard(board) {
  board.addEventListener("keydown", (event) => {
    const square = squareOf(event);
    if (!square || !board.shown || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in ARROWS) board.focusSquare(neighbour(board.shown, square, ARROWS[event.key]));
    else if (event.key === "Enter" || event.key === " ") board.choose(square);
    else return;
    event.preventDefault();
    event.stopPropagation();
  });

  // A press of the mouse should not take the arrow keys away from the move list.
  board.addEventListener("mousedown", (event) => event.preventDefault());

  board.addEventListener("click", (event) => {
    const square = squareOf(event);
    const fromPointer = event.detail > 0 || (event instanceof PointerEvent && event.pointerType !== "");
    if (square && !fromPointer) board.choose(square);
  });
}
