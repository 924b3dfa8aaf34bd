// A hosted site changes page without reloading, so each part sets itself up once per page.

const setups = [];
let current = new AbortController();

/**
 * Calls `setup(signal)` for this page and for each later one. The body is new each time, and
 * `signal` aborts on leaving: pass it to listeners on `document` or `window`.
 */
export function onPage(setup) {
  setups.push(setup);
}

export function leavePage() {
  current.abort();
  current = new AbortController();
}

export function enterPage() {
  for (const setup of setups) {
    try {
      setup(current.signal);
    } catch (error) {
      // One broken part must not take the others with it.
      reportError(error);
    }
  }
}
