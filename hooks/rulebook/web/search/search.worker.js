// Builds the library and answers queries, off the page's thread. Each message gets one reply.
import { Library } from "./library.js";
import { search } from "./results.js";

let library;

onmessage = ({ data: { manifest, script, shard, query, book } }) => {
  if (manifest) library = new Library(manifest, script);
  if (shard) library.add(shard);
  postMessage(query === undefined ? null : search(library, query, book));
};
