// The yardstick: Pyodide as npm has it, started as its manual shows.
self.importScripts("pyodide.js");
self.loadPyodide().then((pyodide) => {
  postMessage(pyodide.runPython("import dataclasses, fractions, json, typing; 4 + 1"));
});
