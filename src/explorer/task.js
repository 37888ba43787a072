// Requests of which only the newest matters.

import { element, showError } from "./dom.js";

/** @type {Set<Task>} */
const unfinished = new Set();

/** One kind of work. Starting it again cancels the run before, and a failure is shown as text. */
export class Task {
  #running = new AbortController();
  /** @type {((signal: AbortSignal) => Promise<void>) | null} */
  #waiting = null;
  /** @type {(() => void) | null} */
  #hideError = null;

  /**
   * @param {string} control Where to show an error that names no other control.
   * @param {number} delay Milliseconds for which to gather calls into one run.
   */
  constructor(control, delay = 0) {
    this.control = control;
    this.delay = delay;
  }

  /**
   * `work` must check its signal after its last wait, before it changes the page.
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  start(work) {
    this.#running.abort();
    this.#markBusy(true);
    if (!this.#waiting) setTimeout(() => this.#run(), this.delay);
    this.#waiting = work;
  }

  async #run() {
    const work = this.#waiting;
    this.#waiting = null;
    this.#running = new AbortController();
    const { signal } = this.#running;
    const failure = await work?.(signal).catch((/** @type {Error} */ error) => error);
    if (signal.aborted) return;
    this.#hideError?.();
    this.#hideError = failure ? showError(this.control, failure) : null;
    this.#markBusy(false);
  }

  /** @param {boolean} busy */
  #markBusy(busy) {
    if (busy) unfinished.add(this);
    else unfinished.delete(this);
    element("stage", HTMLElement).ariaBusy = String(unfinished.size > 0);
  }
}
