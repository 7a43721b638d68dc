// Pyodide on the television page. It does what pyscript.toml asks, as XHTML cannot run PyScript.
(async () => {
  const { siteApp, siteRuntime } = document.documentElement.dataset;
  const { loadPyodide } = await import(new URL(`${siteRuntime}/pyodide/viewer.js`, location.href));
  const [python, bundle, entry] = await Promise.all([
    loadPyodide(),
    fetch(`${siteApp}/viewer.zip`).then((response) => response.arrayBuffer()),
    fetch(`${siteApp}/python/viewer.py`).then((response) => response.text()),
  ]);
  python.FS.writeFile("app.zip", new Uint8Array(bundle));
  python.runPython(entry);
})();
