// Gets the runtime's files: over HTTP, or from the scripts that carry them in the bundle.
import { loadData } from "../core/data.js";
import { isHosted, siteUrl } from "../core/site.js";
import { Fault } from "./faults.js";

const GZIP_FIRST_BYTE = 0x1f;

/**
 * Resolves to a file's content, unchecked: a list of chunks, or base64 in the bundle.
 * `fresh` goes past the browser's cache and replaces what it holds.
 */
export async function download(file, { fresh, signal, onProgress }) {
  if (!isHosted) {
    return loadData(`${file.path}.js`).catch((error) => {
      throw new Fault("missing", error);
    });
  }
  try {
    const response = await request(file.path, fresh, signal);
    if (!response.ok) throw new Fault("missing");
    return await read(response.body.getReader(), file, signal, onProgress);
  } catch (error) {
    throw error instanceof Fault ? error : new Fault("network", error);
  }
}

async function request(path, fresh, signal) {
  // Begun by runtime-head.html, and good for one use.
  const early = globalThis.rulebookEarlyRequests?.get(path);
  globalThis.rulebookEarlyRequests?.delete(path);
  // A file's name holds its hash, so a cached copy needs no word from the server.
  return (await early) ?? fetch(siteUrl(path), { cache: fresh ? "reload" : "force-cache", signal });
}

async function read(reader, file, signal, onProgress) {
  const chunks = [];
  let received = 0;
  for (;;) {
    const { done, value } = await reader.read();
    if (signal.aborted) await reader.cancel();
    if (done) return chunks;
    chunks.push(value);
    received += value.length;
    // A host that sends Content-Encoding has the browser unpack the file on the way.
    const expected = chunks[0][0] === GZIP_FIRST_BYTE ? file.packedSize : file.size;
    onProgress(Math.min(received / expected, 1));
  }
}
