// The second half of a double tap must not land on whatever the first half has put there.

const DOUBLE_TAP_MS = 500;

/** @type {{x: number, y: number, ends: number, control: Element, scene: string} | null} */
let tap = null;

const openDialog = () => document.querySelector("dialog[open]");
/** A square stays as it is, but the ending may come over it. @param {Element} control */
const sceneOf = (control) =>
  control instanceof HTMLElement
    ? `${control.offsetWidth > 0} ${control.textContent} ${openDialog()?.firstElementChild?.textContent}`
    : String(Boolean(document.querySelector(".ending")));

/** @param {MouseEvent} event */
function noteTap({ target, clientX: x, clientY: y, detail }) {
  const control = target instanceof Element && detail > 0 && target.closest("button, a, [data-square]");
  tap = control ? { x, y, ends: performance.now() + DOUBLE_TAP_MS, control, scene: sceneOf(control) } : null;
}
addEventListener("click", noteTap, { capture: true });

/** Call when the page has changed. If what was tapped has gone or means something else, its place is covered for a moment. */
export function shieldTap() {
  if (!tap || performance.now() > tap.ends || sceneOf(tap.control) === tap.scene) return;
  tap.scene = sceneOf(tap.control);
  const shield = Object.assign(document.createElement("div"), { className: "shield" });
  Object.assign(shield.style, { left: `${tap.x}px`, top: `${tap.y}px` });
  shield.onmousedown = (event) => event.preventDefault();
  (openDialog() ?? document.body).append(shield);
  setTimeout(() => shield.remove(), tap.ends - performance.now());
}
