// Runs in the worker.

/** Starts Python, and resolves to a function from a request to its reply, both as JSON. */
export async function startInterpreter(parts, onActivity) {
  (0, eval)(new TextDecoder().decode(await parts.script));
  self.fetch = async (url) =>
    new Response(await (String(url).endsWith(".wasm") ? parts.wasm : parts.library), {
      headers: { "Content-Type": "application/wasm" },
    });
  const pyodide = await self.loadPyodide({
    indexURL: "file:///",
    packageBaseUrl: "file:///",
    lockFileContents: { info: { abi_version: "2025_0" }, packages: {} },
    fsInit(FS) {
      const open = FS.open;
      FS.open = (...args) => (onActivity(), open(...args));
    },
  });
  return pyodide.pyimport("entry").bridge;
}
