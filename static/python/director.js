// Says so when a director's page cannot start or has stopped, and lets tests and commands run Python in it.
const status = document.getElementById("startup");
let started = false;

function stop(reason, message) {
  document.documentElement.dataset.failed = reason;
  if (!status) return;
  status.hidden = false;
  status.textContent = message;
}
// Once Python runs it reports its own errors, all but the one that ends it.
const fail = (reason) => started || stop(reason, `The page could not start: ${reason}`);
const die = (error) => stop(error, "The page has stopped, and makes no more cuts. Reload it: what was saved is still there.");
addEventListener("error", (event) => fail(event.message));
addEventListener("unhandledrejection", (event) => fail(String(event.reason).trim().split("\n").pop()));

const python = import(new URL(document.querySelector("[data-pyscript]").dataset.pyscript, location.href)).then(
  ({ hooks }) =>
    new Promise((resolve) => {
      hooks.main.onReady.add(({ interpreter }, script) =>
        script.addEventListener("py:done", () => {
          started = true;
          interpreter._api.on_fatal = die;
          resolve(interpreter);
        }),
      );
    }),
);

window.homestraight = {
  ...window.homestraight,
  async runPython(source) {
    const result = await (await python).runPythonAsync(source);
    return result?.toJs?.({ dict_converter: Object.fromEntries }) ?? result;
  },
};
