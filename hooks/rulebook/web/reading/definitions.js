// Gives a link its definition, where site/preview_files.py moved that into a file.
import { loadData } from "../core/data.js";
import { deployment } from "../core/deployment.js";
import { onPage } from "../core/page.js";
import { isServed } from "../core/site.js";
import { isLending } from "./excerpts.js";

/** @type {Map<string, Promise<Record<string, string>>>} */
const files = new Map();

function fileOf(link) {
  const address = new URL(`previews-${link.dataset.previews}.js`, link.href);
  // The name stays from one deployment to the next, so a cache needs this to tell them apart.
  if (isServed) address.search = deployment.id ?? "";
  const { href } = address;
  if (!files.has(href)) {
    files.set(href, loadData(href));
    files.get(href).catch(() => files.delete(href));
  }
  return files.get(href);
}

/** Resolves to the definition, or to undefined if it cannot be had. */
export async function definitionOf(link) {
  if ("definition" in link.dataset) return link.dataset.definition;
  const pageId = link.pathname.match(/([^/]*?)(?:\.html)?$/)[1];
  const texts = await fileOf(link).catch(() => ({}));
  const text =
    texts[pageId + link.hash + ("glossary" in link.dataset ? ":" : " ") + link.dataset.term];
  if (text !== undefined) link.dataset.definition = text;
  return text;
}

// Ahead of need, so that a page that has loaded keeps its previews when the signal goes.
onPage(() => {
  if (isLending || (isServed && navigator.connection?.saveData)) return;
  document.querySelectorAll("a[data-previews]").forEach(definitionOf);
});
