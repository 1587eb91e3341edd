// What every visit has of games with a friend far away: the means to load the rest.

/** @type {Promise<(orders: py.Orders) => void> | undefined} */
let carrying;
let attempts = 0;

/** @type {(orders: py.Orders, tell: Send<"outbox">) => void} */
export function carry(orders, tell) {
  // A browser remembers an import that failed, so each attempt has an address of its own.
  carrying ??= import(new URL(`${FAR_URL}#${attempts++}`, document.baseURI).href).then(({ carrier }) => carrier(tell));
  carrying.then(
    (carryOut) => carryOut(orders),
    () => {
      carrying = undefined;
      tell("not_loaded");
    },
  );
}

/** @type {(count: number, title: string) => void} */
export function showAwaiting(count, title) {
  document.title = title || LANGUAGES[document.documentElement.lang].title;
  navigator.setAppBadge?.(count).catch(() => {});
}
