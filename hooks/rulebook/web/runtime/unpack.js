// Pyodide hangs on a bad file, so none reaches it unchecked.
import { checksum } from "./checksum.js";

/** False where a host has sent Content-Encoding, so that the browser unpacked the file itself. */
export const isGzipped = (chunks) => chunks[0][0] === 0x1f;

/** Resolves to a download's bytes, and rejects unless they are those that were built. */
export async function unpack(content, file) {
  const chunks = typeof content === "string" ? [fromBase64(content)] : content;
  let stream = new ReadableStream({
    start(controller) {
      for (const chunk of chunks) controller.enqueue(chunk);
      controller.close();
    },
  });
  if (isGzipped(chunks)) stream = stream.pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(file.size);
  const reader = stream.getReader();
  for (let filled = 0, read; !(read = await reader.read()).done; filled += read.value.length) {
    bytes.set(read.value, filled);
  }
  if (checksum(bytes) !== file.checksum) throw new Error(`${file.path} is not as it was built`);
  return bytes;
}

function fromBase64(text) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
