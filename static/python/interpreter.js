// Pyodide as PyScript loads it: with our compiled standard library, which for the viewer is cut down.
import { loadPyodide, version } from "pyodide/pyodide.mjs";
import createPyodideModule from "pyodide/pyodide.asm.mjs";

export { version };

const here = (name) => new URL(name, import.meta.url).href;

// Pyodide would wait for ever on a host that sends WebAssembly under another type.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = async (source, imports) => {
  try {
    const response = await source;
    return await (response.headers.get("Content-Type") === "application/wasm"
      ? instantiateStreaming(response, imports)
      : WebAssembly.instantiate(await response.arrayBuffer(), imports));
  } catch (error) {
    reportError(error);
    throw error;
  }
};

export const interpreter = (page) => (options) =>
  loadPyodide({
    ...options,
    createPyodideModule,
    indexURL: here("./"),
    stdLibURL: here(page === "viewer" ? "stdlib-viewer.zip" : "stdlib.zip"),
  });
