// Says so when a director's page cannot start, and lets tests and commands run Python in it.
const status = document.getElementById("startup");
let started = false;

function fail(reason) {
  if (started) return;
  document.documentElement.dataset.failed = reason;
  if (!status) return;
  status.hidden = false;
  status.textContent = `The page could not start: ${reason}`;
}
addEventListener("error", (event) => fail(event.message));
addEventListener("unhandledrejection", (event) => fail(String(event.reason).trim().split("\n").pop()));

const python = import(new URL(document.querySelector("[data-pyscript]").dataset.pyscript, location.href)).then(
  ({ hooks }) =>
    new Promise((resolve) => {
      hooks.main.onReady.add(({ interpreter }, script) =>
        script.addEventListener("py:done", () => {
          started = true;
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
