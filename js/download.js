// The worker's downloads. Each file is checked against what the build recorded, and kept for offline use.

import { cacheNames } from "./caches.js";

// The worker's script is in assets/.
const SITE = new URL("..", location.href);
export const CACHES = cacheNames(SITE);

/**
 * Fetch a file, from the cache if it is there. A damaged copy is thrown away and fetched again past every cache.
 * @param {Asset} asset
 * @param {string} cacheName
 * @param {{onResponse?: (response: Response) => void, onBytes?: (received: number) => void}} [listeners]
 *   `onResponse` sees each attempt before its body is read or checked
 * @returns {Promise<Blob>}
 */
export async function download(asset, cacheName, { onResponse, onBytes } = {}) {
  const url = new URL(asset.url, SITE);
  const cache = await openCache(cacheName);
  for (const mode of /** @type {const} */ (["default", "reload"])) {
    const kept = await cache?.match(url);
    const response = kept ?? (await fetch(url, { cache: mode }));
    if (!response.ok) throw new Error(`${asset.url} could not be downloaded (HTTP ${response.status}).`);
    onResponse?.(response);
    const body = await readBody(response, asset.type, onBytes);
    if (await isIntact(body, asset)) {
      // The service worker finds it there, and does not download it again. A full disk only costs offline use.
      if (!kept) await cache?.put(url, new Response(body)).catch(() => {});
      return body;
    }
    await cache?.delete(url);
  }
  throw new Error(`${asset.url} arrived damaged.`);
}

/**
 * Delete from a cache all but these files.
 * @param {string} cacheName
 * @param {Asset[]} assets
 */
export async function keepOnly(cacheName, assets) {
  const cache = await openCache(cacheName);
  const wanted = assets.map((asset) => new URL(asset.url, SITE).href);
  for (const request of (await cache?.keys()) ?? []) {
    if (!wanted.includes(request.url)) await cache?.delete(request);
  }
}

/** @param {Blob} gzipped */
export function gunzip(gzipped) {
  return new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip")));
}

/**
 * There is no Cache Storage over plain HTTP, or in some private windows.
 * @param {string} name
 */
function openCache(name) {
  return self.caches?.open(name).catch(() => undefined);
}

/**
 * @param {Response} response
 * @param {string} type
 * @param {(received: number) => void} [onBytes]
 */
async function readBody(response, type, onBytes) {
  const chunks = [];
  const reader = response.body?.getReader();
  for (let received = 0, chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    chunks.push(chunk.value);
    received += chunk.value.length;
    onBytes?.(received);
  }
  return new Blob(chunks, { type });
}

/**
 * @param {Blob} body
 * @param {Asset} asset
 */
async function isIntact(body, asset) {
  if (body.size !== asset.size) return false;
  if (!crypto.subtle) return true; // Plain HTTP again.
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", await body.arrayBuffer()));
  return `sha256-${btoa(String.fromCharCode(...hash))}` === asset.integrity;
}
