import { pageScript, settings } from "./site.js";

/**
 * Returns the site's wording in the page's script, with each {name} filled from `values`.
 * Write a plain Traditional literal in the call: the build finds and converts it. Call it when
 * drawing, not at import, since the reader may switch script.
 */
export function t(wording, values = {}) {
  const converted = settings.wording[pageScript()][wording] ?? wording;
  return converted.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
