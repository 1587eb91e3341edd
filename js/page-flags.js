/**
 * Resolve once `<html data-NAME>` has a value that passes the test.
 * @param {"engine" | "offline" | "assets"} name
 * @param {(value: string) => boolean} test
 * @returns {Promise<void>}
 */
export function whenFlag(name, test) {
  const html = document.documentElement;
  return new Promise((resolve) => {
    const observer = new MutationObserver(check);
    function check() {
      const value = html.dataset[name];
      if (value === undefined || !test(value)) return;
      observer.disconnect();
      resolve();
    }
    observer.observe(html, { attributeFilter: [`data-${name}`] });
    check();
  });
}
