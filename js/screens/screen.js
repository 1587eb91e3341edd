// What main.js asks of each screen.

/** @typedef {(type: string, fields?: object) => void} Send  Calls `on_<type>` in the screen's controller. */
/**
 * @typedef {object} Screen
 * @property {string} [label] its name in the navigation, if it is there
 * @property {(view: any, send: Send) => unknown} draw the view is undefined until Python has sent one
 * @property {boolean} [board] whether it has a main board
 * @property {(send: Send) => void} [open] called each time that it comes on show, and when Python starts again
 * @property {Record<string, [type: string, fields?: object]>} [keys] messages by key, such as "Escape" or "Ctrl+z"
 */

export {};
