// Questions about the layout, for the tests to ask of any page. `window.layout` holds them.

{
  const CONTROLS = "a[href], button, select, input, textarea, summary";
  const STEP = /\b[a-j]?\d{1,2}-[a-j]?\d/;
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const name = (part) => (part.ariaLabel || part.textContent.trim() || part.outerHTML).slice(0, 60);
  const overlap = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const hasArea = ({ left, right, top, bottom }) => right - left > 1 && bottom - top > 1;
  const screen = () => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });

  /** What the window and any clipping ancestor leave of a part. */
  function seen(part) {
    let box = overlap(part.getBoundingClientRect(), screen());
    for (let outer = part; outer !== document.body; outer = outer.parentElement) {
      const { overflow, clipPath, position } = getComputedStyle(outer);
      if (clipPath !== "none") return null;
      if (overflow !== "visible") box = overlap(box, outer.getBoundingClientRect());
      if (position === "fixed") break;
    }
    return part.checkVisibility({ visibilityProperty: true }) && hasArea(box) ? box : null;
  }

  const { postMessage } = Worker.prototype;
  let python;
  Worker.prototype.postMessage = function (message) {
    if (message.kind === "message") python = { worker: this, sequence: message.sequence };
    postMessage.call(this, message);
  };

  window.layout = {
    /** The disabled count too, but not the board's squares. */
    controlsInView: () => all(CONTROLS).filter(seen).map(name),

    /** As if Python had sent it. Call it when all has been answered. */
    post(notice) {
      const data = { kind: "reply", sequence: python.sequence, reply: { notices: [notice] } };
      python.worker.dispatchEvent(new MessageEvent("message", { data }));
    },

    underNotices() {
      if (document.querySelector("dialog[open]")) return [];
      const notices = all(".notice").map(seen).filter(Boolean);
      if (!notices.length) return ["no notice is in view"];
      return all(`${CONTROLS}, h1, h2, h3, h4, draughts-board, #status, [role=timer]`)
        .filter((part) => !part.closest("#notices") && seen(part))
        .filter((part) => notices.some((notice) => hasArea(overlap(notice, seen(part)))))
        .map((part) => `a notice and “${name(part)}” overlap`);
    },

    /** For a screen that must not scroll. */
    overflowing() {
      const { scrollWidth, scrollHeight } = document.documentElement;
      const faults = scrollWidth > innerWidth || scrollHeight > innerHeight ? ["the page scrolls"] : [];
      for (const part of all("button, .ending, .ending > .face, .player, .segments label").filter(seen)) {
        const { left, right, top } = part.getBoundingClientRect();
        const scrolls = part.closest("[data-scrolls]");
        const outside = !scrolls && (left < -1 || right > innerWidth + 1 || (top < -1 && !part.closest("dialog")));
        if (outside || (!part.matches(".ending") && part.scrollWidth > part.clientWidth + 1)) faults.push(name(part));
      }
      return faults;
    },

    /** Those that a line could break in, wherever it happens to break today. */
    breakableMoves() {
      const texts = document.createTreeWalker(document.getElementById("screen"), NodeFilter.SHOW_TEXT);
      const found = [];
      while (texts.nextNode()) {
        const { data, parentElement: part } = texts.currentNode;
        if (STEP.test(data) && part.checkVisibility() && !/nowrap|pre$/.test(getComputedStyle(part).whiteSpace))
          found.push(`a line may break in “${data.slice(0, 60)}”`);
      }
      return found;
    },
  };
}
