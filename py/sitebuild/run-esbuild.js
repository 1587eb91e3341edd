// Runs esbuild with the options on standard input, as JSON, and prints the path of each file that it read.

import { json } from "node:stream/consumers";
import { build } from "esbuild";

const options = /** @type {import("esbuild").BuildOptions} */ (await json(process.stdin));
try {
  const { metafile } = await build({ ...options, metafile: true });
  console.log(Object.keys(metafile.inputs).join("\n"));
} catch (error) {
  // esbuild has printed the faults that it found in the sources.
  if (!(error instanceof Error && "errors" in error)) throw error;
  process.exitCode = 1;
}
