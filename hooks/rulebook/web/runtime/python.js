// The page's way to Python. It lives on while hosted pages change, so Python starts once.
import { reloadIfReplaced } from "../core/navigation.js";
import { Attempt } from "./attempt.js";
import { explain } from "./faults.js";

const changes = new EventTarget();
let state = { phase: "idle", progress: 0 };
let attempt;

function report(next) {
  state = next;
  changes.dispatchEvent(new Event("change"));
}

function begin() {
  if (state.trouble === "missing" || state.trouble === "damaged") reloadIfReplaced();
  attempt = new Attempt(report, state.phase === "failed");
  report({ phase: "loading", progress: 0 });
}

// Worded when it is read, since the reader may have switched script.
function status() {
  const { phase, progress, trouble } = state;
  return { phase, progress, message: trouble ? explain(trouble) : "" };
}

export const python = {
  /** Starts Python ahead of need. After a fault it does nothing: only a call tries again. */
  start() {
    if (state.phase === "idle") begin();
  },

  /**
   * Resolves to the reply of `rulecalc.bridge.Bridge`, or rejects with words for the reader.
   * @type {import("../border").Call}
   */
  call: (request) => {
    if (state.phase === "idle" || state.phase === "failed") begin();
    return attempt.call(request);
  },

  /** Asks again for the files of a download that has stalled. Calls go on waiting. */
  restartDownload() {
    if (state.trouble === "lull") attempt.restartDownload();
  },

  /**
   * Calls `listener({phase, progress, message})` now and on each change, until `signal` aborts.
   * There is a message after a fault, and while a download has stalled.
   */
  watch(listener, signal) {
    changes.addEventListener("change", () => listener(status()), { signal });
    listener(status());
  },
};
