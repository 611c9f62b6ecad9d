// Runs a step of the build in Pyodide, with some folders mounted under /build.

import { pathToFileURL } from "node:url";

const { pyodide, stdlib, mounts, code } = JSON.parse(process.argv[2]);
const { loadPyodide } = await import(pathToFileURL(`${pyodide}/pyodide.mjs`));
// A fixed hash seed, so that the same source makes the same files. Column numbers, which only
// a traceback uses, would add much to the download.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1", PYTHONDONTWRITEBYTECODE: "1" };
const python = await loadPyodide({ indexURL: `${pyodide}/`, stdLibURL: stdlib, env });
for (const [name, path] of Object.entries(mounts)) python.mountNodeFS(`/build/${name}`, path);
try {
  python.runPython(`import sys; sys.path.insert(0, "/build/steps"); ${code}`);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
