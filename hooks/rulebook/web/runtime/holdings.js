// Whether this browser already has the runtime, so that starting it unasked costs no download.
import { isHosted, settings, siteUrl } from "../core/site.js";

const KEY = "rulebook.runtime";
// Each page of the bundle starts its own Python, which one that is only passed through should not.
const PASSING_MS = 1000;

const wasmAddress = () => siteUrl(settings.runtime.wasm.path);

/** Call it once Python has started: the browser's cache then has its files. */
export function noteRuntimeHeld() {
  try {
    localStorage.setItem(KEY, wasmAddress());
  } catch {
    // Python then starts only at need.
  }
}

/** Returns how long after a page opens Python may start unasked, or null if it may not. */
export function earlyStartDelay() {
  // Even a cached runtime may have been evicted, or have new rules to fetch.
  if (isHosted && navigator.connection?.saveData) return null;
  try {
    if (localStorage.getItem(KEY) === wasmAddress()) return 0;
    if (isHosted && navigator.serviceWorker?.controller?.scriptURL.startsWith(siteUrl("")))
      return 0;
  } catch {
    // Storage is blocked.
  }
  return isHosted ? null : PASSING_MS;
}
