// Runs in every page before its own scripts. It notes each answer, keystroke and long task.
const stopwatch = (window.stopwatch = { answers: [], longTasks: 0, keyAt: 0 });

for (const type of ["keydown", "click"]) {
  addEventListener(type, (event) => (stopwatch.keyAt = event.timeStamp), true);
}

new PerformanceObserver((tasks) => {
  stopwatch.longTasks += tasks.getEntries().length;
}).observe({ type: "longtask" });

new MutationObserver((changes) => {
  const form = changes.find(({ target }) => target.dataset.state === "ready")?.target;
  if (!form) return;
  // This makes the browser lay the answer out, which the time should include.
  form.getBoundingClientRect();
  const value = JSON.parse(form.querySelector("output").dataset.value);
  stopwatch.answers.push({ at: performance.now(), keyAt: stopwatch.keyAt, value });
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });
