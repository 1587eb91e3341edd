// Bringing over what earlier releases stored, and still store from an open tab, in the database that all copies shared.
// That one is only ever read, since another copy may need it. docs/formats.md describes the method.

import { openDB } from "idb";
import { SHARED_PREFIX } from "./site.js";

/** @typedef {import("idb").IDBPDatabase} Database */
/** @typedef {[store: string, key: string]} StoreKey */

/** By store and key, the text of the value that was last brought over. By store, that all of it once has been. */
export const LEDGER = "carried";
export const SUMMARIES = "summaries";
/** The stores of games. Whoever writes there leaves a note among the summaries. */
const LIBRARY = ["games", "imported", "studies"];
/** Their keys come from their values, so the ledger need not hold those. */
const UNCHANGING = ["imported", "unreadable"];
const PAGE = 250;
/** The start does not wait for a store that has this many games. */
const MANY = 100;
/** A look for changes that are unlikely waits this long, so that the first screen need not share the database. */
const SWEEP_DELAY_MS = 5000;

/** The large stores that may be behind, each with what brings all of it over. @type {Map<string, {run: () => Promise<void>, failed?: boolean}>} */
const sweeps = new Map();
/** It is listed among the summaries' notes while games are missing, and announced when that may have changed. @type {StoreKey} */
const CARRYING = [SUMMARIES, "log/carrying"];
let planned = false;
/** Whether the state shows that an earlier release has been used since it was last looked at. */
let usedSince = false;

/** @param {string} prefix */
export const under = (prefix) => (prefix ? IDBKeyRange.bound(prefix, `${prefix}\uffff`) : null);

/** Opening a database would make one, so that is called off. @param {string} name */
export async function openExisting(name) {
  let absent = false;
  const opening = openDB(name, undefined, {
    upgrade(_db, _from, _to, transaction) {
      absent = true;
      transaction.done.catch(() => {});
      transaction.abort();
    },
  });
  return opening.catch((error) => (absent ? undefined : Promise.reject(error)));
}

const openShared = () => openExisting(SHARED_PREFIX);

/** @type {(db: Database, name: string, keys: IDBValidKey[]) => Promise<any[]>} */
function getEach(db, name, keys) {
  const { store, done } = db.transaction(name);
  done.catch(() => {}); // a request that fails first says why
  return Promise.all(keys.map((key) => store.get(key)));
}

/**
 * The keys whose values may differ from the ledger's.
 * @type {(db: Database, shared: Database, store: string, prefix: string) => Promise<string[]>}
 */
async function keysToCheck(db, shared, store, prefix) {
  const noted = await db.getAllKeys(LEDGER, IDBKeyRange.bound([store, prefix], [store, `${prefix}\uffff`]));
  const known = new Set(noted.map((at) => /** @type {StoreKey} */ (at)[1]));
  const keys = (await shared.getAllKeys(store, under(prefix))).map(String);
  return UNCHANGING.includes(store) ? keys.filter((key) => !known.has(key)) : [...new Set([...keys, ...known])];
}

/**
 * A value is stored and noted in one transaction, so the carrying can be cut off anywhere. The ledger is read before the
 * values and checked again, so of two tabs that race, the slower cannot put back an older one.
 * @type {(db: Database, shared: Database, store: string, keys: string[]) => Promise<StoreKey[]>}
 */
async function carryPage(db, shared, store, keys) {
  const storeKeys = keys.map((key) => [store, key]);
  const noted = await getEach(db, LEDGER, storeKeys);
  const changes = (await getEach(shared, store, keys))
    .map((value = null, index) => {
      const text = UNCHANGING.includes(store) ? "" : JSON.stringify(value);
      return { key: keys[index], value, text, last: noted[index] };
    })
    .filter(({ value, text, last }) => text !== last && !(value === null && last === undefined));
  if (!changes.length) return [];
  const transaction = db.transaction([...new Set([store, "state", LEDGER, SUMMARIES])], "readwrite");
  const [records, state, ledger] = [store, "state", LEDGER].map((name) => transaction.objectStore(name));
  /** @type {StoreKey[]} */
  const written = [];
  const carried = changes.map(async ({ key, value, text, last }) => {
    const noteKey = `carried/${store}/${key}`;
    const [now, here, waiting] = await Promise.all([ledger.get([store, key]), records.get(key), state.get(noteKey)]);
    if (now !== last) return;
    if (last === undefined && here === undefined) {
      written.push([store, key]);
      await records.put(value, key);
    } else if (text && (waiting || text !== JSON.stringify(here))) {
      // Only Python can tell what to keep of two versions.
      written.push(["state", noteKey]);
      await state.put({ version: 1, store, key, base: waiting?.base ?? JSON.parse(last ?? "null"), value }, noteKey);
    }
    await ledger.put(text, [store, key]);
  });
  async function note() {
    await Promise.all(carried);
    const games = written.filter(([name]) => LIBRARY.includes(name));
    if (games.length) await transaction.objectStore(SUMMARIES).put(games, `log/carried-${Date.now()}-${Math.random()}`);
  }
  await Promise.all([note(), transaction.done]);
  return written;
}

/**
 * @param {Database} db
 * @param {string} store
 * @param {BroadcastChannel} news to be told of the stores and keys that are written
 * @param {string[] | string} [keys] or their prefix
 * @returns {Promise<boolean>} whether anything had changed
 */
export async function carryOver(db, store, news, keys = "") {
  let shared;
  let changed = false;
  try {
    shared = await openShared();
    if (!shared?.objectStoreNames.contains(store)) return false;
    const wanted = Array.isArray(keys) ? keys : await keysToCheck(db, shared, store, keys);
    for (let start = 0; start < wanted.length; start += PAGE) {
      const written = await carryPage(db, shared, store, wanted.slice(start, start + PAGE));
      if (written.length) news.postMessage(written);
      changed ||= written.length > 0;
    }
    if (keys === "" && !(await db.get(LEDGER, store))) await db.put(LEDGER, true, store);
  } catch (error) {
    // Until it has worked once, the store would seem to have lost data. Later changes can wait for the next time.
    if (!(await db.get(LEDGER, store))) throw error;
  } finally {
    shared?.close();
  }
  return changed;
}

/** The stores of games that are too large to go through while the player waits. Null if there is no shared database. */
async function largeStores() {
  let shared;
  try {
    shared = await openShared();
    if (!shared) return null;
    const large = [];
    for (const store of LIBRARY.filter(DOMStringList.prototype.contains, shared.objectStoreNames))
      if ((await shared.getAllKeys(store, null, MANY)).length === MANY) large.push(store);
    return large;
  } catch {
    return []; // the carrying meets the same fault, and knows whether it matters
  } finally {
    shared?.close();
  }
}

/** Whether a sweep is unlikely to find anything. @type {(db: Database, store: string) => Promise<boolean>} */
const isCarried = async (db, store) => !usedSince && Boolean(await db.get(LEDGER, store));

/** @type {(db: Database, store: string, news: BroadcastChannel) => void} */
function planSweep(db, store, news) {
  /** @type {Promise<void> | undefined} */
  let running;
  async function carry() {
    const failed = sweeps.get(store)?.failed;
    try {
      await carryOver(db, store, news);
      sweeps.delete(store);
    } catch (error) {
      sweeps.set(store, { run, failed: true });
      throw error;
    } finally {
      running = undefined;
      if (!failed) news.postMessage([CARRYING]); // a second fault would only bring a third
    }
  }
  const run = () => (running ??= carry());
  sweeps.set(store, { run });
  setTimeout(() => sweeps.has(store) && run().catch(() => {}), SWEEP_DELAY_MS);
}

/**
 * Bring over what a request needs. A small store comes with the state. A large one is swept in the background, and
 * meanwhile gives just the keys that are asked for.
 * @param {py.Request} request
 * @param {Database} db
 * @param {BroadcastChannel} others the other tabs
 * @param {BroadcastChannel} everyTab this one too
 * @returns {Promise<[string, string, unknown][]>} what to add to the answer
 */
export async function carryFor({ all, keys_of: listed = all, prefix = "", most, reads = [] }, db, others, everyTab) {
  const large = listed === "state" && (await largeStores());
  if (large) {
    for (const store of [...LIBRARY, "unreadable"]) if (!large.includes(store)) await carryOver(db, store, others);
    const changed = await carryOver(db, "state", others);
    usedSince ||= changed;
    if (changed || !planned) for (const store of large) planSweep(db, store, everyTab);
    planned = true;
  }
  let carrying = false;
  for (const [store, { run, failed }] of sweeps) {
    const keys = reads.filter(([name]) => name === store).map(([, key]) => key);
    const wantsAll = listed === SUMMARIES || (listed === store && !prefix && !most);
    if (wantsAll && !(await isCarried(db, store))) {
      // Every later request would wait too. But a fault can only be reported by a request that meets it.
      if (listed === store || failed) await run();
      else if (sweeps.has(store)) {
        run().catch(() => {});
        carrying = true;
      }
    } else if (listed === store && prefix) await carryOver(db, store, others, prefix);
    else if (keys.length && !(await isCarried(db, store))) await carryOver(db, store, others, keys);
  }
  return carrying ? [[...CARRYING, true]] : [];
}
