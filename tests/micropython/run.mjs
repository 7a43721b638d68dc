// Runs the NUL-separated Python sources on standard input, one call each.
import fs from "node:fs";
import path from "node:path";
import { loadMicroPython } from "@micropython/micropython-webassembly-pyscript/micropython.mjs";

const root = path.resolve(import.meta.dirname, "../..");
const python = await loadMicroPython({ heapsize: 32 << 20 });

function copy(from, to) {
  for (const name of fs.readdirSync(path.join(root, from), { recursive: true })) {
    if (!name.endsWith(".py")) continue;
    const target = path.posix.join(to, name.replaceAll(path.sep, "/"));
    python.FS.mkdirTree(path.posix.dirname(target));
    python.FS.writeFile(target, fs.readFileSync(path.join(root, from, name)));
  }
}

copy("app/homestraight", "/lib/homestraight");
copy("tests/portable", "/lib/tests/portable");
copy("tests/micropython/lib", "/lib");
python.FS.writeFile("/lib/__future__.py", "annotations = True");
try {
  for (const source of fs.readFileSync(0, "utf8").split("\0")) python.runPython(source);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
