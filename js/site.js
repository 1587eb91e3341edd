// Where this copy of the site is. Others may share its origin, and with that every name in the browser's storage.

import { prefixOf } from "./caches.js";

// Every script is in assets/, whatever the address of the page.
export const SITE = new URL("..", import.meta.url);
/** The database's name, and the start of every other. */
export const PREFIX = prefixOf(SITE);
/** The player who has the database that is named so. */
export const FIRST_PLAYER = "first";
/** The same as `PREFIX`, for a player or for their list. @param {string} key */
export const prefixFor = (key) => (key === FIRST_PLAYER ? PREFIX : `${PREFIX}:${key}`);
/** The same in the releases whose copies all shared them. */
export const SHARED_PREFIX = "crownhead";
