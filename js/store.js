// Storage. Python decides what is written, and is the only one to read meaning into it.

import { openDB } from "idb";

/** @typedef {{store: string, key: string, value: unknown}} Write  A null value deletes. */
/** @typedef {{ticket: number, store: string, start: string, limit: number}} Read */

const STORES = ["state", "games", "imported", "studies", "unreadable"];
const LAST_VIEW = "crownhead:last-view";

/** @type {Promise<import("idb").IDBPDatabase> | undefined} */
let opening;

function database() {
  opening ??= openDB("crownhead", 1, {
    upgrade(db) {
      for (const name of STORES) db.createObjectStore(name);
    },
    // A newer version in another tab is waiting to upgrade.
    blocking: () => opening?.then((db) => db.close()),
    terminated() {
      opening = undefined;
    },
  });
  return opening;
}

/**
 * @param {string} store
 * @param {string} [start] the lowest key
 * @param {number} [limit]
 * @returns {Promise<Record<string, unknown>>}
 */
export async function readAll(store, start = "", limit = undefined) {
  const records = (await database()).transaction(store).store;
  const range = IDBKeyRange.lowerBound(start);
  const [keys, values] = await Promise.all([records.getAllKeys(range, limit), records.getAll(range, limit)]);
  return Object.fromEntries(keys.map((key, index) => [key, values[index]]));
}

/**
 * Answer one of Python's reads. The store is counted only for a read from its start, since counting takes a while.
 * @param {Read} request
 */
export async function read({ ticket, store, start, limit }) {
  try {
    const values = await readAll(store, start, limit);
    return { ticket, values, count: start ? 0 : await (await database()).count(store) };
  } catch {
    return { ticket, values: {}, count: null };
  }
}

/**
 * Make all of these writes, or none.
 * @param {Write[]} writes
 */
export async function write(writes) {
  const transaction = (await database()).transaction(STORES, "readwrite");
  const requests = writes.map(({ store, key, value }) =>
    value === null ? transaction.objectStore(store).delete(key) : transaction.objectStore(store).put(value, key),
  );
  // Without this, a tab that closes before the requests report back would lose them.
  transaction.commit();
  await Promise.all([...requests, transaction.done]);
}

/**
 * Remember what to draw on the next visit while Python starts. It is only a picture, so losing it loses nothing.
 * @param {object} picture
 */
export function keepLastView(picture) {
  try {
    localStorage.setItem(LAST_VIEW, JSON.stringify({ build: import.meta.url, picture }));
  } catch {}
}

/** The last view, if this same build drew it: another's may have a different shape. */
export function lastView() {
  try {
    const { build, picture } = JSON.parse(localStorage.getItem(LAST_VIEW) ?? "{}");
    return build === import.meta.url ? picture : undefined;
  } catch {
    return undefined;
  }
}
