// The reader's script and theme. The head of each page, and the front page, read them back.
import { currentQuery, onQueryChange } from "../core/address.js";
import { onPage } from "../core/page.js";

function remember(key, value) {
  try {
    localStorage.setItem(`rulebook.${key}`, value);
  } catch {
    // With storage blocked, the choice simply lasts for this page.
  }
}

function switchTheme() {
  const html = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (html.dataset.theme || system) === "dark" ? "light" : "dark";
  html.dataset.theme = next === system ? "" : next;
  remember("theme", html.dataset.theme);
}

onPage((signal) => {
  document.querySelector(".rb-theme-switch").addEventListener("click", switchTheme);

  const link = document.querySelector(".rb-script-switch");
  const otherPage = link.href;
  const keepPlace = () => (link.href = otherPage + currentQuery() + location.hash);
  keepPlace();
  onQueryChange(keepPlace, signal);
  addEventListener("hashchange", keepPlace, { signal });
  link.addEventListener("click", () => {
    keepPlace();
    remember("script", link.lang.toLowerCase());
  });
});
