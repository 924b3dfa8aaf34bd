// One script's search: loads its data into a worker, and passes queries to it.
import { loadData } from "../core/data.js";
import { deployment, refreshDeployment } from "../core/deployment.js";
import { startWorker } from "../core/dom.js";
import { reloadIfReplaced } from "../core/navigation.js";
// @ts-expect-error build.js gives a worker's source as its default export.
import source from "./search.worker.js";

const DOWNLOADS_AT_ONCE = 4;

/** Fires "change" whenever `progress` or `hasFailed` does. After a failure, make a new one. */
export class Engine extends EventTarget {
  /** The share of the data that can be searched so far. */
  progress = 0;
  /** Whether every name can, so that the first result is unlikely to change. */
  hasNames = false;
  hasFailed = false;
  #worker;
  #awaiting = [];
  #isClosed = false;

  constructor(script) {
    super();
    this.script = script;
    this.#loadLatest().catch(() => this.#fail());
  }

  /** Resolves to the results, or to none if the engine closes first. */
  async search(query, book) {
    return (await this.#ask({ query, book })) ?? [];
  }

  close() {
    this.#isClosed = true;
    this.#stopWorker();
  }

  #stopWorker() {
    this.#worker?.terminate();
    for (const resolve of this.#awaiting.splice(0)) resolve(null);
  }

  /** A tab that was open across a deployment names files that the host no longer has. */
  async #loadLatest() {
    const tried = this.#manifestPath;
    try {
      await this.#load();
    } catch (fault) {
      await refreshDeployment();
      if (this.#isClosed) return;
      if (this.#manifestPath !== tried) return this.#loadLatest();
      await reloadIfReplaced();
      throw fault;
    }
  }

  get #manifestPath() {
    return deployment.search[this.script];
  }

  async #load() {
    this.#stopWorker();
    [this.progress, this.hasNames] = [0, false];
    this.#worker = startWorker(source);
    this.#worker.onmessage = ({ data }) => this.#awaiting.shift()?.(data);
    this.#worker.onerror = () => this.#fail();
    const manifest = await loadData(this.#manifestPath);
    this.#ask({ manifest, script: this.script });
    const { shards, nameShards } = manifest;
    for (let done = 0; done < shards.length && !this.#isClosed;) {
      const batch = await Promise.all(shards.slice(done, done + DOWNLOADS_AT_ONCE).map(loadData));
      // One at a time, so that a query waits behind one shard at most.
      for (const shard of batch) await this.#ask({ shard });
      done += batch.length;
      this.progress = done / shards.length;
      this.hasNames = done >= nameShards;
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
