import { button, element } from "../core/dom.js";
import { t } from "../core/text.js";
import { python } from "../runtime/python.js";

const retryButton = (retry) => button(t("重試"), retry, { "data-retry": true });

/** Draws a fault, and a button that tries again. */
export function showFault(container, message, retry) {
  const alert = element("p", { class: "rb-error", role: "alert" }, message);
  container.replaceChildren(alert, retryButton(retry));
}

/** Draws Python's progress and faults in `container`, until `signal` aborts. */
export function showPythonStatus(container, retry, signal) {
  const bar = element("progress", { max: 1, "aria-label": t("載入計算程式") });
  const note = element("p", { class: "rb-hint", role: "status" });
  const restart = retryButton(python.restartDownload);
  python.watch(({ phase, progress, message }) => {
    bar.value = progress ?? 0;
    note.textContent = message;
    if (phase === "failed") showFault(container, message, retry);
    else if (phase !== "loading") container.replaceChildren();
    else if (bar.parentNode !== container) container.replaceChildren(bar, note);
    if (phase === "loading" && message) container.append(restart);
    else restart.remove();
  }, signal);
}
