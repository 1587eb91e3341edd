// Downloads. Each file is checked against what the build recorded, and kept for offline use.

import { cacheNames } from "./caches.js";
import { isIntact } from "./integrity.js";
import { SITE } from "./site.js";

export const CACHES = cacheNames(SITE);

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/** @type {Promise<unknown>[]} */
const writes = [];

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
 * @param {{onResponse?: (response: Response) => void, onBytes?: (received: number) => void}} [listeners]
 *   `onResponse` sees each attempt before its body is read or checked
 * @returns {Promise<Bytes>}
 */
export async function download(asset, cacheName, { onResponse, onBytes } = {}) {
  const url = addressOf(asset);
  for (const mode of /** @type {const} */ (["default", "reload"])) {
    const kept = await self.caches?.match(url, { cacheName }).catch(() => undefined);
    const response = kept ?? (await fetch(url, { cache: mode }).catch(cutOff));
    if (!response.ok) throw new Error(`${asset.url} could not be downloaded (HTTP ${response.status}).`);
    onResponse?.(response);
    const bytes = await readBody(response, asset.size, onBytes).catch(cutOff);
    if (bytes && (await isIntact(bytes, asset.integrity))) {
      const headers = { "Content-Type": asset.type };
      if (!kept) writes.push(useCache(cacheName, (cache) => cache.put(url, new Response(bytes, { headers }))));
      return bytes;
    }
    await useCache(cacheName, (cache) => cache.delete(url));
  }
  throw new Error(`${asset.url} arrived damaged.`);
}

/** Resolve once the downloads are in the cache, where the service worker finds them instead of fetching them again. */
export function whenCached() {
  return Promise.all(writes);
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
  await self.caches
    ?.open(name)
    .then(action)
    .catch(() => {});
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
