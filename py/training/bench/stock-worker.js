// Stock Pyodide, with micropip installing the wheel: the baseline for start-up, and where the workloads run.

import { alarmClock } from "../../../js/alarm-clock.js";

/** @type {import("pyodide").PyodideAPI} */
let pyodide;

/** @param {string} path */
const address = (path) => new URL(path, location.href).href;

/** @type {Record<string, (...args: any[]) => unknown>} */
const commands = {
  async start(micropip, wheel) {
    const { loadPyodide } = await import(address("pyodide/pyodide.mjs"));
    pyodide = await loadPyodide();
    await pyodide.loadPackage(address(micropip), { messageCallback() {} });
    // chardet is only for reading files, and our own start-up does not fetch it either.
    await pyodide.pyimport("micropip").install.callKwargs(address(wheel), { deps: false });
  },

  python: (code) => pyodide.runPython(code),

  /** Search in slices as the app's worker does: a call, a message to the page, and a turn of the event loop. */
  sliced(fen, depth) {
    const began = performance.now();
    const slice = pyodide.globals.get("slices")(fen, depth);
    return new Promise((resolve) => {
      const wakeAfter = alarmClock(() => {
        const nodes = slice();
        self.postMessage({ thinking: true });
        if (!nodes) return wakeAfter(0);
        resolve([nodes, (performance.now() - began) / 1000]);
        slice.destroy();
      });
      wakeAfter(0);
    });
  },

  /** Perft through rapid-draughts' own bitboard engine, counting the last ply in bulk as ours does. */
  async rapidPerft(depth) {
    const { EnglishDraughtsEngineFactory } = await import(address("rapid-draughts/english.js"));
    /** @type {(engine: any, left: number) => number} */
    function count(engine, left) {
      if (left === 1) return engine.moves.length;
      let leaves = 0;
      for (const move of engine.moves) {
        const next = engine.clone();
        next.move(move);
        leaves += count(next, left - 1);
      }
      return leaves;
    }
    const began = performance.now();
    return [count(EnglishDraughtsEngineFactory.setup(), depth), (performance.now() - began) / 1000];
  },
};

self.onmessage = async ({ data: [name, ...args] }) => {
  try {
    self.postMessage({ result: await commands[name](...args) });
  } catch (error) {
    self.postMessage({ error: String(error) });
  }
};
