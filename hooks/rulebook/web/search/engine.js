// One script's search: loads its data into a worker, and passes queries to it.
import { loadData } from "../core/data.js";
import { deployment } from "../core/deployment.js";
import { startWorker } from "../core/dom.js";
// @ts-expect-error build.js gives a worker's source as its default export.
import source from "./search.worker.js";

const DOWNLOADS_AT_ONCE = 4;

/** Fires "change" whenever `progress` or `hasFailed` does. After a failure, make a new one. */
export class Engine extends EventTarget {
  /** The share of the data that can be searched so far. */
  progress = 0;
  hasFailed = false;
  #worker;
  #awaiting = [];
  #isClosed = false;

  constructor(script) {
    super();
    this.script = script;
    this.#load().catch(() => this.#fail());
  }

  /** Resolves to the results, or to none if the engine closes first. */
  async search(query, book) {
    return (await this.#ask({ query, book })) ?? [];
  }

  close() {
    this.#isClosed = true;
    this.#worker?.terminate();
    for (const resolve of this.#awaiting.splice(0)) resolve(null);
  }

  async #load() {
    this.#worker = startWorker(source);
    this.#worker.onmessage = ({ data }) => this.#awaiting.shift()?.(data);
    this.#worker.onerror = () => this.#fail();
    const manifest = await loadData(deployment.search[this.script]);
    this.#ask({ manifest });
    const { shards } = manifest;
    for (let done = 0; done < shards.length && !this.#isClosed;) {
      const batch = await Promise.all(shards.slice(done, done + DOWNLOADS_AT_ONCE).map(loadData));
      // One at a time, so that a query waits behind one shard at most.
      for (const shard of batch) await this.#ask({ shard });
      done += batch.length;
      this.progress = done / shards.length;
      this.dispatchEvent(new Event("change"));
    }
  }

  #ask(message) {
    if (this.#isClosed) return Promise.resolve(null);
    this.#worker.postMessage(message);
    return new Promise((resolve) => this.#awaiting.push(resolve));
  }

  #fail() {
    this.hasFailed = true;
    this.close();
    this.dispatchEvent(new Event("change"));
  }
}
