// WebAssembly GC crashes Python's start on iOS 18 (pyodide/pyodide#5428, #5670). Pyodide uses it in two small modules,
// and falls back on JavaScript if they do not compile. So in WebKit they do not.
// The build puts this at the top of the worker, since Pyodide's loader compiles one as soon as it is imported.

/** What those modules export. */
const GC_EXPORTS = /trampoline_call|JsvError_Check/;
const LARGEST_GC_MODULE = 10_000;

/** @param {AllowSharedBufferSource} bytes */
function refuseGc(bytes) {
  if (bytes.byteLength <= LARGEST_GC_MODULE && GC_EXPORTS.test(new TextDecoder().decode(bytes))) {
    throw new WebAssembly.CompileError("WebAssembly GC is off in WebKit.");
  }
}

// An iPad calls itself a Mac, and a worker has no `maxTouchPoints` to tell them apart.
if (/AppleWebKit/.test(navigator.userAgent) && !/Chrome\//.test(navigator.userAgent)) {
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => {
    refuseGc(bytes);
    return compile(bytes);
  };
  WebAssembly.Module = new Proxy(Module, {
    construct(_, [bytes]) {
      refuseGc(bytes);
      return new Module(bytes);
    },
  });
}
