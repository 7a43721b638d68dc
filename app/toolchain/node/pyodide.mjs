// Writes Pyodide's and PyScript's scripts to the given folder. All end in .js, which every host
// knows the type of.
import fs from "node:fs";
import path from "node:path";
import esbuild from "esbuild";
import { edit } from "./edit.mjs";

const folder = process.argv[2];

for (const page of ["viewer", "director"]) {
  fs.writeFileSync(
    path.join(folder, `${page}.js`),
    `import { version, interpreter } from "./interpreter.js";\n` +
      `export { version };\nexport const loadPyodide = interpreter("${page}");\n`,
  );
}
esbuild.buildSync({
  entryPoints: ["static/python/interpreter.js"],
  outfile: path.join(folder, "interpreter.js"),
  bundle: true,
  minify: true,
  format: "esm",
  external: ["node:*", "ws"],
  logLevel: "error",
});

// PyScript's core, and the siblings that it imports to read a TOML file and to install packages.
const dist = "node_modules/@pyscript/core/dist";
for (const name of fs.readdirSync(dist)) {
  if (!/^(core|toml|pyodide_graph)-.*\.js$/.test(name)) continue;
  let text = fs.readFileSync(path.join(dist, name), "utf8").replace(/\/\/# sourceMapp.*/, "");
  if (name.startsWith("core-")) {
    text = edit(
      text,
      // Hooks are serialised for workers, which we do not start, in a way that needs 'unsafe-eval'.
      [/Function\(`return\(w,x\)=>[^`]*`\)\(\)/, "()=>{}"],
      // Its editor, terminal and other plug-ins would each be fetched, whatever the settings say.
      [/\{codemirror:\(\)=>Promise.*?"py-terminal":[^}]*\}/, "{}"],
      // It opens two databases that we never use, and fails to start where a site may keep no data.
      [/=new \w+\(`\$\{\w+\}@\$\{\w+\}`\)/g, "=Object.assign(new Map,{sync(){},close(){}})"],
      [/("storage permissions not granted",\w+=)new \w+\(\w+\)/, "$1null"],
      // PyScript compiles its own Python helpers on every start. We use the interpreter's instead.
      [/const (\w+)=\w+\.join\("\\n"\),(\w+)=\w+\.join\("\\n"\)/, 'const $1="",$2=""'],
    );
  }
  fs.writeFileSync(path.join(folder, name), text);
}
const entry = fs.readFileSync(path.join(dist, "core.js"), "utf8");
fs.writeFileSync(path.join(folder, "pyscript.js"), entry.replace(/\/\/# sourceMapp.*/, ""));
