// The tab's history. Each entry has an id, under which the reader's place in it is kept.
// An open overlay has an entry of its own, with its page's id: overlay.js says why.
import { currentPlace } from "./place.js";

const KEY = "rulebook.places";
const PLACES_KEPT = 50;

/** By entry. It is all that there is where storage is blocked. */
let places = new Map();
/** The entry that the page on the screen belongs to. After Back, that lags behind the address. */
let shownId;
let leftOverlayEntry = () => {};
let lastState = history.state;
/** The link that was last followed from that entry. */
let followed;

const newId = () => Math.random().toString(36).slice(2);

/** Returns whether the browser took it. Safari limits their rate, and some refuse on file://. */
function write(state, url, isNew) {
  try {
    history[isNew ? "pushState" : "replaceState"](state, "", url);
    lastState = state;
    return true;
  } catch {
    return false;
  }
}

export const isOverlayEntry = () => Boolean(history.state?.isOverlay);
export const isShownEntry = () => history.state?.id === shownId;

/** Call it when the page on the screen is the current entry's. */
export function adoptEntry() {
  if (!history.state?.id) write({ id: newId() }, location.href, false);
  shownId = history.state?.id;
  followed = undefined;
  history.scrollRestoration = "manual";
}

/** Moves the address on, and returns whether the browser let it. An overlay's entry is reused. */
export function addEntry(url) {
  const isAdded = write({ id: newId() }, url, !isOverlayEntry());
  adoptEntry();
  return isAdded;
}

export function addOverlayEntry() {
  if (!isOverlayEntry()) write({ id: shownId, isOverlay: true }, location.href, true);
}

/** Calls `listener` when Back leads from an overlay's entry to its page's. */
export function onLeavingOverlayEntry(listener) {
  leftOverlayEntry = listener;
}

/** Takes in what other pages of this tab have noted. */
function readPlaces() {
  try {
    places = new Map([...places, ...JSON.parse(sessionStorage.getItem(KEY))]);
  } catch {
    // None are stored yet, or storage is blocked.
  }
}

export function notedPlace() {
  readPlaces();
  return places.get(shownId);
}

/** Notes where the reader is, before they leave. `link` is the one that they are following. */
export function notePlace(link) {
  followed = link ?? followed;
  readPlaces();
  places.delete(shownId);
  places.set(shownId, currentPlace(followed));
  try {
    sessionStorage.setItem(KEY, JSON.stringify([...places].slice(-PLACES_KEPT)));
  } catch {
    // After a full load nothing would be known, so the browser's own guess is the best there is.
    if (document.hidden) history.scrollRestoration = "auto";
  }
}

addEventListener("popstate", ({ state }) => {
  const hasLeft = lastState?.isOverlay && state?.id === lastState.id && !state.isOverlay;
  lastState = state;
  if (hasLeft) leftOverlayEntry();
});
document.addEventListener("visibilitychange", () => document.hidden && notePlace());
addEventListener("pagehide", () => notePlace());
