// Keeps what the reader typed in the page's address, so that Back, reload and sharing keep it too.

// Safari allows a hundred changes of address in half a minute.
const SETTLE_MS = 350;
const changes = new EventTarget();
let unwritten = null;
let timer;

export const currentQuery = () => unwritten ?? location.search;

export function setQuery(query) {
  unwritten = query;
  clearTimeout(timer);
  timer = setTimeout(writeQuery, SETTLE_MS);
  changes.dispatchEvent(new Event("change"));
}

export function onQueryChange(listener, signal) {
  changes.addEventListener("change", listener, { signal });
}

/** Brings the address up to date now. Call it before leaving. */
export function writeQuery() {
  if (unwritten === null) return;
  const url = new URL(location.href);
  url.search = unwritten;
  try {
    history.replaceState(history.state, "", url);
    unwritten = null;
  } catch {
    // Some browsers refuse on file://. Links still get the query from currentQuery.
  }
}

/** Drops a change that belongs to a page which the reader has left. */
export function forgetQuery() {
  unwritten = null;
}
