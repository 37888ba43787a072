// Keeps the address bar and the browser's history in step with the state.

import { setBusy } from "../widgets/dom.js";
import { recall, remember } from "./storage.js";

/** Browsers refuse a page that rewrites its URL more than a few times a second. */
const PAUSE = 350;

const newEntry = () => `entry ${Math.random()}`;

export class Address {
  /** The fragment that the state came from or was last saved as. Any other means that a navigation is under way. */
  #known = "";
  /** Names the present entry of the history. */
  #entry = "";
  /** @type {(() => string) | null} */
  #unsaved = null;
  #timer = 0;
  #navigated;

  /** @param {(fragment: string) => void} navigated */
  constructor(navigated) {
    this.#navigated = navigated;
    addEventListener("popstate", () => {
      // A save that is still waiting belongs to the entry that has just been left.
      this.#unsaved = null;
      this.arrive();
    });
  }

  /** Shows the present entry, with any change that was still to be saved when it was left. */
  arrive() {
    this.#entry = history.state?.entry ?? newEntry();
    const late = recall(this.#entry);
    if (late !== null || !history.state) history.replaceState({ entry: this.#entry }, "", late);
    remember(this.#entry, null);
    this.#known = location.hash;
    this.#navigated(this.#known);
  }

  /**
   * Rewrites the present entry: at once, or after a pause if that was only just done.
   * @param {() => string} fragment
   * @param {boolean} mustLast Whether to keep it even if the entry is left during the pause.
   */
  replace(fragment, mustLast) {
    this.#unsaved = fragment;
    if (!this.#timer) this.#tick();
    else if (mustLast) remember(this.#entry, fragment());
  }

  /**
   * Adds an entry, so that Back returns to what was shown before.
   * @param {() => string} fragment
   */
  push(fragment) {
    this.#save();
    this.#entry = newEntry();
    history.pushState({ entry: this.#entry }, "", fragment());
    this.#known = location.hash;
  }

  #tick() {
    this.#timer = this.#unsaved ? setTimeout(() => this.#tick(), PAUSE) : 0;
    this.#save();
    setBusy(this, this.#timer !== 0);
  }

  #save() {
    if (!this.#unsaved || location.hash !== this.#known) return;
    history.replaceState({ entry: this.#entry }, "", this.#unsaved());
    remember(this.#entry, null);
    [this.#known, this.#unsaved] = [location.hash, null];
  }
}
