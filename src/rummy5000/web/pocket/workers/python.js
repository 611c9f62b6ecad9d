// Starts Pyodide from the site's own files, and unpacks libraries into it.

import { dropSnapshot, keepSnapshot, keptSnapshot } from "./snapshot.js";

const RUNTIME = new URL("../../../runtime/", import.meta.url).href;
const LIBRARIES = "/lib/python3.14/site-packages";

/** What the first deal needs, and what a snapshot holds. */
const FIRST = ["libraries", "game"];
const ALL = [...FIRST, "numpy"];

/** @param {string} name */
async function fetchArchive(name) {
  const response = await fetch(`${RUNTIME}${name}.files`);
  if (!response.ok) throw new Error(`${name} is not on this device`);
  return response.arrayBuffer();
}

/**
 * An archive is the length of its index, the index as JSON, and then the files end to end.
 * Nothing is copied, which makes it far quicker to open than a zip.
 * @param {any} FS
 * @param {ArrayBuffer} archive
 * @returns {string[]} The files' paths.
 */
function unpack(FS, archive) {
  const indexLength = new DataView(archive).getUint32(0);
  /** @type {Record<string, Record<string, number>>} Sizes, by folder and name. */
  const index = JSON.parse(new TextDecoder().decode(new Uint8Array(archive, 4, indexLength)));
  const paths = [];
  let at = 4 + indexLength;
  for (const [folder, sizes] of Object.entries(index)) {
    const path = `${LIBRARIES}/${folder}`;
    FS.mkdirTree(path);
    for (const [name, size] of Object.entries(sizes)) {
      FS.createDataFile(path, name, new Uint8Array(archive, at, size), true, false, true);
      paths.push(`${path}/${name}`);
      at += size;
    }
  }
  return paths;
}

/**
 * A snapshot points into the compiled libraries, but does not hold their code. Linked in one order
 * before Python runs, they lie at the same addresses on every start.
 * @param {any} module
 * @param {any} FS
 * @param {string[]} paths
 */
function link(module, FS, paths) {
  const libraries = paths.filter((path) => path.endsWith(".so"));
  for (const path of libraries) {
    // Looking for undefined symbols is slow, and the last library's search covers them all.
    const flags = { nodelete: true, allowUndefined: path !== libraries.at(-1) };
    module.preloadedWasm[path] = module.loadWebAssemblyModule(FS.readFile(path), flags, path, {});
  }
}

/** The archives that the running Python has, or is getting. @type {Map<string, Promise<unknown>>} */
let added = new Map();

/**
 * @param {string[]} names Of archives.
 * @param {{ _loadSnapshot?: Promise<ArrayBuffer>, _makeSnapshot?: boolean }} [options] Pyodide's.
 */
async function load(names, options = {}) {
  const [{ loadPyodide }, { default: createModule }, ...archives] = await Promise.all([
    import(`${RUNTIME}pyodide.js`),
    import(`${RUNTIME}pyodide.asm.js`),
    ...names.map(fetchArchive),
  ]);
  /** Emscripten's. @type {any} */
  let module;
  const python = await loadPyodide({
    indexURL: RUNTIME,
    env: { PYDANTIC_DISABLE_PLUGINS: "1" },
    ...options,
    async createPyodideModule(/** @type {object} */ settings) {
      module = settings; // which is filled in as it starts
      await createModule(module);
      // Pyodide asks for room for a snapshot, but its build takes no notice.
      const wanted = module.INITIAL_MEMORY;
      if (wanted > module.HEAP8.length) module._emscripten_resize_heap(wanted);
      return module;
    },
    fsInit(/** @type {any} */ FS) {
      const paths = archives.flatMap((archive) => unpack(FS, archive));
      link(module, FS, paths);
    },
  });
  // Imports make many objects and no garbage, so looking for some only slows the start.
  // And every start from one snapshot would draw the same numbers.
  python.runPython("import gc, random; gc.set_threshold(100_000); random.seed()");
  added = new Map(names.map((name) => [name, Promise.resolve()]));
  return python;
}

/** With everything imported already; or null, if there is no snapshot that works. */
export async function resumePython() {
  const snapshot = await keptSnapshot();
  try {
    return snapshot && (await load(ALL, { _loadSnapshot: snapshot.arrayBuffer() }));
  } catch (error) {
    console.warn("Starting without the snapshot.", error);
    await dropSnapshot();
    return null;
  }
}

export const startPython = () => load(FIRST);

/** Imports everything, which takes seconds, and leaves a snapshot for `resumePython`. */
export async function warmPython() {
  const python = await load(ALL, { _makeSnapshot: true });
  python.runPython("from rummy5000.pocket.warming import warm_up; warm_up()");
  await keepSnapshot(python.makeMemorySnapshot());
  return python;
}

/**
 * @param {any} python
 * @param {string} name
 * @returns {Promise<boolean>} Whether it is there.
 */
export async function addArchive(python, name) {
  const adding = added.get(name) ?? fetchArchive(name).then((files) => unpack(python.FS, files));
  added.set(name, adding);
  try {
    await adding;
    return true;
  } catch {
    added.delete(name);
    return false;
  }
}

/**
 * Python's bytes, as an array of our own.
 * @param {any} bytes
 * @returns {Uint8Array}
 */
export function taken(bytes) {
  const copy = bytes.toJs();
  bytes.destroy();
  return copy;
}
