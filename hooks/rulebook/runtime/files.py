"""What the runtime needs from the npm package. The wheel's build reads this, so it imports nothing."""

PYODIDE_FILES = ("pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm", "python_stdlib.zip")
