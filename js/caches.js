/**
 * The names of our caches. Other sites may share the origin, and other copies of this one, so each holds the path.
 * @param {string | URL} site the address of the site's folder
 */
export function cacheNames(site) {
  const { pathname } = new URL(site);
  return { app: `crownhead:${pathname}:app`, tables: `crownhead:${pathname}:tables` };
}
