// Keeps the address bar and the browser's history in step with the state.

import { setBusy } from "./query.js";

/** Browsers refuse a page that rewrites its URL more than a few times a second. */
const PAUSE = 350;

export class Address {
  /** The fragment that the state came from or was last saved as. Any other means that a navigation is under way. */
  #known = location.hash;
  /** @type {(() => string) | null} */
  #unsaved = null;
  #timer = 0;

  /** @param {(fragment: string) => void} navigated */
  constructor(navigated) {
    addEventListener("popstate", () => {
      // A save that is still waiting belongs to the entry that has just been left.
      this.#unsaved = null;
      this.#known = location.hash;
      navigated(this.#known);
    });
  }

  /**
   * Rewrites the present entry: at once, or after a pause if that was only just done.
   * @param {() => string} fragment
   */
  replace(fragment) {
    this.#unsaved = fragment;
    if (!this.#timer) this.#tick();
  }

  /**
   * Adds an entry, so that Back returns to what was shown before.
   * @param {() => string} fragment
   */
  push(fragment) {
    this.#save();
    history.pushState(null, "", fragment());
    this.#known = location.hash;
  }

  #tick() {
    this.#timer = this.#unsaved ? setTimeout(() => this.#tick(), PAUSE) : 0;
    this.#save();
    setBusy(this, this.#timer !== 0);
  }

  #save() {
    if (this.#unsaved && location.hash === this.#known) {
      history.replaceState(null, "", this.#unsaved());
      this.#known = location.hash;
    }
    this.#unsaved = null;
  }
}
