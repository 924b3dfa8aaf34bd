// Keeps what the reader typed in the page's address, so that Back, reload and sharing keep it too.

// Safari allows a hundred changes of address in half a minute, so past the first ones they wait.
const PERIOD_MS = 30_000;
const PROMPT_WRITES = 40;
const SETTLE_MS = 600;
const CARRIED_PLACE = /^\?rb-place=([^&]*)&?/;

/** The place that `withPlace` put in this page's address, if any. It is taken out again at once. */
export const carriedPlace = takePlace();

const changes = new EventTarget();
let shown = new URL(location.href);
let recentWrites = 0;
let timer;

export const currentQuery = () => shown.search;

/** Hosts send `Blast.html` to `blast`, and `index.html` to its folder. */
export function isSamePage(one, other) {
  const plain = ({ pathname }) => pathname.toLowerCase().replace(/(\/index)?(\.html)?\/?$/, "");
  return plain(one) === plain(other);
}

/** False from a press of Back until the page that it leads to has arrived. */
export const isAtShownPage = () => isSamePage(location, shown);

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
  const url = new URL(location.href);
  url.search = shown.search;
  try {
    history.replaceState(history.state, "", url);
  } catch {
    // Some browsers refuse on file://. Links still get the query from currentQuery.
  }
}

/** Returns an address that takes the reader's place through a full load, with no storage. */
export function withPlace(url, place) {
  const query = `?rb-place=${encodeURIComponent(JSON.stringify(place))}`;
  return new URL(query + url.search.replace("?", "&") + url.hash, url);
}

function takePlace() {
  const [carried, encoded] = location.search.match(CARRIED_PLACE) ?? [];
  if (!carried) return undefined;
  const url = new URL(location.href);
  url.search = location.search.slice(carried.length);
  try {
    history.replaceState(history.state, "", url);
    return JSON.parse(decodeURIComponent(encoded));
  } catch {
    return undefined;
  }
}

// Back to an earlier section leaves the forms as they are, but brings that visit's old query.
addEventListener("popstate", writeQuery);
