// Keeps one copy of a started Python's memory in IndexedDB, so that a later start is only a copy.
// It is a cache: storage that is blocked, full, slow or damaged just means an ordinary start.
import { checksum } from "./checksum.js";

const DATABASE = "rulebook-runtime";
const STORE = "snapshots";
const SLOT = "latest";

/** Resolves to the snapshot that was saved under `key`, or to null. */
export async function loadSnapshot(key) {
  const saved = await inStore("readonly", (store) => store.get(SLOT)).catch(() => null);
  const isSound =
    saved?.key === key &&
    saved.memory instanceof Uint8Array &&
    checksum(saved.memory) === saved.checksum;
  return isSound ? saved : null;
}

export async function saveSnapshot(key, snapshot) {
  const saved = { ...snapshot, key, checksum: checksum(snapshot.memory) };
  await inStore("readwrite", (store) => store.put(saved, SLOT)).catch(() => null);
}

async function inStore(mode, ask) {
  const opening = indexedDB.open(DATABASE, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await outcome(opening);
  try {
    return await outcome(ask(database.transaction(STORE, mode).objectStore(STORE)));
  } finally {
    database.close();
  }
}

function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = (event) => {
      event.preventDefault(); // Or Firefox reports it as the worker's own error.
      reject(request.error);
    };
  });
}
