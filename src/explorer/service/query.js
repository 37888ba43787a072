// Something that the page asks again whenever the state makes it a different question.

import { setBusy } from "../widgets/dom.js";
import { Failure, deadline } from "./client.js";

/**
 * @import {Watch} from "./description.js"
 * @typedef {{refresh: () => void, watch?: Watch}} Asker `refresh` is called when an outcome has come.
 */
/**
 * @template T
 * @typedef {{value?: T, error: string, field?: string}} Outcome
 *   It has neither a value nor an error until it comes. `field` is the one that the service blames.
 */

/** The first and the longest pause before a failed request is repeated, in milliseconds. */
const [FIRST_PAUSE, LONGEST_PAUSE] = [400, 3000];
/** The first and the longest wait for an answer, in seconds. It grows, so that a slow answer arrives in the end. */
const [FIRST_WAIT, LONGEST_WAIT] = [8, 32];
/** A request that is older than this many milliseconds gives way to a newer question, even if it would still help. */
const PATIENCE = 2500;

/**
 * An answer is filed under its question and the service's limits, and is given only for those.
 * @template T
 */
export class Query {
  /** @type {{key: string, work: (signal: AbortSignal) => Promise<T>} | null} */
  #wanted = null;
  /** @type {{controller: AbortController, began: number} | null} */
  #running = null;
  /** @type {(Outcome<T> & {key: string}) | null} */
  #outcome = null;
  #timer = 0;
  #pause = FIRST_PAUSE;
  #wait = FIRST_WAIT;
  /** @type {T | undefined} The newest answer, whatever question it is to. */
  latest;

  /** @param {Asker} asker @param {number} delay Milliseconds for which to gather questions into one. */
  constructor(asker, delay = 0) {
    this.asker = asker;
    this.delay = delay;
  }

  /**
   * The answer if it has come, or else why not. An answer to any other question is never returned.
   * @param {unknown} question Anything that JSON can write, but for its big integers. If it is falsy, nothing is asked.
   * @param {(signal: AbortSignal) => Promise<T>} work
   * @param {boolean} [letFinish] Whether a request under way is still of use as the `latest`.
   * @returns {Outcome<T>}
   */
  ask(question, work, letFinish = false) {
    const whole = [question, this.asker.watch?.service.limits];
    const key = question
      ? JSON.stringify(whole, (_, part) => (typeof part === "bigint" ? part.toString(32) : part))
      : "";
    if (key !== (this.#wanted?.key ?? "")) {
      this.#wanted = key ? { key, work } : null;
      if (!letFinish || performance.now() - (this.#running?.began ?? 0) > PATIENCE) {
        this.#running?.controller.abort();
        this.#running = null;
      }
      if (this.#outcome?.error) {
        clearTimeout(this.#timer);
        [this.#timer, this.#outcome] = [0, null];
        this.asker.watch?.refused.delete(this);
      }
      this.#schedule();
    }
    return this.#outcome?.key === key ? this.#outcome : { error: "" };
  }

  #schedule() {
    const isOpen = this.#wanted !== null && this.#wanted.key !== this.#outcome?.key;
    if (isOpen && !this.#running && !this.#timer) this.#timer = setTimeout(() => this.#run(), this.delay);
    setBusy(this, isOpen);
  }

  async #run() {
    this.#timer = 0;
    if (!this.#wanted || (this.#wanted.key === this.#outcome?.key && !this.#outcome.error)) return;
    const { key, work } = this.#wanted;
    const running = (this.#running = { controller: deadline(this.#wait), began: performance.now() });
    try {
      const value = await work(running.controller.signal);
      if (this.#running !== running) return;
      this.#succeed(key, value);
    } catch (error) {
      const failure =
        error instanceof Failure ? error : new Failure("The service's answer could not be read.", "passing");
      // The question may only have gone by limits that no longer hold.
      if (failure.cause === "limit") await this.asker.watch?.check();
      if (this.#running !== running) return;
      this.#fail(key, failure, running.controller.signal.aborted);
    }
    this.#running = null;
    // Whatever the answer leads to is asked before this is marked done, so the stage is never idle in between.
    this.asker.refresh();
    this.#schedule();
  }

  /** @param {string} key @param {T} value */
  #succeed(key, value) {
    if (this.#pause > FIRST_PAUSE) this.asker.watch?.check();
    this.asker.watch?.refused.delete(this);
    [this.#outcome, this.latest] = [{ key, value, error: "" }, value];
    [this.#pause, this.#wait] = [FIRST_PAUSE, FIRST_WAIT];
  }

  /** @param {string} key @param {Failure} failure @param {boolean} wasLate */
  #fail(key, { message, cause, field }, wasLate) {
    if (cause !== "passing") {
      this.#outcome = { key, error: message, field };
      if (cause === "limit") this.asker.watch?.refused.add(this);
      return;
    }
    // This is true of whichever question is wanted by now.
    this.#outcome = { key: this.#wanted?.key ?? key, error: `${message} Trying again…` };
    this.#timer = setTimeout(() => this.#run(), this.#pause);
    this.#pause = Math.min(2 * this.#pause, LONGEST_PAUSE);
    if (wasLate) this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT);
  }
}
