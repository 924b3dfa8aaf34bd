// Keeps what the reader typed in the page's address, so that Back, reload and sharing keep it too.

// Safari allows a hundred changes of address in half a minute, so past the first ones they wait.
const PERIOD_MS = 30_000;
const PROMPT_WRITES = 40;
const SETTLE_MS = 600;
const changes = new EventTarget();
let shown = new URL(location.href);
let recentWrites = 0;
let timer;

export const currentQuery = () => shown.search;

/** False from a press of Back until the page that it leads to has arrived. */
export const isAtShownPage = () => location.pathname === shown.pathname;

/** Call it when another page is shown. */
export function readAddress() {
  shown = new URL(location.href);
}

/** A change of address keeps the browser busy, so it can wait until an `answer` has been drawn. */
export function setQuery(query, answer) {
  shown.search = query;
  clearTimeout(timer);
  timer = setTimeout(writeQuery, SETTLE_MS);
  if (recentWrites < PROMPT_WRITES) Promise.resolve(answer).then(writeQuery);
  changes.dispatchEvent(new Event("change"));
}

export function onQueryChange(listener, signal) {
  changes.addEventListener("change", listener, { signal });
}

/** Brings the address up to date now. Call it before leaving. */
export function writeQuery() {
  if (!isAtShownPage() || location.search === shown.search) return;
  recentWrites++;
  setTimeout(() => recentWrites--, PERIOD_MS);
  shown.hash = location.hash;
  try {
    history.replaceState(history.state, "", shown);
  } catch {
    // Some browsers refuse on file://. Links still get the query from currentQuery.
  }
}

// Back to an earlier section leaves the forms as they are, but brings that visit's old query.
addEventListener("popstate", writeQuery);
