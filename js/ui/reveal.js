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
    list?.scrollTo(
      element.offsetLeft + (element.offsetWidth - list.clientWidth) / 2,
      element.offsetTop + (element.offsetHeight - list.clientHeight) / 2,
    );
  });
}

// Turning a phone turns a column of moves into a row.
matchMedia("(orientation: portrait)").addEventListener("change", () => reveal(latest));
