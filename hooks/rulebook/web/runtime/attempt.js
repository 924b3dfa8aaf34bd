// One worker's life, from the download to its first fault. A retry is a new Attempt.
import { startWorker } from "../core/dom.js";
import { isHosted, settings } from "../core/site.js";
import { download } from "./download.js";
import { Fault } from "./faults.js";
import workerSource from "./python.worker.js";
import { Watchdog } from "./watchdog.js";

const WORKER_SILENCE_MS = 4000;
const NETWORK_LULL_MS = 4000;
const NETWORK_SILENCE_MS = 20000;
// The rest of the progress bar is Python's start.
const DOWNLOAD_SHARE = 0.9;

export class Attempt {
  #report;
  #worker;
  #ready = false;
  #calls = [];
  #received = new Map();
  #refetched = new Set();
  #ended = new AbortController();
  #workerWatch = new Watchdog(WORKER_SILENCE_MS, () => this.#fail(new Fault("silent")));
  #lullWatch = new Watchdog(NETWORK_LULL_MS, () => this.#reportLoading("lull"));
  #networkWatch = new Watchdog(NETWORK_SILENCE_MS, () => this.#fail(new Fault("network")));

  /** `report` gets each new `{phase, progress, trouble}`, and none before the constructor returns. */
  constructor(report, isRetry) {
    this.#report = report;
    Promise.resolve()
      .then(() => this.#start(isRetry))
      .catch((error) => this.#fail(error));
  }

  call(request) {
    return new Promise((resolve, reject) => {
      this.#calls.push({ request: JSON.stringify(request), resolve, reject });
      if (this.#ready && this.#calls.length === 1) this.#sendNext();
    });
  }

  #start(isRetry) {
    if (isHosted && location.protocol === "file:") throw new Fault("local");
    if (!globalThis.WebAssembly || !globalThis.Worker || !globalThis.DecompressionStream) {
      throw new Fault("unsupported");
    }
    this.#worker = startWorker(workerSource);
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#fail(event.message);
    };
    this.#worker.postMessage({ type: "start", runtime: settings.runtime, isRetry });
    this.#workerWatch.feed();
    for (const name of Object.keys(settings.runtime)) this.#supply(name);
  }

  async #supply(name) {
    const file = settings.runtime[name];
    const onProgress = (share) => this.#progress(file, share);
    const fresh = this.#refetched.has(name);
    try {
      onProgress(0);
      const content = await download(file, { fresh, signal: this.#ended.signal, onProgress });
      onProgress(1);
      this.#worker.postMessage({ type: "file", name, content });
    } catch (fault) {
      this.#refetch(name, fault);
    }
  }

  /** The bad copy may be the cache's, so ask the server once before giving up. */
  #refetch(name, fault) {
    if (this.#ended.signal.aborted || this.#refetched.has(name)) return this.#fail(fault);
    this.#refetched.add(name);
    this.#supply(name);
  }

  #progress(file, share) {
    if (this.#ended.signal.aborted) return;
    this.#received.set(file, share * file.packedSize);
    const isWaiting = this.#downloaded() < 1;
    for (const watch of [this.#lullWatch, this.#networkWatch]) {
      if (isWaiting) watch.feed();
      else watch.stop();
    }
    this.#reportLoading();
  }

  #downloaded() {
    const sum = (sizes) => sizes.reduce((total, size) => total + size, 0);
    const sizes = Object.values(settings.runtime).map((file) => file.packedSize);
    return sum([...this.#received.values()]) / sum(sizes);
  }

  #reportLoading(trouble) {
    this.#report({ phase: "loading", progress: DOWNLOAD_SHARE * this.#downloaded(), trouble });
  }

  #hear(message) {
    if (this.#ended.signal.aborted) return;
    this.#workerWatch.feed();
    if (message.type === "crashed") {
      this.#fail(message.detail);
    } else if (message.type === "damaged") {
      this.#refetch(message.name, new Fault("damaged"));
    } else if (message.type === "ready") {
      this.#ready = true;
      this.#sendNext();
      this.#report({ phase: "ready", progress: 1 });
    } else if (message.type === "reply") {
      this.#calls.shift().resolve(message.reply);
      this.#sendNext();
    }
  }

  #sendNext() {
    if (this.#calls.length === 0) return this.#workerWatch.stop();
    this.#workerWatch.feed();
    this.#worker.postMessage({ type: "call", request: this.#calls[0].request });
  }

  #fail(cause) {
    if (this.#ended.signal.aborted) return;
    const fault = cause instanceof Fault ? cause : new Fault("crashed", cause);
    if (fault.cause) console.warn(fault.cause);
    this.#ended.abort();
    for (const watch of [this.#workerWatch, this.#lullWatch, this.#networkWatch]) watch.stop();
    this.#worker?.terminate();
    for (const { reject } of this.#calls) reject(fault);
    this.#report({ phase: "failed", progress: 0, trouble: fault.kind });
  }
}
