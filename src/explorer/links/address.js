// Keeps the address bar and the browser's history in step with the state. Each entry of the history has a state of its
// own, since a link cannot hold a text that is wrong.

import { setBusy } from "../widgets/dom.js";

/** @import {State} from "../model/state.js" */

/** Browsers refuse a page that rewrites its URL more than a few times a second. */
const PAUSE = 350;

const newEntry = () => `entry ${Math.random()}`;

export class Address {
  /** Names the present entry of the history. */
  #entry = "";
  #states;
  /** @type {(() => string) | null} */
  #unsaved = null;
  #timer = 0;

  /** @param {Map<string, State>} states By entry. */
  constructor(states) {
    this.#states = states;
  }

  /** Notes which entry the browser is at. Gives its state, unless it is a link that has only now been opened. */
  arrive() {
    // A save that is still waiting belongs to the entry that has just been left.
    this.#unsaved = null;
    this.#entry = history.state?.entry ?? newEntry();
    if (!history.state?.entry) history.replaceState({ entry: this.#entry }, "");
    return this.#states.get(this.#entry);
  }

  /** Adds an entry, so that Back returns to what is shown now. */
  push() {
    this.#save();
    this.#entry = newEntry();
    history.pushState({ entry: this.#entry }, "");
  }

  /**
   * Gives the present entry a state. Its URL follows at once, or after a pause if that was only just rewritten.
   * @param {State} state @param {() => string} fragment
   */
  show(state, fragment) {
    // The newest must come last, since the oldest are forgotten first.
    this.#states.delete(this.#entry);
    this.#states.set(this.#entry, state);
    this.#unsaved = fragment;
    if (!this.#timer) this.#tick();
  }

  #tick() {
    this.#timer = this.#save() ? setTimeout(() => this.#tick(), PAUSE) : 0;
    setBusy(this, this.#timer !== 0);
  }

  /** Returns whether the URL had to be rewritten. */
  #save() {
    const fragment = this.#unsaved?.() ?? location.hash;
    this.#unsaved = null;
    // If the entry is another, a navigation is under way.
    if (fragment === location.hash || history.state?.entry !== this.#entry) return false;
    history.replaceState({ entry: this.#entry }, "", fragment);
    return true;
  }
}
