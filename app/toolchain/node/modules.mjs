// Lists the modules that the viewer needs of the given standard library: those that starting loads,
// those of MicroPython's subset, and those of a traceback.
import fs from "node:fs";
import { loadPyodide } from "pyodide";

const [stdLibURL, listing] = process.argv.slice(2);
const python = await loadPyodide({ stdLibURL });
const modules = python.runPython(`
import __future__, binascii, collections, functools, hashlib, heapq, itertools, json, math, re, sys, time, traceback
import encodings.ascii, encodings.cp437, encodings.latin_1, pyodide.ffi
try:
    undefined_name
except NameError:
    traceback.format_exc()
specs = [getattr(module, "__spec__", None) for module in sys.modules.values()]
json.dumps([*sys.modules, *(spec.name for spec in specs if spec)])
`);
fs.writeFileSync(listing, modules);
