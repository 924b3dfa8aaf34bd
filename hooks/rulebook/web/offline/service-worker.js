// Saves one whole deployment, and answers from it alone. A newer one takes over only once all
// of it is saved and checked. service_worker.py puts DEPLOYMENT before this text.
/* global DEPLOYMENT */

const ROOT = self.registration.scope;
// Several sites may share an origin, so each keeps to its own caches.
const PREFIX = `rulebook ${ROOT} `;
const CACHE = PREFIX + DEPLOYMENT.id;
const AT_ONCE = 6;
const PATIENCE_MS = 180_000;
const reports = new BroadcastChannel(PREFIX);
// Netlify redirects to addresses in lower case.
const NAMES = new Map(Object.keys(DEPLOYMENT.files).map((name) => [name.toLowerCase(), name]));

const addressOf = (name) => ROOT + name.split("/").map(encodeURIComponent).join("/");

const otherCaches = async () =>
  (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);

async function isIntact(name, bytes) {
  const accepted = DEPLOYMENT.files[name];
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes), 0, 8);
  const hex = [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (accepted.includes(hex)) return true;
  // Hosts add to pages and rewrite their links, so a page carries its digest.
  const page = name.endsWith(".html") ? new TextDecoder().decode(bytes) : "";
  return page.includes("</html>") && page.includes(accepted[0]);
}

/** Saves a response if it is that file of this deployment, and resolves to whether it was. */
async function keep(cache, name, response) {
  const bytes = await response?.arrayBuffer();
  if (!bytes || !(await isIntact(name, bytes))) return false;
  // A new response, since a browser refuses to open a page from one that was redirected.
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
  await cache.put(addressOf(name), new Response(bytes, { headers }));
  return true;
}

async function saveFile(cache, earlierCaches, name) {
  const address = addressOf(name);
  // Left by a save that was interrupted.
  if (await cache.match(address)) return;
  for (const cacheName of earlierCaches) {
    if (await keep(cache, name, await caches.match(address, { cacheName }))) return;
  }
  const signal = AbortSignal.timeout?.(PATIENCE_MS);
  const response = await fetch(address, { cache: "reload", signal });
  if (!response.ok) throw new DOMException(`${name}: status ${response.status}`, "NetworkError");
  if (await keep(cache, name, response)) return;
  throw new DOMException(`${name} is not of this deployment`, "DataError");
}

async function saveFiles(cache) {
  const waiting = Object.keys(DEPLOYMENT.files);
  const total = waiting.length;
  const earlierCaches = await otherCaches();
  let done = 0;
  let fault;
  const lane = async () => {
    while (waiting.length && !fault) {
      await saveFile(cache, earlierCaches, waiting.pop()).catch((error) => (fault ??= error));
      reports.postMessage({ progress: ++done / total });
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
  if (fault) throw fault;
}

async function saveAll() {
  try {
    const cache = await caches.open(CACHE);
    await saveFiles(cache);
    // Last, so that a page can tell a whole copy from one in the making.
    await cache.put(`${ROOT}saved`, new Response());
  } catch (error) {
    // What has arrived is kept for the next try, unless that would fail in the same way.
    if (["QuotaExceededError", "DataError"].includes(error.name)) await caches.delete(CACHE);
    reports.postMessage({ fault: error.name });
    throw error;
  }
}

async function takeOver() {
  for (const name of await otherCaches()) await caches.delete(name);
  await self.clients.claim();
  reports.postMessage({ saved: true });
}

/** Hosts send `blast.html` to `blast` and `index.html` to its folder, and readers keep those. */
function savedName(url) {
  const path = decodeURIComponent(url.origin + url.pathname);
  const name = path.slice(decodeURIComponent(ROOT).length).toLowerCase();
  return NAMES.get(name) ?? NAMES.get(`${name}index.html`) ?? NAMES.get(`${name}.html`);
}

self.addEventListener("install", (event) => {
  event.waitUntil(saveAll().then(() => self.skipWaiting()));
});
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
// Sent when the reader asks to save, and the browser has thrown this worker's copy away.
self.addEventListener("message", (event) => event.waitUntil(saveAll().then(takeOver)));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const isOurs = request.method === "GET" && request.url.startsWith(ROOT);
  const name = isOurs && savedName(new URL(request.url));
  if (!name) return;
  const saved = caches.match(addressOf(name), { cacheName: CACHE });
  event.respondWith(saved.then((response) => response ?? fetch(request)));
});
