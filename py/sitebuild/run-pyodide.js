// Usage: node run-pyodide.js CODE [FOLDER...]
// Runs Python in Pyodide, with this process's standard streams and with the folders at /mnt/0, /mnt/1 and so on.
// PYODIDE_STDLIB may name a zip file to use as the standard library.

import { readSync, writeSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [code = "", ...folders] = process.argv.slice(2);

// Touching process.stdin or process.stdout makes a pipe non-blocking, and Pyodide then polls it every 100 ms.
// So its own streams are turned down here, and replaced by blocking ones.
const noStreams = { stdin: () => null, stdout() {}, stderr() {} };
const pyodide = await loadPyodide({
  ...noStreams,
  // The page has no source to underline, so its bytecode is smaller without columns.
  env: { PYTHONUNBUFFERED: "1", PYTHONNODEBUGRANGES: "1" },
  stdLibURL: process.env.PYODIDE_STDLIB,
});
pyodide.setStdin({ read: (buffer) => readSync(0, buffer) });
pyodide.setStdout({ write: (buffer) => writeSync(1, buffer) });
pyodide.setStderr({ write: (buffer) => writeSync(2, buffer) });

for (const [index, folder] of folders.entries()) pyodide.mountNodeFS(`/mnt/${index}`, folder);

try {
  // The code may end in a call to a coroutine.
  await pyodide.runPython(`import sys; sys.dont_write_bytecode = True\n${code}`);
} catch (error) {
  writeSync(2, `${error}\n`);
  process.exit(1);
}
