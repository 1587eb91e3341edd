// Putting the page into a language, and keeping Python in the same one.

import { ENGLISH, fetchPack, languageFor, markLanguage } from "./languages.js";
import { keepChosenLanguage } from "./tab.js";
import { say, useWords } from "./text.js";
import { notify } from "./ui/notices.js";

const guide = /** @type {HTMLElement} */ (document.getElementById("learn"));
/** @type {Pick<py.LanguagePack, "shown" | "words">} */
const english = JSON.parse(document.getElementById("first-view")?.textContent ?? "");

/** @type {Record<string, py.LanguagePack | undefined>} */
const packs = {};
/** The guide in each language that has been left, to come back to. @type {Record<string, Node[]>} */
const guides = {};
/** The language on show, and the last one that the settings asked for. */
export let language = ENGLISH;
let wanted = languageFor();
/** @type {(() => void) | undefined} */
let retry;

/** @param {string} tag one whose pack is here */
export function showLanguage(tag) {
  const pack = packs[tag];
  if (tag !== language) {
    guides[language] = [...guide.childNodes];
    const parsed = () => document.createRange().createContextualFragment(pack?.guide ?? "").firstChild?.childNodes;
    guide.replaceChildren(...(guides[tag] ?? parsed() ?? []));
  }
  language = tag;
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
 */
export function followSetting(setting, tell) {
  keepChosenLanguage(setting);
  const tag = languageFor(setting);
  if (tag === wanted && tag === language) return;
  if (tag === wanted && retry) return;
  wanted = tag;
  retry = async () => {
    try {
      packs[tag] = await fetchPack(tag);
      if (tag !== wanted) return;
      notify({ text: "", topic: "language" });
      tell("language", languageMessage(tag));
    } catch {
      const text = say("page.language_failed", { name: LANGUAGES[tag].name });
      if (tag === wanted)
        notify({ text, action: [say("page.retry"), () => retry?.()], stays: true, topic: "language" });
    }
  };
  retry();
}

addEventListener("online", () => wanted !== language && retry?.());

// Nothing is drawn until the player's language is here. If it cannot be had, English stands in for now.
if (wanted !== ENGLISH) packs[wanted] = await fetchPack(wanted)?.catch(() => undefined);
showLanguage(packs[wanted] ? wanted : ENGLISH);
