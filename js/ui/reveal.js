/** @type {HTMLElement | undefined} */
let latest;

/**
 * Bring an element into view within the nearest `data-scrolls` round it. scrollIntoView would move the page too.
 * @param {Element | undefined} element
 */
export function reveal(element) {
  if (!(element instanceof HTMLElement)) return;
  latest = element;
  requestAnimationFrame(() => {
    const list = element.closest("[data-scrolls]");
    // In a "high" list, what follows the element matters more than what came before.
    const share = list?.getAttribute("data-scrolls") === "high" ? 0.25 : 0.5;
    list?.scrollTo(
      element.offsetLeft + (element.offsetWidth - list.clientWidth) / 2,
      element.offsetTop + (element.offsetHeight - list.clientHeight) * share,
    );
  });
}

// Turning a phone turns a column of moves into a row.
matchMedia("(orientation: portrait)").addEventListener("change", () => reveal(latest));
