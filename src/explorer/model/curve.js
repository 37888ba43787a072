// A word as a curve: how its turtle is set, at which depth it is drawn, and where the camera is.
//
// A curve has about the same shape at every depth, but it grows and may turn. So a view is taken to another depth by the
// turning and scaling that take the one curve's last point to the other's. One that is closed, or has branches,
// goes by its box instead.

import { MAX_ZOOM, PlaneCamera, log2, tidyZoom } from "./plane.js";

/**
 * @import {Screen} from "./camera.js"
 * @import {Fractal} from "./fractal.js"
 * @import {Extent, Place, PlaneView} from "./plane.js"
 * @import {Override, State} from "./state.js"
 *
 * @typedef {{angle: string, heading?: string, turtle?: string}} TurtleFields As the service takes them.
 * @typedef {{steps: bigint, end: Place, extent: Extent, drawing: string[]}} Survey
 *   A curve's measures at one depth, and the symbols that draw.
 * @typedef {(level: number, turn: number) => Survey | undefined} Surveys What is not known yet is asked for.
 *
 * @typedef {object} Shot A curve whose measures are known, and what is seen of it.
 * @property {Survey} survey
 * @property {PlaneCamera} camera
 * @property {PlaneView} view
 * @property {boolean} isWhole
 * @property {boolean} isSettled It is false while the view waits to be taken to another depth.
 * @property {(view: PlaneView) => PlaneView | undefined} adopt Takes any other view to the depth of this one.
 */

/** The whole curve is drawn at the last depth at which its word is no longer than this. */
const WHOLE_CELLS = 20_000n;
/** Unless this depth comes sooner. Some words hardly grow. */
const WHOLE_DEPTH = 100;
/** In CSS pixels: the shortest step that the depth leaves as it follows the zoom. */
const LEAST_STEP = 6;
/** The depth follows the zoom by two levels at a time, since some curves are mirrored at each. */
const STRIDE = 2;
/** A curve that grows by less than this many doublings in a stride gains no detail from it. */
const LEAST_GROWTH = 0.4;
/** A curve that is off by fewer degrees than this is left as it lies. */
const LEAST_TURN = 6;
/** Growth is only estimated, so the right depth may take several tries to find. */
const MOST_TRIES = 6;

/**
 * What was typed into a field holds only as long as the line of the text that it overrides.
 * @param {Override} override @param {string} line
 */
export const typedOver = (override, line) => (override.line === line ? override.text : "");

/**
 * @param {State} state @param {Fractal} fractal
 * @returns {TurtleFields | null} `null` if cells are drawn, and not a curve.
 */
export function turtleFields({ turtle }, { rule, isWord, hasTurns }) {
  if (!isWord || !(turtle.isCurve ?? hasTurns)) return null;
  /** @type {(override: Override, line?: string) => string} */
  const degrees = (override, line = "") => typedOver(override, line).replace("°", "").trim() || line;
  const [angle, heading] = [degrees(turtle.angle, rule.angle), degrees(turtle.heading, rule.heading)];
  return { angle, ...(heading && { heading }), ...(turtle.commands.trim() && { turtle: turtle.commands }) };
}

/**
 * The field `gradient`, if the strokes have one.
 * @param {State} state
 */
export function gradientOf({ turtle }) {
  if (turtle.paint === "symbols") return null;
  return turtle.paint === "rainbow" ? "rainbow" : turtle.ends.map((colour) => colour.slice(1)).join();
}

/**
 * The fields for the same curve, turned by so many more degrees.
 * @param {TurtleFields} fields @param {number} turn
 * @returns {TurtleFields}
 */
export function turned(fields, turn) {
  const [above = 0, below = 1] = (fields.heading ?? "0").replace("−", "-").split("/").map(Number);
  return turn === 0 ? fields : { ...fields, heading: String(Math.round(above / below + turn)) };
}

/**
 * The depth of the whole curve, when that follows the zoom.
 * @param {Fractal} fractal @param {number} maxDepth
 */
export function wholeDepth({ axes }, maxDepth) {
  let depth = Math.min(1, maxDepth);
  while (depth < Math.min(WHOLE_DEPTH, maxDepth) && axes.columns.length(depth + 1) <= WHOLE_CELLS) depth++;
  return depth;
}

/** @param {Extent} extent */
const longerSide = ({ x1, x2, y1, y2 }) => (x2 - x1 > y2 - y1 ? x2 - x1 : y2 - y1) || 1n;

/** @param {Place} place */
const squared = ({ x, y }) => x * x + y * y;

/**
 * In degrees, anticlockwise from the x axis.
 * @param {Place} place
 */
function direction(place) {
  const shift = BigInt(Math.max(Math.floor(log2(squared(place) || 1n) / 2) - 50, 0));
  return (Math.atan2(Number(place.y >> shift), Number(place.x >> shift)) * 180) / Math.PI;
}

/** One curve at all its depths. A method gives `undefined` until the surveys that it needs have come. */
class Depths {
  #surveys;
  #hasBranches;

  /** @param {Fractal} fractal @param {Surveys} surveys @param {number} maxDepth */
  constructor(fractal, surveys, maxDepth) {
    this.#surveys = surveys;
    this.#hasBranches = fractal.names.includes("[");
    this.base = wholeDepth(fractal, maxDepth);
  }

  /** Whether the curve ends far enough from its beginning for that to show its size and direction. */
  #isOpen() {
    const whole = this.#surveys(this.base, 0);
    return whole && !this.#hasBranches && 64n * squared(whole.end) >= longerSide(whole.extent) ** 2n;
  }

  /**
   * A place that corresponds at every depth, and an arrow that grows and turns with the curve.
   * @param {number} level @param {number} turn
   */
  #frame(level, turn) {
    const [isOpen, survey] = [this.#isOpen(), this.#surveys(level, turn)];
    if (isOpen === undefined || !survey) return undefined;
    if (isOpen && squared(survey.end) > 0n) return { origin: { x: 0n, y: 0n }, arrow: survey.end };
    const { x1, x2, y1, y2 } = survey.extent;
    return { origin: { x: (x1 + x2) / 2n, y: (y1 + y2) / 2n }, arrow: { x: longerSide(survey.extent), y: 0n } };
  }

  /**
   * The view of the same part of the curve, at another depth or turn.
   * @param {PlaneView} view @param {number} level @param {number} turn
   * @returns {PlaneView | undefined}
   */
  convert(view, level, turn) {
    if (view.level === level && view.turn === turn) return view;
    const [from, to] = [this.#frame(view.level, view.turn), this.#frame(level, turn)];
    if (!from || !to) return undefined;
    // As complex numbers, the offset from the origin is multiplied by the one arrow and divided by the other.
    const [x, y, size] = [view.x - from.origin.x, view.y - from.origin.y, squared(from.arrow)];
    const along = to.arrow.x * from.arrow.x + to.arrow.y * from.arrow.y;
    const across = to.arrow.y * from.arrow.x - to.arrow.x * from.arrow.y;
    return {
      level,
      turn,
      x: to.origin.x + (x * along - y * across) / size,
      y: to.origin.y + (x * across + y * along) / size,
      zoom: tidyZoom(view.zoom + (log2(size) - log2(squared(to.arrow))) / 2),
    };
  }

  /**
   * The whole degrees by which to turn the curve at some depth, so that it lies as it does when it is seen whole.
   * @param {number} level
   */
  upright(level) {
    const [whole, own] = [this.#frame(this.base, 0), this.#frame(level, 0)];
    if (!whole || !own) return undefined;
    const turn = ((Math.round(direction(whole.arrow) - direction(own.arrow)) + 540) % 360) - 180;
    return Math.abs(turn) < LEAST_TURN ? 0 : turn;
  }

  /**
   * The doublings of the curve's size in one stride.
   * @param {number} maxDepth
   */
  growth(maxDepth) {
    const [whole, deeper] = [this.#frame(this.base, 0), this.#frame(Math.min(this.base + STRIDE, maxDepth), 0)];
    return whole && deeper && (log2(squared(deeper.arrow)) - log2(squared(whole.arrow))) / 2;
  }
}

/**
 * The view at the depth that follows its zoom, or else as near to that as the surveys so far allow.
 * @param {PlaneView} wanted @param {Depths} depths @param {number} maxDepth @param {number} grain
 */
function following(wanted, depths, maxDepth, grain) {
  const growth = depths.growth(maxDepth);
  let view = wanted;
  for (let tries = 0; growth !== undefined; tries++) {
    const strides = (view.zoom - Math.log2(LEAST_STEP * grain)) / growth;
    // The last level may be only half a stride past the one before.
    const from = view.level + ((view.level - depths.base) & 1);
    const better = strides >= 0 && strides < 1.1 ? from : from + STRIDE * Math.floor(strides);
    const level = growth < LEAST_GROWTH ? depths.base : Math.min(Math.max(better, depths.base), maxDepth);
    const turn = depths.upright(level);
    if ((level === view.level && turn === view.turn) || tries === MOST_TRIES) return { view, isSettled: true };
    const next = turn === undefined ? undefined : depths.convert(wanted, level, turn);
    if (!next) break;
    view = next;
  }
  return { view, isSettled: false };
}

/**
 * @param {State} state @param {Fractal} fractal @param {number | null} chosenDepth
 * @param {{screen: Screen, maxDepth: number, surveys: Surveys}} surroundings
 * @returns {Shot | undefined}
 */
export function shotOf({ planeView, grain }, fractal, chosenDepth, { screen, maxDepth, surveys }) {
  const depths = new Depths(fractal, surveys, maxDepth);
  const atChosen = planeView && chosenDepth !== null ? depths.convert(planeView, chosenDepth, 0) : undefined;
  const found =
    planeView && chosenDepth === null
      ? following(planeView, depths, maxDepth, grain)
      : { view: atChosen, isSettled: true };
  if (planeView && !found.view) return undefined;
  const { level = chosenDepth ?? depths.base, turn = 0 } = found.view ?? {};
  const survey = surveys(level, turn);
  if (!survey) return undefined;

  const camera = new PlaneCamera(survey.extent, screen);
  const view = found.view ? camera.pan(found.view, 0, 0) : camera.whole(level);
  return {
    survey,
    camera,
    view: found.isSettled ? { ...view, zoom: Math.min(view.zoom, MAX_ZOOM) } : view,
    isWhole: !planeView,
    isSettled: found.isSettled,
    adopt: (other) => depths.convert(other, level, turn),
  };
}
