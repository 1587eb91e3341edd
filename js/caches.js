/**
 * The names of our caches. Other sites may share the origin, and other copies of this one, so each holds the path.
 * @param {string | URL} site the address of the site's folder
 */
export function cacheNames(site) {
  const prefix = `crownhead:${new URL(site).pathname}`;
  return { app: `${prefix}:app`, tables: `${prefix}:tables`, languages: `${prefix}:languages` };
}
