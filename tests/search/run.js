// Runs the site's search outside a browser: node --expose-gc run.js SITE MANIFEST SCRIPT < queries.json
// Each query is [text, current book]. Prints the time to load, and each query's results and time.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { argv, memoryUsage } from "node:process";
import { Library } from "../../hooks/rulebook/web/search/library.js";
import { search } from "../../hooks/rulebook/web/search/results.js";

const [site, manifestPath, script] = argv.slice(2);

function read(path) {
  const code = readFileSync(join(site, path), "utf8");
  return JSON.parse(code.slice(code.indexOf("=") + 1, code.lastIndexOf(";")));
}

function timed(work) {
  const start = performance.now();
  return [work(), performance.now() - start];
}

const [library, loadMs] = timed(() => {
  const manifest = read(manifestPath);
  const loaded = new Library(manifest, script);
  for (const path of manifest.shards) loaded.add(read(path));
  return loaded;
});
globalThis.gc();
const { heapUsed, external } = memoryUsage();
const answers = JSON.parse(readFileSync(0, "utf8")).map(([query, book]) => {
  const [results, ms] = timed(() => search(library, query, book));
  return { results, ms };
});
console.log(JSON.stringify({ loadMs, memoryBytes: heapUsed + external, answers }));
