// Something that the page asks again whenever the state makes it a different question.

import { element } from "./dom.js";
import { Failure } from "./service.js";

/** The first and the longest pause before a failed request is repeated, in milliseconds. */
const FIRST_PAUSE = 400;
const LONGEST_PAUSE = 3000;
/** A request that is older than this is not waited for, even if it would still help. */
const PATIENCE = 1000;

/** @type {Set<object>} */
const unfinished = new Set();

/**
 * Marks the stage busy for as long as anything is.
 * @param {object} work @param {boolean} busy
 */
export function setBusy(work, busy) {
  unfinished[busy ? "add" : "delete"](work);
  element("stage", HTMLElement).ariaBusy = String(unfinished.size > 0);
}

/**
 * An answer is filed under its question, and is given only for that question.
 * @template T
 */
export class Query {
  /** @type {{key: string, work: (signal: AbortSignal) => Promise<T>} | null} */
  #wanted = null;
  /** @type {{controller: AbortController, began: number} | null} */
  #running = null;
  /** @type {{key: string, value?: T, error: string} | null} */
  #outcome = null;
  #timer = 0;
  #pause = FIRST_PAUSE;
  /** @type {T | undefined} The newest answer, whatever question it is to. */
  latest;

  /**
   * @param {() => void} answered
   * @param {number} delay Milliseconds for which to gather questions into one.
   */
  constructor(answered, delay = 0) {
    this.answered = answered;
    this.delay = delay;
  }

  /**
   * The answer if it has come, or else why not. An answer to any other question is never returned.
   * @param {unknown} question Anything that JSON can write, but for its big integers. If it is falsy, nothing is asked.
   * @param {(signal: AbortSignal) => Promise<T>} work
   * @param {boolean} [letFinish] Whether a request under way is still of use as the `latest`.
   * @returns {{value?: T, error: string}}
   */
  ask(question, work, letFinish = false) {
    const key = question
      ? JSON.stringify(question, (_, value) => (typeof value === "bigint" ? value.toString(32) : value))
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
    this.#running = { controller: new AbortController(), began: performance.now() };
    const { signal } = this.#running.controller;
    try {
      const value = await work(signal);
      if (signal.aborted) return;
      [this.#outcome, this.latest, this.#pause] = [{ key, value, error: "" }, value, FIRST_PAUSE];
    } catch (error) {
      if (signal.aborted) return;
      const failure = error instanceof Failure ? error : new Failure("The service's answer could not be read.", true);
      this.#outcome = { key, error: failure.message + (failure.passing ? " Trying again…" : "") };
      if (failure.passing) this.#timer = setTimeout(() => this.#run(), this.#pause);
      this.#pause = Math.min(2 * this.#pause, LONGEST_PAUSE);
    }
    this.#running = null;
    // Whatever the answer leads to is asked before this is marked done, so the stage is never idle in between.
    this.answered();
    this.#schedule();
  }
}
