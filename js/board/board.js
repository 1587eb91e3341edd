// <draughts-board>: set `view`, and listen for "square" events. With `main` it is the screen's main board, and with
// `still` it is only a picture. With `drawable` it also sends "shape" events. Its "beats" events bubble, for a page
// that makes sounds. It needs nothing of its page.

import { render } from "lit-html";
import artwork from "../../css/board/artwork.svg";
import boardStyles from "../../css/board/board.css";
import pieceStyles from "../../css/board/pieces.css";
import english from "../../py/crownhead/text/en/board.json";
import { animate, animateCrowning, mayAnimate } from "./animate.js";
import { crownedAt, landings } from "./beats.js";
import { drawBoard } from "./draw.js";
import { listenToKeyboard } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";
import { listenForShapes } from "./shapes.js";
import { preview, selectedOn } from "./view.js";

/** @typedef {CustomEvent<{square: number | null, dropped: boolean}>} SquareEvent  null is a light square. */

/** @type {(view: py.BoardView) => string} */
const layout = ({ cells, pieces }) => `${cells[0].x} ${Object.keys(pieces)}`;

const styles = new CSSStyleSheet();
styles.replaceSync(pieceStyles + boardStyles);

export class Board extends HTMLElement {
  /** For a screen reader. */
  static labels = { ...english };
  /** Python's last view, or a preview made from it. @type {py.BoardView | undefined} */
  shown;
  /** @type {py.BoardView | undefined} */
  #view;
  /** @type {Animation[]} */
  #animations = [];
  #listening = false;
  #focus = 0;
  /** @type {import("./draw.js").Gesture} */
  #gesture = {};
  /** Where the player's hand has already put a piece, so that it need not travel there. @type {number | null} */
  #dropped = null;
  /** When the piece that last moved comes to rest. */
  #landsAt = 0;

  connectedCallback() {
    // It has no shadow root, so that scripts can find its squares. All the boards of a page share one set of artwork.
    const root = /** @type {Document | ShadowRoot} */ (this.getRootNode());
    if (!root.adoptedStyleSheets.includes(styles)) root.adoptedStyleSheets.push(styles);
    const drawings = () => document.createRange().createContextualFragment(artwork);
    if (!root.getElementById("draughts-artwork")) (root instanceof Document ? root.body : root).append(drawings());
    if (this.#listening || this.hasAttribute("still")) return;
    this.#listening = true;
    listenToPointer(this);
    listenToKeyboard(this);
    listenForShapes(this);
  }

  /** @param {py.BoardView} view */
  set view(view) {
    if (view === this.#view) return;
    this.#view = view;
    this.#show(view);
    this.#dropped = null;
  }

  /** @param {number | null} square */
  choose(square, dropped = false) {
    if (!this.shown) return;
    this.#dropped = dropped ? square : null;
    const { destinations = {} } = this.shown;
    if (square && square !== selectedOn(this.shown) && destinations[square]?.length)
      this.#tell([{ kind: "lift", after: 0 }]);
    this.#show(preview(this.shown, square));
    this.dispatchEvent(new CustomEvent("square", { detail: { square, dropped } }));
  }

  /** @param {import("./draw.js").Gesture} gesture */
  showGesture(gesture) {
    if (JSON.stringify(gesture) === JSON.stringify(this.#gesture)) return;
    this.#gesture = gesture;
    this.#draw();
  }

  /** @param {number} square */
  focusSquare(square) {
    this.#focus = square;
    this.#draw();
    /** @type {SVGElement | null} */ (this.querySelector(`[data-cell="${square}"]`))?.focus();
  }

  /** @param {py.BoardView} view */
  #show(view) {
    const before = this.shown;
    if (view === before) return;
    this.shown = view;
    this.#draw();
    if (!before || before.size !== view.size) return;
    if (layout(before) !== layout(view)) this.#move(before, view);
    const king = crownedAt(before, view);
    if (!king) return;
    const after = Math.max(0, this.#landsAt - performance.now());
    if (mayAnimate()) animateCrowning(this, view, king, after);
    this.#tell([{ kind: "crown", after }]);
  }

  /** @type {(before: py.BoardView, view: py.BoardView) => void} */
  #move(before, view) {
    for (const animation of this.#animations) animation.finish();
    // A board that has only been turned round keeps its motions, whose pieces have left.
    const motions = (view.motions ?? []).filter(({ path }) => before.pieces[path[0]]);
    const animated = mayAnimate() ? motions.filter(({ path }) => path.at(-1) !== this.#dropped) : [];
    this.#animations = animated.flatMap((motion) => animate(this, before, view, motion));
    if (!motions.length) return;
    const beats = landings(view, motions[0], animated.length > 0);
    this.#landsAt = performance.now() + (beats.at(-1)?.after ?? 0);
    this.#tell(beats);
  }

  /** @param {import("./beats.js").Beat[]} detail */
  #tell(detail) {
    this.dispatchEvent(new CustomEvent("beats", { detail, bubbles: true, composed: true }));
  }

  #draw() {
    const view = this.shown;
    if (!view) return;
    const firstMovable = Object.entries(view.destinations ?? {}).find(([, destinations]) => destinations.length);
    const focus = view.cells[this.#focus - 1]?.square ?? Number(firstMovable?.[0] ?? 1);
    const [main, still] = [this.hasAttribute("main"), this.hasAttribute("still")];
    render(drawBoard(view, { main, still, focus, labels: Board.labels, ...this.#gesture }), this);
  }
}

customElements.define("draughts-board", Board);
