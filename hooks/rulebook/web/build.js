// Bundles the site's scripts and styles, and prints them as JSON: {"site.js": …, "site.css": …}.
// Each is a classic script, since file:// allows no module imports.
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const options = {
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  bundle: true,
  charset: "utf8",
  format: "iife",
  minify: true,
  target: ["chrome100", "firefox115", "safari15.4"],
  write: false,
};

// Importing a *.worker.js gives its bundled source as text: file:// starts workers from Blobs only.
const workersAsText = {
  name: "workers-as-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.worker\.js$/ }, async ({ path }) => {
      const worker = await build({ ...options, entryPoints: [path] });
      return { contents: worker.outputFiles[0].text, loader: "text" };
    });
  },
};

const { outputFiles } = await build({
  ...options,
  entryPoints: ["site.js", "head.js", "entrance.js"],
  outdir: "unwritten",
  plugins: [workersAsText],
});
const named = outputFiles.map(({ path, text }) => [basename(path), text]);
console.log(JSON.stringify(Object.fromEntries(named)));
