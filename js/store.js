// IndexedDB. Python decides what is read and written, and is the only one to read meaning into it.

import { openDB } from "idb";
import { carryOver, LEDGER } from "./carry-over.js";
import { PREFIX, SHARED_PREFIX } from "./site.js";

/** @typedef {py.Messages["shell"]["stored"]["found"]} Found */

const STORES = ["state", "games", "imported", "studies", "unreadable"];
export const otherTabs = new BroadcastChannel(`${PREFIX}:stores`);
/** A channel does not hear itself, so this one reaches the page's own. */
const everyTab = new BroadcastChannel(otherTabs.name);
/** What is brought over before a store is listed. The imported games may be many, and the start does not need them. */
const CARRIED = new Map([
  ["state", ["games", "studies", "unreadable", "state"]],
  ["imported", ["imported"]],
]);

/** @type {Promise<import("idb").IDBPDatabase> | undefined} */
let opening;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

function close() {
  opening?.then((db) => db.close()).catch(() => {});
  opening = undefined;
}

function open() {
  opening ??= openDB(PREFIX, 1, {
    upgrade(db) {
      for (const name of [...STORES, LEDGER]) if (!db.objectStoreNames.contains(name)) db.createObjectStore(name);
    },
    blocking: close, // a newer version in another tab is waiting to upgrade
  });
  return opening;
}

/** @type {(request: py.Request & {all?: string}) => Promise<Found>} */
async function transact({ writes, reads = [], keys_of: listed, all = listed }) {
  const db = await open();
  for (const store of CARRIED.get(all ?? "") ?? []) await carryOver(db, store, otherTabs);
  const transaction = db.transaction(STORES, writes ? "readwrite" : "readonly");
  transaction.done.catch(() => {}); // a request that fails first says why
  /** @type {(at: [string, string]) => Promise<Found[number]>} */
  const get = async ([store, key]) => [store, key, (await transaction.objectStore(store).get(key)) ?? null];
  if (all) {
    const keys = await transaction.objectStore(all).getAllKeys();
    return Promise.all(keys.map(String).map((key) => (listed ? [all, key, null] : get([all, key]))));
  }
  if (!writes) return Promise.all(reads.map(get));
  const held = await Promise.all(writes.map(({ store, key }) => get([store, key])));
  const made = writes.filter(({ expected }, index) => JSON.stringify(expected) === JSON.stringify(held[index][2]));
  const changes = made.map(({ store, key, value }) => {
    const records = /** @type {import("idb").IDBPObjectStore<unknown, string[], string, "readwrite">} */ (
      transaction.objectStore(store)
    );
    return value === null ? records.delete(key) : records.put(value, key);
  });
  // Without this, a tab that closes before the requests report back would lose them.
  transaction.commit();
  await Promise.all([...changes, transaction.done]);
  otherTabs.postMessage(made.map(({ store, key }) => [store, key]));
  return held.filter((_, index) => !made.includes(writes[index]));
}

/**
 * Answer a request, after all before it. A browser may close the connection unannounced, so a new one gets a second try.
 * @type {(request: Parameters<typeof transact>[0]) => Promise<py.Messages["shell"]["stored"]>}
 */
export function answer(request) {
  const attempt = () =>
    transact(request).catch((error) => {
      close();
      throw error;
    });
  const found = queue.then(attempt).catch(attempt);
  queue = found.catch(() => {});
  return found.then(
    (found) => ({ found, failure: "" }),
    (error) => ({ found: [], failure: String(error) }),
  );
}

// A tab of an earlier release says where it has written.
new BroadcastChannel(`${SHARED_PREFIX}:stores`).onmessage = (/** @type {MessageEvent<string[][]>} */ { data }) => {
  for (const store of STORES) {
    const keys = data.filter((at) => at[0] === store).map((at) => at[1]);
    if (keys.length) queue = queue.then(async () => carryOver(await open(), store, everyTab, keys)).catch(close);
  }
};

/** Ask the browser never to erase what is stored, and say whether it agrees. */
export const persist = async () => Boolean(await navigator.storage?.persist?.().catch(() => false));
