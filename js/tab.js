// What a tab keeps for itself: its player, their boards, and a picture to draw while Python starts.

import { FIRST_PLAYER, PREFIX, prefixFor, SHARED_PREFIX } from "./site.js";

const AREAS = /** @type {const} */ (["sessionStorage", "localStorage"]);
const PLAYING = `${PREFIX}:playing`;
/** @type {{key: string, name?: string, switched?: boolean} | null} */
const inTab = stored("sessionStorage", PLAYING);
/** A tab stays with its player. A new one starts with whoever played last. @type {NonNullable<typeof inTab>} */
const playing = inTab ?? stored("localStorage", PLAYING) ?? { key: FIRST_PLAYER };
export const player = playing.key;
export const keptName = playing.name ?? "";
/** @type {NonNullable<py.Messages["shell"]["hello"]["arrival"]>} */
export const arrival = !inTab ? "new_tab" : inTab.switched ? "switch" : "reload";

/** @param {string} key a player's */
const namesOf = (key) => ["own", "last-view", "language", "stalls"].map((name) => `${prefixFor(key)}:${name}`);
const [OWN, LAST_VIEW, LANGUAGE, STALLS] = namesOf(player);

/** Web storage may be blocked or full. @type {(area: "sessionStorage" | "localStorage", key: string, value?: object) => any} */
function stored(area, key, value) {
  try {
    if (!value) return JSON.parse(window[area].getItem(key) ?? "null");
    window[area].removeItem(key); // an older value would mislead
    window[area].setItem(key, JSON.stringify(value));
  } catch {}
}

/**
 * Say whether this tab will start as that player from now on.
 * @type {(key: string, name: string, how?: {switched?: boolean, latest?: boolean}) => boolean}
 */
export function keepPlayer(key, name, { switched, latest } = {}) {
  stored("sessionStorage", PLAYING, { key, name, switched });
  if (latest) stored("localStorage", PLAYING, { key, name });
  return (stored("sessionStorage", PLAYING) ?? stored("localStorage", PLAYING))?.key === key;
}

/** @param {string} key a player's */
export function forgetPlayer(key) {
  for (const area of AREAS)
    try {
      for (const name of Object.keys(window[area]))
        if (namesOf(key).some((start) => name.startsWith(start))) window[area].removeItem(name);
    } catch {}
}

/** @type {(list: string) => Record<string, unknown>} */
const ownUnder = (list) =>
  Object.assign(
    {},
    ...(stored("sessionStorage", list) ?? []).map((/** @type {string} */ name) =>
      stored("sessionStorage", `${list}:${name}`),
    ),
  );

export const own = ownUnder(OWN);

/** A tab that has just come from an earlier release has its boards, and perhaps unsaved games, under the old names. */
export function carryOwnOver() {
  if (player === FIRST_PLAYER && !stored("sessionStorage", OWN)) keepOwn(ownUnder(`${SHARED_PREFIX}:own`));
}

/** Each by itself, so that a small value does not pay for a large one. @param {Record<string, unknown>} values */
export function keepOwn(values) {
  stored("sessionStorage", OWN, Object.keys(Object.assign(own, values)));
  for (const [name, value] of Object.entries(values)) stored("sessionStorage", `${OWN}:${name}`, { [name]: value });
}

/**
 * A copy of the setting, which the page needs before the stored data has been read, and the language last shown.
 * @returns {{setting: string, shown?: string}}
 */
export const keptLanguage = () => ({
  setting: "auto",
  ...[LANGUAGE, `${PREFIX}:language`, `${SHARED_PREFIX}:language`]
    .map((name) => stored("localStorage", name))
    .find(Boolean),
});

/** @param {Partial<ReturnType<typeof keptLanguage>>} change */
export function keepLanguage(change) {
  const [before, after] = [keptLanguage(), { ...keptLanguage(), ...change }];
  if (before.setting !== after.setting || before.shown !== after.shown) stored("localStorage", LANGUAGE, after);
}

/**
 * The work that Python has died or hung in, and whether the last of it is news. A new tab would take it up too.
 * @type {{work: string[], fresh: boolean}}
 */
export let stalls = stored("localStorage", STALLS) ?? { work: [], fresh: false };

/** @type {(work: string[], fresh?: boolean) => void} */
export function keepStalls(work, fresh = false) {
  stalls = { work, fresh };
  stored("localStorage", STALLS, stalls);
}

/** @param {py.Reply} picture */
export function keepLastView(picture) {
  for (const area of AREAS) stored(area, LAST_VIEW, { build: import.meta.url, picture });
}

/** Only if this same build drew it: another's may have a different shape. @type {(language: string) => py.Reply | undefined} */
export function lastView(language) {
  const last = stored("sessionStorage", LAST_VIEW) ?? stored("localStorage", LAST_VIEW);
  return last?.build === import.meta.url && last.picture.language === language ? last.picture : undefined;
}
