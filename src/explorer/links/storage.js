// What the tab remembers across a reload. A browser may refuse to keep anything, and the page then does without.

import { DEFAULT_STATE } from "../model/state.js";
import { Timeline } from "../model/timeline.js";

/**
 * @import {Rule} from "../model/rule.js"
 * @import {State} from "../model/state.js"
 * @typedef {{timeline: Timeline, entries: Map<string, State>, rule?: Rule}} Memory
 *   `entries` has the state of each entry of the browser's history, by its name. `rule` is the one that was last drawn.
 */

/** A release that changes the shape of the state must change this too. */
const NAME = "fractald states 2";
const MOST_ENTRIES = 100;
/** A longer text is stored once, however many states hold it. */
const SHORT_TEXT = 40;

/** @returns {Memory} */
export function recall() {
  try {
    const { texts, packed } = JSON.parse(sessionStorage.getItem(NAME) ?? "");
    const { states, at, entries, rule } = JSON.parse(packed, (_, value) =>
      value?.bigint ? BigInt(value.bigint) : (texts[value?.textAt] ?? value),
    );
    /** @type {(state: State) => State} */
    const whole = (state) => ({ ...DEFAULT_STATE, ...state });
    return { timeline: new Timeline(states.map(whole), at), entries: new Map(entries), rule };
  } catch {
    return { timeline: new Timeline([], 0), entries: new Map() };
  }
}

/**
 * If storage is too small for it all, the steps farthest from the present are left out.
 * @param {Memory} memory
 */
export function remember({ timeline: { states, at }, entries, rule }) {
  for (let kept = Math.max(states.length, MOST_ENTRIES); kept > 0; kept >>= 1) {
    const first = Math.max(at - kept, 0);
    const recent = [...entries].slice(-Math.min(kept, MOST_ENTRIES));
    try {
      return sessionStorage.setItem(
        NAME,
        pack({ states: states.slice(first, at + kept), at: at - first, entries: recent, rule }),
      );
    } catch {
      // Storage is full or switched off.
    }
  }
}

/** @param {object} memory */
function pack(memory) {
  /** @type {Map<string, number>} */
  const places = new Map();
  const packed = JSON.stringify(memory, (_, value) => {
    if (typeof value === "bigint") return { bigint: String(value) };
    if (typeof value !== "string" || value.length <= SHORT_TEXT) return value;
    if (!places.has(value)) places.set(value, places.size);
    return { textAt: places.get(value) };
  });
  return JSON.stringify({ texts: [...places.keys()], packed });
}
