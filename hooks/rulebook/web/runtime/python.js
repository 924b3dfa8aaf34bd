// The page's way to Python. It lives on while hosted pages change, so Python starts once.
import { t } from "../core/text.js";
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
  attempt = new Attempt(report);
  report({ phase: "loading", progress: 0 });
}

// Worded when it is read, since the reader may have switched script.
function status() {
  const { phase, progress, fault } = state;
  const loading = phase === "loading" ? t("正在載入計算程式…") : "";
  return { phase, progress, message: fault ? explain(fault.kind) : loading };
}

export const python = {
  /** Starts Python ahead of need. After a fault it does nothing: only a call tries again. */
  start() {
    if (state.phase === "idle") begin();
  },

  /** Resolves to the reply of `rulecalc.bridge.Bridge`, or rejects with words for the reader. */
  call(request) {
    if (state.phase === "idle" || state.phase === "failed") begin();
    return attempt.call(request);
  },

  /** Calls `listener({phase, progress, message})` now and on each change, until `signal` aborts. */
  watch(listener, signal) {
    changes.addEventListener("change", () => listener(status()), { signal });
    listener(status());
  },
};
