// A link that gives a calculator's inputs needs Python at once, so the page's head starts the
// download, before the site's script has arrived. That script then takes the requests over.

export function requestEarly(paths, root) {
  if (location.protocol === "file:" || !globalThis.WebAssembly) return;
  globalThis.rulebookEarlyRequests = new Map();
  for (const path of paths) {
    const controller = new AbortController();
    const response = fetch(new URL(path, root), {
      cache: "force-cache",
      signal: controller.signal,
    });
    response.catch(() => {});
    globalThis.rulebookEarlyRequests.set(path, { response, controller });
  }
}

/** Returns the promise of a file's response, once, or else nothing. */
export function takeEarlyRequest(path, signal) {
  const early = globalThis.rulebookEarlyRequests?.get(path);
  if (!early) return undefined;
  globalThis.rulebookEarlyRequests.delete(path);
  signal.addEventListener("abort", () => early.controller.abort());
  return early.response;
}
