// Runs in the worker. Starts Pyodide's CPython and talks to it through Python's C API.
// Text is all that crosses, so this skips `loadPyodide`, whose JavaScript proxies, package loader
// and asyncio take longer to import than the rules do.

const LIBRARY_PATH = "/lib/python313.zip";

/**
 * Resolves to a function from a request to its reply, both as JSON. `parts` holds promises of the
 * runtime's files. `onActivity` is called at each import, since a busy worker runs no timers.
 */
export async function startInterpreter(parts, onActivity) {
  const compiling = parts.wasm.then((bytes) => WebAssembly.compile(bytes));
  (0, eval)(new TextDecoder().decode(await parts.script));
  const [wasm, library] = await Promise.all([compiling, parts.library]);
  const emscripten = await new Promise((resolve, reject) => {
    const settings = {
      API: { config: {}, runtimeEnv: { IN_BROWSER: true, IN_BROWSER_WEB_WORKER: true } },
      printErr: console.warn,
      instantiateWasm(imports, use) {
        WebAssembly.instantiate(wasm, { ...imports, sentinel: sentinel() })
          .then((instance) => use(instance, wasm))
          .catch(reject);
      },
      preRun: [
        ({ FS }) => {
          FS.mkdirTree("/lib");
          FS.writeFile(LIBRARY_PATH, library, { canOwn: true });
          FS.trackingDelegate.onOpenFile = onActivity;
        },
      ],
    };
    self._createPyodideModule(settings).then(resolve, reject);
  });
  return bridgeOf(emscripten);
}

/** The wasm file imports these, to mark an error among JavaScript values. */
function sentinel() {
  const marker = Symbol();
  return { create_sentinel: () => marker, is_sentinel: (value) => value === marker };
}

function bridgeOf(c) {
  const checked = (pointer) => {
    if (pointer) return pointer;
    c._PyErr_Print();
    throw new Error("Python raised the exception above");
  };
  const withText = (text, use) => {
    const pointer = c.stringToNewUTF8(text);
    const result = use(pointer);
    c._free(pointer);
    return checked(result);
  };
  const entry = withText("entry", c._PyImport_ImportModule);
  const bridge = withText("bridge", (name) => c._PyObject_GetAttrString(entry, name));
  return (json) => {
    const request = withText(json, c._PyUnicode_FromString);
    const reply = checked(c._PyObject_CallOneArg(bridge, request));
    const text = c.UTF8ToString(checked(c._PyUnicode_AsUTF8(reply)));
    c._Py_DecRef(request);
    c._Py_DecRef(reply);
    return text;
  };
}
