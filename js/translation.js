// Putting the page into a language, and keeping Python in the same one.

import { ENGLISH, fetchPack, languageFor, markLanguage } from "./languages.js";
import { timeToRetry } from "./retry.js";
import { keepLanguage, keptLanguage } from "./tab.js";
import { say, useWords } from "./text.js";
import { notify } from "./ui/notices.js";

/** @type {Pick<py.LanguagePack, "shown" | "words">} */
const english = JSON.parse(document.getElementById("first-view")?.textContent ?? "");

/** @type {Record<string, py.LanguagePack | undefined>} */
const packs = {};
/** The language on show, and the last one that the settings asked for. */
export let language = ENGLISH;
let wanted = ENGLISH;
/** Why that one is not on show. @type {{text: string, action: [string, () => void]} | undefined} */
export let languageFailure;

/** @param {string} tag one whose pack is here */
export function showLanguage(tag) {
  const pack = packs[tag];
  language = tag;
  keepLanguage({ shown: tag });
  markLanguage(tag);
  useWords({ ...english.words, ...pack?.words });
}

/** What Python needs in order to speak a language. @returns {py.Messages["shell"]["language"]} */
export const languageMessage = (tag = language) => ({ tag, areas: packs[tag]?.areas });

/** The view that a first visit opens on. */
export const firstView = () => (packs[language] ?? english).shown;

/**
 * Fetch the language that the settings ask for, if that has changed. The page follows when Python has answered in it.
 * @param {string} setting
 * @param {Send<"shell">} tell
 * @param {() => void} redraw
 */
export function followSetting(setting, tell, redraw) {
  keepLanguage({ setting });
  const tag = languageFor(setting);
  if (tag === wanted) return;
  [wanted, languageFailure] = [tag, undefined];
  notify({ text: "", topic: "language" });
  let [failures, arrived] = [0, false];
  async function attempt(asked = false) {
    if (tag !== wanted || arrived) return;
    try {
      packs[tag] = await fetchPack(tag);
      if (tag !== wanted || arrived) return;
      [arrived, languageFailure] = [true, undefined];
      notify({ text: "", topic: "language" });
      tell("language", languageMessage(tag));
    } catch {
      if (tag !== wanted) return;
      const text = say("page.language_failed", { name: LANGUAGES[tag].name });
      languageFailure = { text, action: [say("page.retry"), () => attempt(true)] };
      if (asked || !failures) notify({ ...languageFailure, stays: true, topic: "language" });
      if (!asked) timeToRetry(failures++).then(() => attempt());
      redraw();
    }
  }
  attempt();
}

// Nothing is drawn until the player's language is here. If it cannot be had, the last that could stands in.
for (const tag of new Set([
  languageFor(keptLanguage().setting),
  languageFor(keptLanguage().shown ?? ENGLISH),
  ENGLISH,
])) {
  packs[tag] = await fetchPack(tag)?.catch(() => undefined);
  if (!packs[tag] && tag !== ENGLISH) continue;
  showLanguage(tag);
  wanted = tag;
  break;
}
