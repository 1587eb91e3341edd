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

/** A file in xz. Its content's `url` is only its name in the cache. */
interface Squeezed extends Asset {
  content: Asset;
}

/** Some of Python's files, which lie end to end. */
interface Listing {
  files: [path: string, size: number][];
}

/** In the page. */
declare const WORKER_URL: string;
declare const FAR_URL: string;
/** For each game whose large endgame tables the site offers. */
declare const LARGE_TABLE_MEGABYTES: Record<string, number>;

/** In the page. A pack is a `py.LanguagePack`, as gzipped JSON. */
declare const LANGUAGES: Record<string, { name: string; title: string; pack: Asset | null }>;

/** In the worker. */
declare const RUNTIME: {
  wasm: Squeezed;
  glue: Asset;
  /** A zip file. */
  stdlib: Squeezed;
  library: Squeezed & Listing;
  /** What Python may ask for, gzipped, by its name in the manifest. */
  later: Record<string, Asset & Listing & { cache: "app" | "packs" }>;
  /** Those that it starts with if they are cached. */
  restored: string[];
  /** The one that a first game needs, by language. */
  firstWeights: Record<string, string>;
  lockFile: string;
};

/** In the service worker. */
declare const PRECACHE: {
  page: string;
  shell: string[];
  files: { url: string; revision: string | null; integrity?: string }[];
  languages: { url: string; integrity: string }[];
};
