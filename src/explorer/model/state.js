// The one state of the page. It holds what was typed, right or wrong, and the scene is derived from it. So Undo, Back and
// a reload only have to put an earlier state back.

import { NO_PALETTE } from "./colours.js";
import { maskRule, writeRule } from "./rule.js";

/**
 * @import {View} from "./camera.js"
 * @import {Palette} from "./colours.js"
 * @import {Fractal} from "./fractal.js"
 * @import {Origin} from "./pattern.js"
 * @import {Rule} from "./rule.js"
 *
 * @typedef {object} Own The user's own rule. It is kept while another fractal is shown.
 * @property {string} text
 * @property {Record<string, string>} sizes What was typed into the fields for a block's and the start's size, by id.
 * @property {Rule | null} uncut The rule with the cells that a smaller size has cut off, for when it grows again.
 * @property {Palette} palette
 *
 * @typedef {{isCurve?: boolean, angle?: string, commands?: string}} Turtle What was set for one fractal's curve.
 *
 * @typedef {object} Match The match stepped to.
 * @property {{z1: bigint, r1: bigint, c1: bigint} | null} from A known match to count from, if not the first.
 * @property {bigint} steps
 * @property {bigint | null} index How many come before it. It is `null` until it is found, and the camera goes there.
 *
 * @typedef {object} Choices What Undo takes back.
 * @property {string} kind "carpet", "rule" or a preset's name.
 * @property {string} n
 * @property {string} k
 * @property {Own} own
 * @property {string} depth
 * @property {string | null} density The symbol whose density stands in for cells that are too small to see.
 * @property {{text: string, depth: number}} layer A solid's layer, and the depth at which it was chosen.
 * @property {boolean} isXRay
 * @property {Record<string, Turtle>} turtles By `kind`.
 * @property {string} point The number of a curve's point to mark.
 * @property {string} pattern
 * @property {Origin | null} patternOrigin The pattern as typed, if it has been rewritten for another fractal since.
 * @property {{layers: string, rows: string, columns: string, rarestFirst: boolean}} census
 *
 * @typedef {object} Looks The rest, which only follows the user about.
 * @property {View | null} view `null` fits the whole grid to the screen.
 * @property {string} viewShape The shape of the fractal that the view is of. Any other is shown whole.
 * @property {Match | null} match
 * @property {number} censusLimit
 * @property {{fragment: string, fault: string} | null} link The link that was opened, until something changes.
 *
 * @typedef {Choices & Looks} State
 */

/** @type {(rule: Rule, palette?: Palette) => Own} */
export const ownOf = (rule, palette = NO_PALETTE) => ({ text: writeRule(rule), sizes: {}, uncut: null, palette });

/** @type {Choices} */
const DEFAULT_CHOICES = {
  kind: "carpet",
  n: "3",
  k: "1",
  own: ownOf(maskRule(["XX.", "XXX", ".XX"])),
  depth: "",
  density: null,
  layer: { text: "0", depth: 0 },
  isXRay: false,
  turtles: {},
  point: "",
  pattern: "",
  patternOrigin: null,
  census: { layers: "2", rows: "2", columns: "2", rarestFirst: false },
};

/** @type {State} */
export const DEFAULT_STATE = {
  ...DEFAULT_CHOICES,
  view: null,
  viewShape: "",
  match: null,
  censusLimit: 24,
  link: null,
};

/**
 * Whether two states differ in none of some choices, or by default in no choice at all.
 * @param {State} one @param {State} other
 */
export function areAlike(one, other, choices = /** @type {(keyof Choices)[]} */ (Object.keys(DEFAULT_CHOICES))) {
  return choices.every(
    (name) => one[name] === other[name] || JSON.stringify(one[name]) === JSON.stringify(other[name]),
  );
}

/**
 * The state after a change by the user, who was looking at `fractal`. It forgets a match that no longer means anything.
 * @param {State} state @param {Partial<State>} change @param {Fractal} fractal
 * @returns {State}
 */
export function changed(state, change, fractal) {
  const next = { ...state, ...(change.view && { viewShape: fractal.shape }), ...change, link: null };
  const isSameSearch = areAlike(state, next, ["kind", "n", "k", "own", "depth", "pattern"]);
  return isSameSearch || "match" in change ? next : { ...next, match: null };
}
