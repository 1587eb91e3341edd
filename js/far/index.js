// What every visit has of games with a friend far away: the means to load the rest.

/** @type {typeof import("./carrier.js") | undefined} */
let loaded;
/** @type {Promise<(orders: py.Orders) => void> | undefined} */
let carrying;
let attempts = 0;

/** @type {(orders: py.Orders, tell: Send<"outbox">) => void} */
export function carry(orders, tell) {
  // A browser remembers an import that failed, so each attempt has an address of its own.
  carrying ??= import(new URL(`${FAR_URL}#${attempts++}`, document.baseURI).href).then((module) => {
    loaded = module;
    return module.carrier(tell);
  });
  carrying.then(
    (carryOut) => carryOut(orders),
    () => {
      carrying = undefined;
      tell("not_loaded");
    },
  );
}

/** As SVG. There is no invitation until the carrier has loaded and signed one. @param {string} text */
export const qrCode = (text) => loaded?.qrCode(text, { border: 3 }) ?? "";

/** @type {(count: number, title: string) => void} */
export function showAwaiting(count, title) {
  document.title = title || LANGUAGES[document.documentElement.lang].title;
  navigator.setAppBadge?.(count).catch(() => {});
}
