// Starts Pyodide from the site's own files, and unpacks libraries into it.

const RUNTIME = new URL("../../../runtime/", import.meta.url).href;
const LIBRARIES = "/lib/python3.14/site-packages";

/** @param {string} name */
async function fetchArchive(name) {
  const response = await fetch(`${RUNTIME}${name}.files`);
  if (!response.ok) throw new Error(`${name} is not on this device`);
  return response.arrayBuffer();
}

/**
 * An archive is the length of its index, the index as JSON, and then the files end to end.
 * Nothing is copied, which makes it far quicker to open than a zip.
 * @param {any} python
 * @param {ArrayBuffer} archive
 */
function unpack({ FS }, archive) {
  const indexLength = new DataView(archive).getUint32(0);
  /** @type {Record<string, Record<string, number>>} Sizes, by folder and name. */
  const index = JSON.parse(new TextDecoder().decode(new Uint8Array(archive, 4, indexLength)));
  let at = 4 + indexLength;
  for (const [folder, sizes] of Object.entries(index)) {
    const path = `${LIBRARIES}/${folder}`;
    FS.mkdirTree(path);
    for (const [name, size] of Object.entries(sizes)) {
      FS.createDataFile(path, name, new Uint8Array(archive, at, size), true, false, true);
      at += size;
    }
  }
}

/** @param {string[]} names The archives to start with. */
export async function startPython(...names) {
  const env = { PYDANTIC_DISABLE_PLUGINS: "1" };
  const [python, ...archives] = await Promise.all([
    import(`${RUNTIME}pyodide.js`).then(({ loadPyodide }) =>
      loadPyodide({
        indexURL: RUNTIME,
        env,
        createPyodideModule: async (/** @type {object} */ settings) =>
          (await import(`${RUNTIME}pyodide.asm.js`)).default(settings),
      }),
    ),
    ...names.map(fetchArchive),
  ]);
  for (const archive of archives) unpack(python, archive);
  // Imports make many objects and no garbage, so looking for some only slows the start.
  python.runPython("import gc; gc.set_threshold(100_000)");
  return python;
}

/**
 * @param {any} python
 * @param {string} name
 */
export async function addArchive(python, name) {
  unpack(python, await fetchArchive(name));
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
