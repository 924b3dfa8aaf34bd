// A double tap must do a thing once.

const DOUBLE_TAP_MS = 400;
const busy = new WeakSet();
let lastTwo = [];

addEventListener(
  "click",
  ({ target }) => (lastTwo = [lastTwo[1], target.closest?.("button")]),
  true,
);

/**
 * Runs a button's `action`, unless this tap is the second of a pair, or the last one is still at
 * work. A `repeatable` button, such as the next turn's, may be tapped in a run, and shows its wait.
 */
export async function once(event, action, { repeatable = false } = {}) {
  const button = event.target.closest("button");
  // The first tap may have been on another button, which then went away.
  const isEcho = event.detail > 1 && !(repeatable && lastTwo[0] === button);
  if (busy.has(button) || isEcho) return;
  busy.add(button);
  if (repeatable) button.setAttribute("aria-disabled", "true");
  const pause = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
  try {
    await action();
  } finally {
    await pause;
    busy.delete(button);
    button.removeAttribute("aria-disabled");
  }
}
