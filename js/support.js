// Whether this browser can run the engine.

/** The smallest WebAssembly module with a SIMD type: one function type, which returns a v128. */
const SIMD_MODULE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123);

export function browserIsNewEnough() {
  const wasm = "WebAssembly" in globalThis && WebAssembly.validate(SIMD_MODULE);
  return wasm && "DecompressionStream" in globalThis;
}
