// The module worker: it passes each message to Python's `crownhead.app.handle`, and the replies back to bridge.js.

import { alarmClock } from "./alarm-clock.js";
import { loadExtras, loadTables, startPython, tablesAreCached } from "./python.js";

/** @typedef {{kind: "message", sequence: number, json: string, work: string} | {kind: "tables"} | {kind: "ping"}} ToWorker */
/**
 * `sequence` numbers the last message of the page that Python has handled. `work` names what Python is about to do,
 * and is null once it has: a worker that hangs can say nothing afterwards.
 * @typedef {{kind: "progress", loaded: number, total: number}
 *   | {kind: "started"}
 *   | {kind: "alive"}
 *   | {kind: "tables", whole: boolean, cache: "kept" | "fetched" | "missing"}
 *   | {kind: "doing", work: string | null}
 *   | {kind: "reply", sequence: number, reply?: object}
 *   | {kind: "error", sequence: number, text: string}
 *   | {kind: "failed", text: string, cutOff?: boolean}} FromWorker
 */

const TICK = '{"type":"tick"}';

// Python's clock raises before 1970 and after 2262. A date that is so wrong only has to go on ticking.
const { now } = Date;
Date.now = () => Math.abs(now()) % 9e12;

/** @type {(message: FromWorker) => void} */
const post = (message) => self.postMessage(message);

async function serve() {
  const pyodide = await startPython((loaded, total) => post({ kind: "progress", loaded, total }));
  /** @type {(json: string) => string} */
  const handle = pyodide.pyimport("crownhead.app").handle;
  const wakeAfter = alarmClock(() => ask(TICK, nextWork));
  let nextWork = "";
  let sequence = 0;
  let faulty = false;
  let tables = Promise.resolve();
  /** The setting, once Python has shown it. @type {boolean | undefined} */
  let wantsSix;

  /** @param {boolean} [asked] the player has just asked for the six-piece tables, and is told how it went */
  function fetchTables(asked) {
    const report = (last = false) => ask(JSON.stringify({ type: "tables", last }));
    tables = tables
      .then(async () => {
        const kept = await tablesAreCached();
        const whole = await loadTables(pyodide, report, () => Boolean(wantsSix)).finally(() => report(true));
        if (asked && wantsSix) ask(JSON.stringify({ type: "six_pieces", whole }));
        post({ kind: "tables", whole, cache: !(await tablesAreCached()) ? "missing" : kept ? "kept" : "fetched" });
      })
      .catch(console.warn);
  }

  /**
   * @param {string} json
   * @param {string} [what] its name as work
   * @param {boolean} [awaited] the page counts answers to its own messages, even empty ones
   */
  function ask(json, what = "", awaited = false) {
    post({ kind: "doing", work: what });
    try {
      const { wake, work = "", fetch_extras, ...reply } = JSON.parse(handle(json));
      nextWork = work;
      if (fetch_extras)
        loadExtras(pyodide)
          .catch(console.warn)
          .then(() => ask('{"type":"extras"}'));
      if (Object.keys(reply).length) post({ kind: "reply", sequence, reply });
      else if (awaited) post({ kind: "reply", sequence });
      wakeAfter(wake);
      const before = wantsSix;
      wantsSix = reply.shown?.[2].six_pieces ?? before;
      if (before === !wantsSix) fetchTables(wantsSix);
      faulty = false;
    } catch (error) {
      // Anything but a Python exception or a bad reply means that the interpreter itself has stopped.
      const survived = error instanceof pyodide.ffi.PythonError || error instanceof SyntaxError;
      post(survived ? { kind: "error", sequence, text: error.message } : { kind: "failed", text: String(error) });
      // Other work may be waiting. A second fault in a row is not tried again, or it could repeat for ever.
      if (survived && json === TICK && !faulty) wakeAfter(0);
      faulty = json === TICK;
    }
    post({ kind: "doing", work: null });
  }

  self.onmessage = (/** @type {MessageEvent<ToWorker>} */ { data }) => {
    if (data.kind === "ping") {
      post({ kind: "alive" });
    } else if (data.kind === "tables") {
      fetchTables();
    } else {
      sequence = data.sequence;
      ask(data.json, data.work, true);
    }
  };
  post({ kind: "started" });
}

serve().catch((error) => post({ kind: "failed", text: String(error), cutOff: error?.cutOff }));
