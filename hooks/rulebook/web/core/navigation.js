// Changes page without reloading, which keeps Python and the search index alive. It needs no
// sitemap, so it works at any address. file:// cannot fetch, so there each page loads as usual.
import { isAtShownPage, readAddress, writeQuery } from "./address.js";
import { isReplaced, refreshDeployment } from "./deployment.js";
import { enterPage, leavePage } from "./page.js";
import { isServed, siteUrl } from "./site.js";

const PATIENCE_MS = 8000;
const CHECK_PATIENCE_MS = 1000;
const within = (ms, promise) =>
  Promise.race([promise, new Promise((resolve) => setTimeout(resolve, ms, null))]);
const scriptOf = (page) => page.querySelector("script[data-rb-site]")?.src.split("/").pop();
const ownScript = scriptOf(document);

let pending = new AbortController();

/** Goes to an address within the site. */
export function navigate(address) {
  const url = new URL(address, location.href);
  writeQuery();
  if (url.pathname === location.pathname && !url.search) {
    pending.abort();
    // The query holds a calculator's inputs, which a link within the page must not reset.
    if (!url.hash) showTop();
    else if (location.hash === url.hash) showAnchor();
    else location.hash = url.hash;
    document.dispatchEvent(new Event("rb:jump"));
  } else if (isServed) {
    load(url, (page) => {
      writeQuery();
      history.replaceState({ scrollY }, "");
      history.pushState(null, "", url);
      show(page, null);
    });
  } else {
    location.assign(url);
  }
}

/** Reloads if the host has a newer deployment, which lacks this one's files. Inputs are kept. */
export async function reloadIfReplaced() {
  if (!isServed) return;
  const page = await fetchPage(location, { cache: "reload" });
  const script = page && scriptOf(page);
  if (!script || script === ownScript) return;
  writeQuery();
  location.reload();
}

async function load(url, use) {
  pending.abort();
  const { signal } = (pending = new AbortController());
  document.documentElement.classList.add("rb-loading");
  const checking = refreshDeployment();
  const page = await within(PATIENCE_MS, fetchPage(url, { signal }));
  // On a poor line, a page from the cache must not wait long for the host.
  await within(CHECK_PATIENCE_MS, checking);
  document.documentElement.classList.remove("rb-loading");
  if (signal.aborted) return;
  // Another deployment's pages must not meet this one's rules or search data.
  if (page && scriptOf(page) === ownScript && !isReplaced()) use(page);
  else if (url.href === location.href) location.reload();
  else location.assign(url);
}

async function fetchPage(url, options) {
  try {
    const response = await fetch(url.origin + url.pathname, options);
    return new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    return null;
  }
}

function show(page, savedScroll) {
  leavePage();
  readAddress();
  for (const name of ["lang", "style", "data-book"]) {
    document.documentElement.setAttribute(name, page.documentElement.getAttribute(name) ?? "");
  }
  document.title = page.title;
  for (const inert of page.body.querySelectorAll("noscript, script[src]")) inert.remove();
  document.body.replaceWith(page.body);
  showTop();
  enterPage();
  if (savedScroll === null) showAnchor();
  else scrollTo(0, savedScroll);
}

function showTop() {
  scrollTo(0, 0);
  // Tells a screen reader where it is, and restarts the tab order there.
  const title = document.querySelector("h1");
  title.tabIndex = -1;
  title.focus({ preventScroll: true });
}

function showAnchor() {
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

function followLink(event) {
  const link = event.target.closest("a[href]");
  const modified = event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || modified || event.defaultPrevented || link.target) return;
  if (!link.href.startsWith(siteUrl("")) || !link.pathname.endsWith(".html")) return;
  event.preventDefault();
  const url = new URL(link.href);
  if (link.getAttribute("href").startsWith("#")) url.search = "";
  navigate(url);
}

// On the window, so that it runs after any listener on the document that takes the click.
addEventListener("click", followLink);

if (isServed) {
  // The head outlives its page, so its relative addresses must not move with the reader.
  for (const link of document.head.querySelectorAll("link[href]:not([rel=stylesheet])")) {
    link.setAttribute("href", link.href);
  }
  addEventListener("popstate", ({ state }) => {
    if (isAtShownPage()) return pending.abort();
    load(new URL(location.href), (page) => show(page, state?.scrollY ?? null));
  });
}
