// Requests of which only the newest matters.

import { element, showError } from "./dom.js";

/** @type {Set<Task>} */
const unfinished = new Set();

/**
 * @typedef {(signal: AbortSignal) => Promise<void>} Work
 *   It must check its signal after its last wait, before it changes the page.
 */

/** One kind of work, of which one run goes at a time. A failure is shown as text. */
export class Task {
  /** @type {AbortController | null} */
  #running = null;
  /** @type {Work | null} */
  #waiting = null;
  #timer = 0;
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

  /** Whether the last run failed, and no other has been asked for. */
  get failed() {
    return this.#hideError !== null && !unfinished.has(this);
  }

  /**
   * Cancels the run under way, and starts another.
   * @param {Work} work
   */
  start(work) {
    this.#running?.abort();
    this.#running = null;
    this.follow(work);
  }

  /**
   * Runs after the run under way, in place of any that was waiting.
   * @param {Work} work
   */
  follow(work) {
    this.#waiting = work;
    this.#schedule();
  }

  /** Cancels everything, and hides the error. */
  cancel() {
    this.start(async () => {});
  }

  #schedule() {
    if (this.#waiting && !this.#running && !this.#timer) this.#timer = setTimeout(() => this.#run(), this.delay);
    if (this.#waiting) unfinished.add(this);
    else unfinished.delete(this);
    element("stage", HTMLElement).ariaBusy = String(unfinished.size > 0);
  }

  async #run() {
    const work = this.#waiting;
    this.#timer = 0;
    this.#waiting = null;
    this.#running = new AbortController();
    const { signal } = this.#running;
    const failure = await work?.(signal).catch((/** @type {Error} */ error) => error);
    if (signal.aborted) return;
    this.#running = null;
    this.#hideError?.();
    this.#hideError = failure ? showError(this.control, failure) : null;
    this.#schedule();
  }
}
