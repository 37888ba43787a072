// The one state of the page. It holds what was typed, right or wrong, and the scene is derived from it. So Undo, Back and
// a reload only have to put an earlier state back.

import { NO_PALETTE } from "./colours.js";
import { maskRule, writeRule } from "./rule.js";

/**
 * @import {View, Window} from "./camera.js"
 * @import {Palette} from "./colours.js"
 * @import {Fractal} from "./fractal.js"
 * @import {Origin} from "./pattern.js"
 * @import {PlaneView} from "./plane.js"
 * @import {Rule} from "./rule.js"
 *
 * @typedef {object} Own The user's own rule. It is kept while another fractal is shown.
 * @property {string} text
 * @property {Record<string, string>} sizes What was typed into the fields for a block's and the start's size, by id.
 * @property {Rule | null} uncut The rule with the cells that a smaller size has cut off, for when it grows again.
 * @property {Palette} palette
 *
 * @typedef {{text: string, line: string}} Override What was typed into a field, while the rule's text had this `line`.
 *
 * @typedef {object} Turtle
 * @property {boolean | null} isCurve `null` goes by whether the word seems meant for a turtle.
 * @property {Override} angle
 * @property {Override} heading
 * @property {string} commands
 * @property {"symbols" | "rainbow" | "gradient"} paint How the strokes are coloured.
 * @property {Record<string, string>} lines The colours that were chosen for symbols that draw.
 * @property {string[]} ends The two colours of the gradient.
 *
 * @typedef {object} Settings What belongs to one fractal, and would be wrong for another.
 * @property {string} depth
 * @property {"body" | "layer" | "x-ray"} solidView The body is the whole solid, seen from outside.
 * @property {{text: string, depth: number}} layer A solid's layer, and the depth at which it was chosen.
 * @property {Turtle} turtle
 * @property {{text: string, depth: number}} point The number of a curve's point, and the depth at which it was chosen.
 * @property {{rows: string, columns: string}} place The cell to go to.
 * @property {{of: string, byCorners: boolean}} components The symbol whose components are counted, or "".
 *
 * @typedef {{settings: Settings, pattern: string, typed: string}} Shelved
 *   How a fractal was left: also its pattern, and the text that this was rewritten from.
 *
 * @typedef {object} Match The match stepped to.
 * @property {{z1: bigint, r1: bigint, c1: bigint} | null} from A known match to count from, if not the first.
 * @property {bigint} steps
 * @property {bigint | null} index How many come before it. It is `null` until it is found, and the camera goes there.
 *
 * @typedef {object} Choices With the settings, this is what Undo takes back.
 * @property {string} kind "carpet", "rule" or a preset's name.
 * @property {string} n
 * @property {string} k
 * @property {Own} own
 * @property {Record<string, Shelved>} shelved The other fractals, by `kind`.
 * @property {string | null} density The symbol whose density stands in for cells that are too small to see.
 * @property {string} pattern
 * @property {Origin | null} patternOrigin The pattern as typed, if it has been rewritten for another fractal since.
 * @property {{layers: string, rows: string, columns: string, rarestFirst: boolean}} census
 *
 * @typedef {object} Looks The rest, which only follows the user about.
 * @property {View | null} view `null` fits the whole grid to the screen.
 * @property {string} viewShape The shape of the fractal that the view is of. Any other is shown whole.
 * @property {PlaneView | null} planeView The same for a curve.
 * @property {boolean} seeksDetail Whether the camera is to go to a curve's nearest point, if none is in view.
 * @property {number} grain The size of the picture, beside that on the screen of a link's sender. The sizes at which the
 *   depth changes are multiplied by it, so that both see the same depth.
 * @property {Match | null} match
 * @property {Window | null} reached The cell that was gone to.
 * @property {number} censusLimit
 * @property {{fragment: string, fault: string} | null} link The link that was opened, until something changes.
 *
 * @typedef {Choices & Settings & Looks} State
 */

/** @type {(rule: Rule, palette?: Palette) => Own} */
export const ownOf = (rule, palette = NO_PALETTE) => ({ text: writeRule(rule), sizes: {}, uncut: null, palette });

/** @type {Settings} */
export const DEFAULT_SETTINGS = {
  depth: "",
  solidView: "body",
  layer: { text: "0", depth: 0 },
  turtle: {
    isCurve: null,
    angle: { text: "", line: "" },
    heading: { text: "", line: "" },
    commands: "",
    paint: "symbols",
    lines: {},
    ends: ["#1d70d6", "#f77f00"],
  },
  point: { text: "", depth: 0 },
  place: { rows: "", columns: "" },
  components: { of: "", byCorners: false },
};

/** @type {Choices & Settings} */
const DEFAULT_CHOICES = {
  ...DEFAULT_SETTINGS,
  kind: "carpet",
  n: "3",
  k: "1",
  own: ownOf(maskRule(["XX.", "XXX", ".XX"])),
  shelved: {},
  density: null,
  pattern: "",
  patternOrigin: null,
  census: { layers: "2", rows: "2", columns: "2", rarestFirst: false },
};

/** The change that fits the whole fractal to the screen. */
export const WHOLE_VIEW = { view: null, planeView: null, grain: 1 };

/** @type {State} */
export const DEFAULT_STATE = {
  ...DEFAULT_CHOICES,
  ...WHOLE_VIEW,
  viewShape: "",
  seeksDetail: false,
  match: null,
  reached: null,
  censusLimit: 24,
  link: null,
};

/**
 * Whether two states differ in none of some choices, or by default in no choice at all.
 * @param {State} one @param {State} other
 */
export function areAlike(one, other, choices = /** @type {(keyof State)[]} */ (Object.keys(DEFAULT_CHOICES))) {
  return choices.every(
    (name) => one[name] === other[name] || JSON.stringify(one[name]) === JSON.stringify(other[name]),
  );
}

/**
 * Whether a view of the one state's curve is a view of the other's too.
 * @param {State} one @param {State} other
 */
export function haveOneCurve(one, other) {
  /** @param {State} state */
  const shape = ({ kind, own, turtle }) =>
    JSON.stringify([kind, own.text, turtle.angle, turtle.heading, turtle.commands]);
  return shape(one) === shape(other);
}

/**
 * How each fractal was left, the present one too.
 * @param {State} state
 * @returns {State["shelved"]}
 */
export function shelve(state) {
  const { kind, depth, solidView, layer, turtle, point, place, components, pattern, patternOrigin } = state;
  const settings = { depth, solidView, layer, turtle, point, place, components };
  return { ...state.shelved, [kind]: { settings, pattern, typed: patternOrigin?.text ?? pattern } };
}

/**
 * The state after a change by the user, who was looking at `fractal`. It forgets whatever no longer means anything.
 * @param {State} state @param {Partial<State>} change @param {Fractal} fractal
 * @returns {State}
 */
export function changed(state, change, fractal) {
  const next = { ...state, ...change };
  const isSameGrid = areAlike(state, next, ["kind", "n", "k", "own", "depth"]);
  return {
    ...state,
    ...(change.view && { viewShape: fractal.shape }),
    ...(next.kind !== state.kind && { shelved: shelve(state) }),
    ...(!haveOneCurve(state, next) && { planeView: null }),
    ...(!(isSameGrid && next.pattern === state.pattern) && { match: null }),
    ...(!isSameGrid && { reached: null }),
    seeksDetail: false,
    ...change,
    link: null,
  };
}
