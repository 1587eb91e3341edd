// Starting Pyodide from the files that the build packed. Downloading, compiling and unpacking all overlap.

import { loadPyodide } from "pyodide";
import { CACHES, download, gunzip, keepOnly, whenCached } from "./download.js";

/** @typedef {import("pyodide").PyodideAPI} Pyodide */
/** @typedef {import("./download.js").Bytes} Bytes */

// Pyodide fetches pyodide.asm.wasm from its index and would fetch packages from a CDN. This address costs nothing.
const NOWHERE = "data:,/";

/**
 * @param {(loadedBytes: number, totalBytes: number) => void} onProgress
 * @returns {Promise<Pyodide>} with `crownhead.app` imported
 */
export async function startPython(onProgress) {
  const { wasm, glue, stdlib, library } = RUNTIME;
  const fetchAsset = meteredDownloader([wasm, glue, stdlib, library], onProgress);
  const [module, { default: createPyodideModule }, stdLibURL, files] = await Promise.all([
    compile((onResponse) => fetchAsset(wasm, onResponse)),
    fetchAsset(glue).then((script) => import(URL.createObjectURL(new Blob([script], { type: glue.type })))),
    fetchAsset(stdlib).then(async (packed) => URL.createObjectURL(await gunzip(packed).blob())),
    fetchAsset(library).then((packed) => gunzip(packed).arrayBuffer()),
  ]);

  /** @type {Pyodide} */
  const pyodide = await new Promise((resolve, reject) => {
    // loadPyodide takes no compiled module, and hangs if this call fails. Standing in for the call mends both.
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const instance = WebAssembly.instantiate(module, imports);
      instance.catch(reject);
      return { module, instance: await instance };
    };
    const options = { indexURL: NOWHERE, packageBaseUrl: NOWHERE, lockFileContents: RUNTIME.lockFile };
    loadPyodide({ ...options, stdLibURL, createPyodideModule }).then(resolve, reject);
  });
  URL.revokeObjectURL(stdLibURL);

  let offset = 0;
  for (const [path, size] of RUNTIME.libraryFiles) {
    writeFile(pyodide, path, new Uint8Array(files, offset, size));
    offset += size;
  }
  pyodide.pyimport("crownhead.app");
  // The build's sitecustomize.py paused the collector. What exists by now lives for good, and need never be scanned.
  const gc = pyodide.pyimport("gc");
  gc.freeze();
  gc.enable();
  await whenCached();
  return pyodide;
}

/**
 * Fetch the endgame tables one by one into Python's files. The game does without any that fail.
 * @param {Pyodide} pyodide
 * @param {() => void} onTable
 */
export async function loadTables(pyodide, onTable) {
  await keepOnly(CACHES.tables, Object.values(RUNTIME.tables));
  for (const [path, asset] of Object.entries(RUNTIME.tables)) {
    if (pyodide.FS.analyzePath(path).exists) continue;
    const table = await download(asset, CACHES.tables).catch(() => undefined);
    if (!table) continue;
    writeFile(pyodide, path, new Uint8Array(await gunzip(table).arrayBuffer()));
    await whenCached();
    onTable();
  }
}

/**
 * A function that downloads any of these files, and reports the progress of them all.
 * @param {Asset[]} assets
 * @param {(loadedBytes: number, totalBytes: number) => void} onProgress
 */
function meteredDownloader(assets, onProgress) {
  // Sizes come from the build, since Content-Length counts other bytes when the server compresses.
  const total = assets.reduce((sum, asset) => sum + asset.size, 0);
  const received = new Map(assets.map((asset) => [asset, 0]));
  /** @type {(asset: Asset, onResponse?: (response: Response) => void) => Promise<Bytes>} */
  return (asset, onResponse) =>
    download(asset, CACHES.app, {
      onResponse,
      onBytes(bytes) {
        received.set(asset, bytes);
        const loaded = [...received.values()].reduce((sum, part) => sum + part);
        onProgress(loaded, total);
      },
    });
}

/**
 * Compile the interpreter while it downloads, and use the result only once the download has proved intact.
 * @param {(onResponse: (response: Response) => void) => Promise<Bytes>} fetchWasm
 */
async function compile(fetchWasm) {
  /** @type {Promise<WebAssembly.Module | undefined> | undefined} */
  let streamed;
  const bytes = await fetchWasm((response) => {
    // Streaming also fails on a server that does not know the type of .wasm.
    streamed = WebAssembly.compileStreaming(response.clone()).catch(() => undefined);
  });
  return (await streamed) ?? WebAssembly.compile(bytes);
}

/**
 * @param {Pyodide} pyodide
 * @param {string} path
 * @param {Uint8Array} bytes
 */
function writeFile({ FS }, path, bytes) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, bytes, { canOwn: true });
}
