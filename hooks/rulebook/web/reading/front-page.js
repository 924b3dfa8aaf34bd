// The front page: its way into search, and the pages that this reader opened last.
import { element } from "../core/dom.js";
import { onPage } from "../core/page.js";
import { pageBook, pageScript, siteUrl } from "../core/site.js";
import { attempt } from "../stored/storage.js";
import { isLending } from "./excerpts.js";

const KEY = "rulebook.recent";
const VERSION = 1;
const MOST = 8;

/** Returns `{book, page, titles}` for each, the latest first. `titles` is by script. */
function recentPages() {
  return attempt(() => {
    const { version, pages } = JSON.parse(localStorage.getItem(KEY));
    return version === VERSION ? pages.filter(({ page, titles }) => page && titles) : [];
  }, []);
}

function remember({ page, title }) {
  const book = pageBook();
  const earlier = recentPages();
  const same = earlier.find((one) => one.book === book && one.page === page);
  const latest = { book, page, titles: { ...same?.titles, [pageScript()]: title } };
  const pages = [latest, ...earlier.filter((one) => one !== same)].slice(0, MOST);
  attempt(() => localStorage.setItem(KEY, JSON.stringify({ version: VERSION, pages })));
}

function showRecent(section) {
  const shelves = [...document.querySelectorAll("[data-shelf]")];
  const links = recentPages().flatMap(({ book, page, titles }) => {
    // Another site on this host may have books that this one lacks.
    const shelf = shelves.find((one) => one.getAttribute("data-shelf") === book);
    const href = siteUrl(`${pageScript()}/${encodeURIComponent(book)}/${page}.html`);
    const attributes = { class: "rb-chip rb-tinted", href, style: shelf?.getAttribute("style") };
    const title = titles[pageScript()] ?? Object.values(titles)[0];
    return shelf ? [element("a", attributes, String(title))] : [];
  });
  section.querySelector(".rb-chips").replaceChildren(...links);
  section.hidden = !links.length;
}

onPage((signal) => {
  /** @type {HTMLElement} */
  const title = document.querySelector("h1[data-page]");
  if (title && !isLending) remember({ page: title.dataset.page, title: title.dataset.title });

  const section = document.querySelector(".rb-recent");
  if (!section) return;
  showRecent(section);
  // Back may bring the page out of the browser's cache.
  addEventListener("pageshow", () => showRecent(section), { signal });
  /** @type {HTMLElement} */
  const search = document.querySelector(".rb-search input");
  document.querySelector(".rb-front-search").addEventListener("click", () => search.focus());
});
