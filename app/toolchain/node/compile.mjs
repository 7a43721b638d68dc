// Replaces each numbered source file in the given folder by its Pyodide bytecode.
import { loadPyodide } from "pyodide";

const python = await loadPyodide();
python.mountNodeFS("/job", process.argv[2]);
python.runPython(`
import importlib.util, json, marshal, pathlib

job = pathlib.Path("/job")
UNCHECKED = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
names, optimize = json.loads((job / "job.json").read_text())
for index, name in enumerate(names):
    file = job / str(index)
    file.write_bytes(UNCHECKED + marshal.dumps(compile(file.read_bytes(), name, "exec", optimize=optimize)))
`);
