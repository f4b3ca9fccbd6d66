// Fetching and starting the WebAssembly module.

import instantiate from "../dist/native.js";
import { markLoaded } from "./natives.js";

/** @type {Promise<void> | undefined} */
let loading;

/**
 * Loads the WebAssembly module. Await it before anything else. Once it has succeeded, more calls do nothing.
 * @param {string | URL | ArrayBuffer | Uint8Array | Response | WebAssembly.Module} [source] Where the module is, if
 *   not in the package's own folder.
 * @returns {Promise<void>}
 */
export function init(source = new URL("../dist/native_bg.wasm", import.meta.url)) {
  loading ??= load(source).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** @param {NonNullable<Parameters<typeof init>[0]>} source */
async function load(source) {
  // Node's `fetch` reads no files, and a bundler would try to follow an `import` of its file system.
  const files = Reflect.get(globalThis, "process")?.getBuiltinModule?.("node:fs/promises");
  const isFile = files && source instanceof URL && source.protocol === "file:";
  await instantiate({ module_or_path: isFile ? await files.readFile(source) : source });
  markLoaded();
}
