// Runs in each page's head, before the first paint. It is a file because hosts forbid inline script.
import { requestEarly } from "./runtime/early-requests.js";

const html = document.documentElement;
html.className = "js";
try {
  html.dataset.theme = localStorage.getItem("rulebook.theme") ?? "";
  // The script switch wrote this as its page was left, and Chromium can lose such a last write.
  if (location.search.startsWith("?rb-place=")) {
    localStorage.setItem("rulebook.script", html.lang.toLowerCase());
  }
} catch {
  // With storage blocked, the system's theme applies.
}

if (/[?&]calc=/.test(location.search) && document.querySelector('meta[name="rb-calculators"]')) {
  requestEarly(globalThis.rulebookRuntimePaths, new URL("..", document.currentScript.src));
}
