/** @typedef {{worker: Worker, missed: Event[]}} Launch  `missed` holds the worker's events until someone listens. */

/** @type {typeof globalThis & {earlyLaunch?: Launch | false}} */
const shared = globalThis;

/** @returns {Launch} */
function launch() {
  const worker = new Worker(WORKER_URL, {
    type: "module",
    name: "embedded" in document.documentElement.dataset ? "embedded" : "",
  });
  /** @type {Event[]} */
  const missed = [];
  worker.onmessage = worker.onerror = (/** @type {Event} */ event) => missed.push(event);
  return { worker, missed };
}

/** Start a worker for `takeWorker` to find, unless that has run first. */
export function launchEarly() {
  shared.earlyLaunch ??= launch();
}

/** The worker that was started early, or else a new one. */
export function takeWorker() {
  const taken = shared.earlyLaunch || launch();
  shared.earlyLaunch = false;
  return taken;
}
