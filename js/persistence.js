// Python's writes: into storage, to this app's other tabs, and remembered here for a Python that starts again.

import { readAll, write } from "./store.js";

/** @typedef {Record<string, unknown>} State */

const otherTabs = new BroadcastChannel("crownhead:state");

/** What this tab has written. It outlasts a storage failure, and another tab's different game. @type {State} */
const written = {};
let askedToPersist = false;

/** @param {import("./store.js").Write[]} writes */
export async function keep(writes) {
  const state = Object.fromEntries(
    writes.filter(({ store }) => store === "state").map(({ key, value }) => [key, value]),
  );
  Object.assign(written, state);
  if (Object.keys(state).length) otherTabs.postMessage(state);
  await write(writes);
  if (askedToPersist || writes.every(({ store }) => store === "state")) return;
  // Only once there is a game to lose, since some browsers put the question to the player.
  askedToPersist = true;
  navigator.storage?.persist?.().catch(() => {});
}

/**
 * The state for Python's greeting.
 * @param {(error: unknown) => void} onFailure
 */
export async function storedState(onFailure) {
  const stored = await readAll("state").catch(onFailure);
  return { state: { ...stored, ...written }, complete: stored !== undefined };
}

/** Which game or study a value is. Settings and progress have no key, since all tabs share them. @param {any} value */
const keyOf = (value) => value?.key;

/** @param {(state: State) => void} listener hears what another tab has written */
export function listenToOtherTabs(listener) {
  otherTabs.onmessage = (/** @type {MessageEvent<State>} */ { data }) => {
    for (const [name, value] of Object.entries(data)) {
      if (name in written && keyOf(value) === keyOf(written[name])) written[name] = value;
    }
    listener(data);
  };
}
