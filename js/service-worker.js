// Serves the whole app from a cache. It is bundled as a classic script, which every browser can run.

import { PrecacheController, PrecacheRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { cacheNames } from "./caches.js";
import { isIntact } from "./integrity.js";

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const site = new URL(scope.registration.scope);
const cacheName = cacheNames(site).app;

const precache = new PrecacheController({ cacheName });
precache.precache(PRECACHE.files);
registerRoute(new PrecacheRoute(precache));

registerRoute(
  ({ request, url }) => request.mode === "navigate" && url.pathname.replace(/index\.html$/, "") === site.pathname,
  async ({ request }) => (await cachedPage().catch(() => undefined)) ?? fetch(request),
);

/**
 * The page, if it and all its scripts and styles are cached and whole. Nothing in the page could repair those.
 * It is cached under a hashed name like them, so one version's page never meets another's files.
 */
async function cachedPage() {
  const cache = await caches.open(cacheName);
  const whole = await Promise.all(PRECACHE.shell.map((url) => keepIfIntact(cache, new URL(url, site).href)));
  const page = whole.every(Boolean) ? await cache.match(PRECACHE.page) : undefined;
  if (!page) return undefined;
  const headers = new Headers(page.headers);
  headers.set("Content-Type", "text/html; charset=utf-8");
  return new Response(page.body, { headers });
}

/** @type {(cache: Cache, url: string) => Promise<boolean>} */
async function keepIfIntact(cache, url) {
  const bytes = await (await cache.match(url))?.arrayBuffer().catch(() => undefined);
  if (bytes && (await isIntact(bytes, precache.getIntegrityForCacheKey(url) ?? ""))) return true;
  await cache.delete(url);
  return false;
}

/** A pack's address without its hash. @param {string} url */
const languageOf = (url) => new URL(url, site).href.replace(/-\w+\.bin$/, "");

/** A new version must work offline in the languages that the player has used. */
async function renewLanguages() {
  const cache = await caches.open(cacheNames(site).languages);
  const used = (await cache.keys()).map(({ url }) => languageOf(url));
  for (const { url, integrity } of PRECACHE.languages)
    if (used.includes(languageOf(url)) && !(await cache.match(url))) await cache.add(new Request(url, { integrity }));
}

async function dropOldLanguages() {
  const cache = await caches.open(cacheNames(site).languages);
  const current = PRECACHE.languages.map(({ url }) => new URL(url, site).href);
  for (const request of await cache.keys()) if (!current.includes(request.url)) await cache.delete(request);
}

scope.addEventListener("install", (event) => event.waitUntil(renewLanguages()));
scope.addEventListener("activate", (event) =>
  event.waitUntil(Promise.all([scope.clients.claim(), dropOldLanguages()])),
);

scope.addEventListener("message", (event) => {
  // Taking over deletes the old version's files, so it waits until the player asks for it.
  if (event.data === "take over") scope.skipWaiting();
  if (event.data === "confirm") event.waitUntil(refill().then((complete) => event.ports[0].postMessage(complete)));
});

/** Fetch what is missing from the cache, and say whether it is now complete. */
async function refill() {
  try {
    const cache = await caches.open(cacheName);
    for (const [url, key] of precache.getURLsToCacheKeys()) {
      if (await cache.match(key)) continue;
      const response = await fetch(url, { integrity: precache.getIntegrityForCacheKey(key) });
      if (!response.ok) return false;
      // A copy, since a response that was redirected cannot answer a navigation.
      await cache.put(key, new Response(response.body, response));
    }
    return true;
  } catch {
    return false;
  }
}
