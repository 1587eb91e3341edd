// Which language the page is in, and fetching its pack. English is in the page itself.

import { CACHES, download, gunzip } from "./download.js";

export const ENGLISH = "en";

/** @type {typeof globalThis & {packs?: Record<string, Promise<py.LanguagePack>>}} */
const shared = globalThis;

/** The language that a setting means. "auto" is the first that we have of those that the browser asks for. @param {string} setting */
export function languageFor(setting) {
  const tags = Object.keys(LANGUAGES);
  /** @param {string} tag */
  const base = (tag) => tag.toLowerCase().split("-")[0];
  const matches = [setting, ...navigator.languages].map(
    (wanted) => tags.find((tag) => tag === wanted) ?? tags.find((tag) => base(tag) === base(wanted)),
  );
  return matches.find(Boolean) ?? ENGLISH;
}

/** @param {string} tag */
export function markLanguage(tag) {
  document.documentElement.lang = tag;
  document.title = LANGUAGES[tag].title;
}

/** Each pack is fetched once, whichever script asks first. English has none. @param {string} tag */
export function fetchPack(tag) {
  const { pack } = LANGUAGES[tag];
  if (!pack) return undefined;
  const packs = shared.packs ?? {};
  shared.packs = packs;
  packs[tag] ??= download(pack, CACHES.languages)
    .then(gunzip)
    .then((bytes) => JSON.parse(new TextDecoder().decode(bytes)));
  packs[tag].catch(() => delete packs[tag]);
  return packs[tag];
}
