// Says, for each WebAssembly module on standard input, whether it needs more than Safari 16.4 has, such as GC.

import { json } from "node:stream/consumers";
import loadWabt from "wabt";

const { readWasm } = await loadWabt();
const FEATURES = { exceptions: true, gc: false, function_references: false, tail_call: false, relaxed_simd: false };

function fault(base64) {
  try {
    readWasm(new Uint8Array(Buffer.from(base64, "base64")), FEATURES).validate();
    return null;
  } catch (error) {
    return error.message;
  }
}

console.log(JSON.stringify((await json(process.stdin)).map(fault)));
