// Builds the library and answers queries, off the page's thread. Each message gets one reply.
import { Library } from "./library.js";
import { search } from "./results.js";

let library;

onmessage = ({ data: { manifest, shard, query, book } }) => {
  if (manifest) library = new Library(manifest);
  if (shard) library.add(shard);
  postMessage(query === undefined ? null : search(library, query, book));
};
