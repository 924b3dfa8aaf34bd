"""What the runtime takes from npm. The wheel's build reads this, so it imports nothing."""

PYODIDE_FILES = ("pyodide.asm.js", "pyodide.asm.wasm", "python_stdlib.zip")
