// Runs the NUL-separated Python sources on standard input, one call each.
import fs from "node:fs";
import path from "node:path";
import { loadPyodide } from "pyodide";

const sources = fs.readFileSync(0, "utf8").split("\0");
const python = await loadPyodide();
python.FS.mkdir("/app");
python.FS.mount(python.FS.filesystems.NODEFS, { root: path.resolve(import.meta.dirname, "../../app") }, "/app");
python.runPython("import sys; sys.path.append('/app'); sys.dont_write_bytecode = True");
try {
  for (const source of sources) python.runPython(source);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
