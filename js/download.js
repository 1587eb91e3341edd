// Downloads. Each file is checked against what the build recorded, and kept for offline use.

import { cacheNames } from "./caches.js";
import { isIntact } from "./integrity.js";
import { SITE } from "./site.js";

export const CACHES = cacheNames(SITE);

/** A page in another site's frame stores nothing, and nor does its worker, which launch.js names for that. */
const EMBEDDED = self.document ? "embedded" in document.documentElement.dataset : self.name === "embedded";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/**
 * @typedef {object} Options
 * @property {Promise<unknown>} [turn] what the network, but not the cache, must wait for
 * @property {(response: Response) => void} [onResponse] sees each attempt before its body is read or checked
 * @property {(received: number) => void} [onBytes]
 */

/** @type {Map<Asset, Promise<unknown>>} */
const writes = new Map();
/** @type {Promise<unknown>} */
let mayWrite = Promise.resolve();

/** Writing to the cache takes time from other work. @param {Promise<unknown>} event */
export function writeAfter(event) {
  mayWrite = event;
}

/** Mark a failure as the network's. @type {(error: Error) => never} */
export function cutOff(error) {
  throw Object.assign(error, { cutOff: true });
}

/** @param {Asset} asset */
export function addressOf(asset) {
  return new URL(asset.url, SITE).href;
}

/**
 * Fetch a file, from the cache if it is there. A damaged copy is thrown away and fetched again past every cache.
 * @param {Asset} asset
 * @param {string} cacheName
 * @param {Options} options
 * @returns {Promise<Bytes>}
 */
export async function download(asset, cacheName, options = {}) {
  const kept = await readCached(asset, cacheName, options);
  if (kept) return kept;
  await options.turn;
  for (const mode of /** @type {const} */ (["default", "reload"])) {
    const response = await fetch(addressOf(asset), { cache: mode }).catch(cutOff);
    if (!response.ok) throw new Error(`${asset.url} could not be downloaded (HTTP ${response.status}).`);
    const bytes = await readIntact(response, asset, options).catch(cutOff);
    if (bytes) {
      keep(asset, cacheName, bytes);
      return bytes;
    }
    // The service worker may have answered with a damaged copy, or have cached this one.
    await useCache(cacheName, (cache) => cache.delete(addressOf(asset)));
  }
  throw new Error(`${asset.url} arrived damaged.`);
}

/**
 * A file, if the cache has it whole.
 * @param {Asset} asset
 * @param {string} cacheName
 * @param {Options} options
 */
export async function readCached(asset, cacheName, options = {}) {
  const response = await self.caches?.match(addressOf(asset), { cacheName }).catch(() => undefined);
  const bytes = response && (await readIntact(response, asset, options).catch(() => undefined));
  if (response && !bytes) await useCache(cacheName, (cache) => cache.delete(addressOf(asset)));
  return bytes;
}

/** @type {(asset: Asset, cacheName: string, bytes: Bytes) => void} */
export function keep(asset, cacheName, bytes) {
  const response = () => new Response(bytes, { headers: { "Content-Type": asset.type } });
  const write = () => useCache(cacheName, (cache) => cache.put(addressOf(asset), response()));
  writes.set(asset, mayWrite.then(write));
}

/** Resolve once the downloads are in the cache, where the service worker finds them instead of fetching them again. */
export function whenCached(/** @type {Asset[]} */ ...only) {
  return Promise.all(only.length ? only.map((asset) => writes.get(asset)) : writes.values());
}

/** @type {(asset: Asset) => Promise<boolean>} */
export const isCached = async (asset) => Boolean(await self.caches?.match(addressOf(asset)).catch(() => undefined));

/**
 * Delete from a cache all but these files.
 * @param {string} cacheName
 * @param {Asset[]} assets
 */
export function keepOnly(cacheName, assets) {
  const wanted = assets.map(addressOf);
  return useCache(cacheName, async (cache) => {
    for (const request of await cache.keys()) if (!wanted.includes(request.url)) await cache.delete(request);
  });
}

/** @param {Bytes} gzipped */
export async function gunzip(gzipped) {
  const stream = new Response(gzipped).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * Plain HTTP and some private windows have no Cache Storage, and a disk can be full. That only costs offline use.
 * @param {string} name
 * @param {(cache: Cache) => Promise<unknown>} action
 */
async function useCache(name, action) {
  if (EMBEDDED) return;
  await self.caches
    ?.open(name)
    .then(action)
    .catch(() => {});
}

/** @type {(response: Response, asset: Asset, options: Options) => Promise<Bytes | undefined>} */
async function readIntact(response, asset, { onResponse, onBytes }) {
  onResponse?.(response);
  const bytes = await readBody(response, asset.size, onBytes);
  return bytes && (await isIntact(bytes, asset.integrity)) ? bytes : undefined;
}

/**
 * The body, unless it is not of the expected size.
 * @param {Response} response
 * @param {number} size
 * @param {(received: number) => void} [onBytes]
 */
async function readBody(response, size, onBytes) {
  const bytes = new Uint8Array(size);
  const reader = response.body?.getReader();
  let received = 0;
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    if (received + chunk.value.length > size) return undefined;
    bytes.set(chunk.value, received);
    received += chunk.value.length;
    onBytes?.(received);
  }
  return received === size ? bytes : undefined;
}
