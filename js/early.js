// The build adds this to the page as an async script, so that Python need not wait for the styles and the first drawing.

import { fetchPack, languageFor, markLanguage } from "./languages.js";
import { launchEarly } from "./launch.js";
import { keptLanguage } from "./tab.js";

const language = languageFor(keptLanguage().setting);
fetchPack(language);
launchEarly();
// Once the page has been drawn, it knows better.
if (!document.documentElement.dataset.screen) markLanguage(language);
