// IndexedDB. Python decides what is read and written, and is the only one to read meaning into it.

import { openDB, unwrap } from "idb";
import { carryFor, carryOver, LEDGER, openExisting, SUMMARIES, under } from "./carry-over.js";
import { FIRST_PLAYER, prefixFor, SHARED_PREFIX } from "./site.js";
import { forgetPlayer, player } from "./tab.js";

/** @typedef {py.Messages["shell"]["stored"]["found"]} Found */

const STORES = ["state", "games", "imported", "studies", "unreadable"];
const OWN_STORES = [...STORES, SUMMARIES];
const MANY_WRITES = 10;
export const ROSTER = "players";

/** @type {Map<string, BroadcastChannel>} */
const channels = new Map();
/** Where the tabs tell each other of their writes to a database. @param {string} database */
export function newsOf(database) {
  const channel = channels.get(database) ?? new BroadcastChannel(`${prefixFor(database)}:stores`);
  channels.set(database, channel);
  return channel;
}
/** A channel does not hear itself, so this one reaches the page's own. Only the first player has a past to carry over. */
const everyTab = new BroadcastChannel(newsOf(FIRST_PLAYER).name);

/** @type {Map<string, Promise<import("idb").IDBPDatabase>>} */
const connections = new Map();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @param {string} database */
function close(database) {
  connections
    .get(database)
    ?.then((db) => db.close())
    .catch(() => {});
  connections.delete(database);
}

/** @param {string} database */
function open(database) {
  const opening =
    connections.get(database) ??
    openDB(prefixFor(database), 2, {
      upgrade(db) {
        for (const name of [...OWN_STORES, LEDGER]) if (!db.objectStoreNames.contains(name)) db.createObjectStore(name);
      },
      blocking: () => close(database), // another tab is waiting to upgrade or delete it
    });
  connections.set(database, opening);
  return opening;
}

/** @param {string} database */
async function exists(database) {
  if (connections.has(database)) return true;
  const db = await openExisting(prefixFor(database));
  db?.close();
  return Boolean(db);
}

/** The first player's ledger stays, or what an earlier release stored would be brought over again. @param {string} database */
async function erase(database) {
  const transaction = (await open(database)).transaction(OWN_STORES, "readwrite");
  await Promise.all([...OWN_STORES.map((name) => transaction.objectStore(name).clear()), transaction.done]);
  forgetPlayer(database);
  if (database === FIRST_PLAYER) return;
  close(database);
  indexedDB.deleteDatabase(prefixFor(database)); // a tab that is asleep may hold this up
}

/** @type {(database: string, made: py.Write[]) => void} */
function announce(database, made) {
  const news = made.filter(({ store }) => store !== SUMMARIES).map(({ store, key }) => [store, key]);
  if (news.length) newsOf(database).postMessage(news);
}

/**
 * Store many new values with no look at each key first, which halves an import's requests. If any is there, none is stored.
 * @type {(db: import("idb").IDBPDatabase, writes: py.Write[]) => Promise<boolean>}
 */
function added(db, writes) {
  const transaction = db.transaction(OWN_STORES, "readwrite");
  const plain = unwrap(transaction); // with no promise for each request
  const done = transaction.done.then(
    () => true,
    () => false,
  );
  for (const { store, key, value } of writes) plain.objectStore(store).add(value, key);
  transaction.commit();
  return done;
}

/** @type {(request: py.Request) => Promise<Found>} */
async function transact(request) {
  const { database = player, writes, puts = [], reads = [], all, keys_of: listed = all, prefix = "", most } = request;
  if (request.erase) return erase(database).then(() => []);
  // Someone who plays alone has no use for a second database.
  if (database === ROSTER && !writes && !(await exists(ROSTER))) return reads.map((at) => [...at, null]);
  const db = await open(database);
  const notes = database === FIRST_PLAYER ? await carryFor(request, db, newsOf(database), everyTab) : [];
  const allNew =
    writes && writes.length > MANY_WRITES && writes.every((each) => each.expected === null && each.value !== null);
  if (allNew && (await added(db, writes))) {
    announce(database, writes);
    return [];
  }
  const transaction = db.transaction(OWN_STORES, writes ? "readwrite" : "readonly");
  transaction.done.catch(() => {}); // a request that fails first says why
  /** @type {(at: [string, string]) => Promise<Found[number]>} */
  const get = async ([store, key]) => [store, key, (await transaction.objectStore(store).get(key)) ?? null];
  if (listed) {
    const [records, range] = [transaction.objectStore(listed), under(prefix)];
    const [keys, values] = await Promise.all([records.getAllKeys(range, most), all ? records.getAll(range, most) : []]);
    return notes.concat(keys.map((key, index) => [listed, String(key), values[index] ?? null]));
  }
  if (!writes) return Promise.all(reads.map(get));
  const held = await Promise.all(writes.map(({ store, key }) => get([store, key])));
  const isMade = writes.map(({ expected }, index) => JSON.stringify(expected) === JSON.stringify(held[index][2]));
  const made = writes.filter((_, index) => isMade[index]);
  /** @type {(store: string, key: string, value: unknown) => Promise<unknown>} */
  const put = (store, key, value) => {
    const records = /** @type {import("idb").IDBPObjectStore<unknown, string[], string, "readwrite">} */ (
      transaction.objectStore(store)
    );
    return value === null ? records.delete(key) : records.put(value, key);
  };
  const changes = made.map(({ store, key, value }) => put(store, key, value));
  if (isMade.every(Boolean)) changes.push(...puts.map((change) => put(...change)));
  // Without this, a tab that closes before the requests report back would lose them.
  transaction.commit();
  await Promise.all([...changes, transaction.done]);
  announce(database, made);
  return held.filter((_, index) => !isMade[index]);
}

/**
 * Answer a request, after all before it. A browser may close the connection unannounced, so a new one gets a second try.
 * @type {(request: py.Request) => Promise<py.Messages["shell"]["stored"]>}
 */
export function answer(request) {
  const attempt = () =>
    transact(request).catch((error) => {
      close(request.database ?? player);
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
    if (keys.length && player === FIRST_PLAYER)
      queue = queue.then(async () => carryOver(await open(player), store, everyTab, keys)).catch(() => close(player));
  }
};

/** @type {(database?: string) => Promise<{state: Record<string, unknown>, failure: string}>} */
export async function stateOf(database) {
  const { found, failure } = await answer({ all: "state", database });
  return { state: Object.fromEntries(found.map(([, name, value]) => [name, value])), failure };
}

/** Ask the browser never to erase what is stored, and say whether it agrees. */
export const persist = async () => Boolean(await navigator.storage?.persist?.().catch(() => false));
