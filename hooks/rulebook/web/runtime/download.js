// Gets the runtime's files: over HTTP, or from the scripts that carry them in the bundle.
import { loadData } from "../core/data.js";
import { isHosted, siteUrl } from "../core/site.js";
import { takeEarlyRequest } from "./early-requests.js";
import { Fault } from "./faults.js";
import { isGzipped } from "./unpack.js";

/**
 * Resolves to a file's content, unchecked: a list of chunks, or base64 in the bundle.
 * `fresh` goes past the browser's cache and replaces what it holds.
 */
export async function download(file, { fresh, signal, onProgress }) {
  try {
    if (!isHosted) return await loadData(`${file.path}.js`);
    const response = await request(file.path, fresh, signal);
    if (!response.ok) throw new Fault(response.status < 500 ? "missing" : "network");
    return await read(response.body.getReader(), file, onProgress);
  } catch (error) {
    throw error instanceof Fault ? error : new Fault(isHosted ? "network" : "missing", error);
  }
}

function request(path, fresh, signal) {
  // A file's name holds its hash, so a cached copy needs no word from the server.
  const cache = fresh ? "reload" : "force-cache";
  return takeEarlyRequest(path, signal) ?? fetch(siteUrl(path), { cache, signal });
}

async function read(reader, file, onProgress) {
  const chunks = [];
  let received = 0;
  for (;;) {
    const { done, value } = await reader.read();
    if (done) return chunks;
    chunks.push(value);
    received += value.length;
    onProgress(Math.min(received / (isGzipped(chunks) ? file.packedSize : file.size), 1));
  }
}
