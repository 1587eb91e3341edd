// What the bundler provides to the code in js/.

declare module "*.svg" {
  const markup: string;
  export default markup;
}

declare module "*.css" {
  const styles: string;
  export default styles;
}

/** A published file. `url` is relative to the site, and `integrity` is its SHA-256 as in an integrity attribute. */
interface Asset {
  url: string;
  type: string;
  size: number;
  integrity: string;
}

/** In the page. */
declare const WORKER_URL: string;
declare const FAR_URL: string;
/** Zero where the site has no six-piece tables. */
declare const SIX_PIECE_MEGABYTES: number;

/** In the page. A pack is a `py.LanguagePack`, as gzipped JSON. */
declare const LANGUAGES: Record<string, { name: string; title: string; pack: Asset | null }>;

/** In the worker. */
declare const RUNTIME: {
  wasm: Asset;
  glue: Asset;
  /** A gzipped zip file. */
  stdlib: Asset;
  /** The contents of `libraryFiles`, end to end and gzipped. */
  library: Asset;
  libraryFiles: [path: string, size: number][];
  /** Gzipped, by path in Python's file system. */
  weights: Record<string, Asset>;
  tables: Record<string, Asset>;
  sixPieces: Record<string, Asset>;
  /** PyPI's libraries and the standard modules that only they need, packed as the library is. */
  extras: Asset;
  extrasFiles: [path: string, size: number][];
  lockFile: string;
};

/** In the service worker. */
declare const PRECACHE: {
  page: string;
  shell: string[];
  files: { url: string; revision: string | null; integrity?: string }[];
  languages: { url: string; integrity: string }[];
};
