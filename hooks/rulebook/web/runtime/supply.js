// Downloads all of the runtime's files, and keeps count of how far that has got.
import { settings } from "../core/site.js";
import { download } from "./download.js";
import { Fault } from "./faults.js";
import { Watchdog } from "./watchdog.js";

const LULL_MS = 4000;
const SILENCE_MS = 20000;

const sum = (sizes) => sizes.reduce((total, size) => total + size, 0);

export class Supply {
  #signal;
  #on;
  #received = {};
  #awaited = new Set();
  #refetched = new Set();
  #watchdogs = [
    new Watchdog(LULL_MS, () => this.#on.progress(this.#share(), "lull")),
    new Watchdog(SILENCE_MS, () => this.#on.fault(new Fault("network"))),
  ];

  /** Calls `on.file(name, content)`, `on.progress(share, trouble)` and `on.fault(fault)`. */
  constructor(signal, on) {
    this.#signal = signal;
    this.#on = on;
    signal.addEventListener("abort", () => this.#watchdogs.forEach((dog) => dog.stop()));
    for (const name of Object.keys(settings.runtime)) this.#get(name);
  }

  /** The bad copy may be the cache's, so this asks the server once before it gives up. */
  reject(name, fault) {
    if (this.#signal.aborted) return;
    if (this.#refetched.has(name)) return this.#on.fault(fault);
    this.#refetched.add(name);
    this.#get(name);
  }

  async #get(name) {
    const onProgress = (share) => this.#advance(name, share);
    const options = { fresh: this.#refetched.has(name), signal: this.#signal, onProgress };
    this.#awaited.add(name);
    onProgress(0);
    try {
      this.#on.file(name, await download(settings.runtime[name], options));
      this.#awaited.delete(name);
      onProgress(1);
    } catch (fault) {
      this.reject(name, fault);
    }
  }

  #advance(name, share) {
    if (this.#signal.aborted) return;
    this.#received[name] = share * settings.runtime[name].packedSize;
    for (const dog of this.#watchdogs) {
      if (this.#awaited.size) dog.feed();
      else dog.stop();
    }
    this.#on.progress(this.#share());
  }

  #share() {
    const sizes = Object.values(settings.runtime).map((file) => file.packedSize);
    return sum(Object.values(this.#received)) / sum(sizes);
  }
}
