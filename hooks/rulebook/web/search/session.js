// Keeps the answer in step with what is typed, however slow the loading or fast the typing.
import { pageBook, pageScript } from "../core/site.js";
import { Engine } from "./engine.js";

// It outlives the page, so that a hosted site loads the data once.
let engine;

export class Session {
  #query = "";
  #show;
  #signal;
  #isAsking = false;
  #isStale = false;

  /** `show` gets `{query, results, progress, hasNames, hasFailed}`, only ever for the latest query. */
  constructor(show, signal) {
    this.#show = show;
    this.#signal = signal;
  }

  /** Starts loading, or starts again after a failure. */
  start() {
    if (!engine || engine.hasFailed || engine.script !== pageScript()) {
      engine?.close();
      engine = new Engine(pageScript());
    }
    engine.addEventListener("change", this.#refresh, { signal: this.#signal });
  }

  ask(query) {
    this.#query = query.trim();
    this.#refresh();
  }

  #refresh = async () => {
    this.#isStale = true;
    if (this.#isAsking) return;
    this.#isAsking = true;
    let results, progress, hasNames;
    // Keystrokes that came during a search cost one more search, not one each.
    while (this.#isStale) {
      this.#isStale = false;
      ({ progress, hasNames } = engine);
      results = progress && this.#query ? await engine.search(this.#query, pageBook()) : [];
    }
    this.#isAsking = false;
    if (this.#signal.aborted) return;
    this.#show({ query: this.#query, results, progress, hasNames, hasFailed: engine.hasFailed });
  };
}
