// The parts of the guide, whose text is in the page from the start: see py/sitebuild/guide.py.

export const guide = /** @type {HTMLElement} */ (document.getElementById("learn"));
/** They are looked up afresh, since each language has its own. */
export const allLessons = () => /** @type {HTMLElement[]} */ ([...guide.querySelectorAll(".lesson")]);

/** @type {(parent: Element, selector: string) => HTMLElement} */
export const part = (parent, selector) => /** @type {HTMLElement} */ (parent.querySelector(selector));

/** @param {Element} lesson */
export const nameOf = (lesson) => lesson.id.replace("learn/", "");

/**
 * The address of the lesson on the rule that refused a move.
 * @param {string} rule
 */
export const lessonOn = (rule) => `#${guide.querySelector(`[data-explains~="${rule}"]`)?.id ?? guide.id}`;
