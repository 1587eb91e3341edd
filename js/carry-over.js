// Bringing over what earlier releases stored, and still store from an open tab, in the database that all copies shared.
// That one is only ever read, since another copy may need it. docs/formats.md describes the method.

import { openDB } from "idb";
import { SHARED_PREFIX } from "./site.js";

/** @typedef {import("idb").IDBPDatabase} Database */
/** @typedef {[store: string, key: string]} StoreKey */

/** By store and key, the text of the value that was last brought over. By store, that all of it once has been. */
export const LEDGER = "carried";
/** Their keys come from their values, so the ledger need not hold those. */
const UNCHANGING = ["imported", "unreadable"];
const PAGE = 1000;

/** Opening a database would make one, so that is called off. */
async function openShared() {
  let absent = false;
  const opening = openDB(SHARED_PREFIX, undefined, {
    upgrade(_db, _from, _to, transaction) {
      absent = true;
      transaction.done.catch(() => {});
      transaction.abort();
    },
  });
  return opening.catch((error) => (absent ? undefined : Promise.reject(error)));
}

/** @type {(db: Database, name: string, keys: IDBValidKey[]) => Promise<any[]>} */
function getEach(db, name, keys) {
  const { store, done } = db.transaction(name);
  done.catch(() => {}); // a request that fails first says why
  return Promise.all(keys.map((key) => store.get(key)));
}

/** The keys whose values may differ from the ledger's. @type {(db: Database, shared: Database, store: string) => Promise<string[]>} */
async function keysToCheck(db, shared, store) {
  const noted = await db.getAllKeys(LEDGER, IDBKeyRange.bound([store], [store, []]));
  const known = new Set(noted.map((at) => /** @type {StoreKey} */ (at)[1]));
  const keys = (await shared.getAllKeys(store)).map(String);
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
  const transaction = db.transaction([...new Set([store, "state", LEDGER])], "readwrite");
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
  await Promise.all([...carried, transaction.done]);
  return written;
}

/**
 * @param {Database} db
 * @param {string} store
 * @param {BroadcastChannel} news to be told of the stores and keys that are written
 * @param {string[]} [keys] all, if none are given
 */
export async function carryOver(db, store, news, keys) {
  let shared;
  try {
    shared = await openShared();
    if (!shared?.objectStoreNames.contains(store)) return;
    const wanted = keys ?? (await keysToCheck(db, shared, store));
    for (let start = 0; start < wanted.length; start += PAGE) {
      const written = await carryPage(db, shared, store, wanted.slice(start, start + PAGE));
      if (written.length) news.postMessage(written);
    }
    if (!keys && !(await db.get(LEDGER, store))) await db.put(LEDGER, true, store);
  } catch (error) {
    // Until it has worked once, the store would seem to have lost data. Later changes can wait for the next time.
    if (!(await db.get(LEDGER, store))) throw error;
  } finally {
    shared?.close();
  }
}
