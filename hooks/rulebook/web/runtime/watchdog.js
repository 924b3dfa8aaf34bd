const TICK_MS = 250;

/**
 * Calls `bark` after `ms` with no feeding. It counts ticks and not the clock, so the time that a
 * phone sleeps or the page is busy is not held against whatever it watches.
 */
export class Watchdog {
  #timer;
  #ticks;

  constructor(ms, bark) {
    this.limit = ms / TICK_MS;
    this.bark = bark;
  }

  /** Starts the wait, or starts it again. */
  feed() {
    this.#ticks = 0;
    this.#timer ??= setInterval(() => {
      if (++this.#ticks < this.limit) return;
      this.stop();
      this.bark();
    }, TICK_MS);
  }

  stop() {
    clearInterval(this.#timer);
    this.#timer = undefined;
  }
}
