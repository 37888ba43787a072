// Every state that the user's choices have passed through, for Undo and Redo.

import { areAlike } from "./state.js";

/** @import {State} from "./state.js" */

const MOST_STEPS = 500;

export class Timeline {
  /** @type {string | undefined} */
  #run;

  /** @param {State[]} states Oldest first. @param {number} at The place of the present one. */
  constructor(states, at) {
    this.states = states;
    this.at = at;
  }

  /**
   * Makes a state the present one.
   * @param {State} shown @param {string} [run] Changes in a row with the same `run` are one step, such as a typed word.
   */
  record(shown, run) {
    // A match that is still being found is left out. Finding it again after Undo would repeat the step that was undone.
    const state = shown.match?.index === null ? { ...shown, match: null } : shown;
    const present = this.states[this.at];
    if (present && (areAlike(present, state) || (run !== undefined && run === this.#run))) {
      this.states[this.at] = state;
      return;
    }
    // Steps that were undone are not dropped. They go before the present one, where Undo still reaches them.
    const others = this.states.filter((_, place) => place !== this.at);
    this.states = [...others, ...(present ? [present] : []), state].slice(-MOST_STEPS);
    [this.at, this.#run] = [this.states.length - 1, run];
  }

  /** @param {number} steps Negative to go back. */
  canMove(steps) {
    return this.at + steps in this.states;
  }

  /**
   * Goes to another step, and gives its state.
   * @param {number} steps
   */
  move(steps) {
    if (!this.canMove(steps)) return undefined;
    [this.at, this.#run] = [this.at + steps, undefined];
    return this.states[this.at];
  }
}
