// Saves one whole deployment, and answers from it alone. A newer one takes over only once all
// of it is saved and checked. service_worker.py puts DEPLOYMENT before this text.
/* global DEPLOYMENT */

const ROOT = self.registration.scope;
// Several sites may share an origin, so each keeps to its own caches.
const PREFIX = `rulebook ${ROOT} `;
const CACHE = PREFIX + DEPLOYMENT.id;
const AT_ONCE = 4;
const PATIENCE_MS = 180_000;
const reports = new BroadcastChannel(PREFIX);

const addressOf = (name) => ROOT + name.split("/").map(encodeURIComponent).join("/");

async function isIntact(name, bytes) {
  const accepted = DEPLOYMENT.files[name];
  if (accepted.length) {
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes), 0, 8);
    const hex = [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    return accepted.includes(hex);
  }
  const page = new TextDecoder().decode(bytes);
  return page.includes("</html>") && (name === "index.html" || page.includes(DEPLOYMENT.script));
}

async function saveFile(cache, name) {
  const address = addressOf(name);
  // An asset that has not changed is taken from the last deployment.
  for (const obtain of [
    () => name.startsWith("assets/") && caches.match(address),
    () => fetch(address, { cache: "reload", signal: AbortSignal.timeout?.(PATIENCE_MS) }),
  ]) {
    const response = await obtain();
    const bytes = response?.ok && (await response.arrayBuffer());
    if (bytes && (await isIntact(name, bytes))) {
      const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
      return cache.put(address, new Response(bytes, { headers }));
    }
  }
  throw new Error(`${name} is missing, or is not of this deployment`);
}

async function saveAll() {
  const waiting = Object.keys(DEPLOYMENT.files);
  const total = waiting.length;
  let done = 0;
  try {
    const cache = await caches.open(CACHE);
    const lane = async () => {
      while (waiting.length) {
        await saveFile(cache, waiting.pop());
        // No progress after another lane's fault: it would hide the fault.
        if (waiting.length) reports.postMessage({ progress: ++done / total });
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, lane));
    // Last, so that a page can tell a whole copy from one in the making.
    await cache.put(`${ROOT}saved`, new Response());
  } catch (error) {
    waiting.length = 0;
    await caches.delete(CACHE);
    reports.postMessage({ fault: error.name });
    throw error;
  }
}

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await self.clients.claim();
  reports.postMessage({ saved: true });
}

function savedName(url) {
  const path = decodeURIComponent(url.origin + url.pathname);
  const name = path.slice(decodeURIComponent(ROOT).length);
  const candidates = [name, `${name}index.html`, `${name}.html`];
  return candidates.find((candidate) => Object.hasOwn(DEPLOYMENT.files, candidate));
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
