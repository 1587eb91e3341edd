const [FIRST_MS, LONGEST_MS] = [5000, 300_000];

/**
 * Resolve when a download is worth another try: when the network is back, which can happen with no word from the
 * browser, so also after a wait that doubles.
 * @param {number} failures how many tries have failed before this last one
 * @returns {Promise<void>}
 */
export function timeToRetry(failures) {
  return new Promise((resolve) => {
    const timer = setTimeout(done, Math.min(FIRST_MS * 2 ** failures, LONGEST_MS));
    function done() {
      clearTimeout(timer);
      removeEventListener("online", done);
      resolve();
    }
    addEventListener("online", done);
  });
}
