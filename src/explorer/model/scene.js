// What follows from the state. Everything that is shown or copied comes from a scene.

import { Camera, FINE_CELL, MIN_CELL } from "./camera.js";
import { NO_PALETTE, coloursOf } from "./colours.js";
import { shotOf, turtleFields, wholeDepth } from "./curve.js";
import { carpetOf, hasStandIns } from "./fractal.js";
import { MAX_SIDE, Mistake, attempt, bigNumber, readCentre, readDepth, readSide, wholeNumber } from "./values.js";

/**
 * @import {Service} from "../service/description.js"
 * @import {Screen, View} from "./camera.js"
 * @import {Colours, Theme} from "./colours.js"
 * @import {Shot, Surveys, TurtleFields} from "./curve.js"
 * @import {Fractal} from "./fractal.js"
 * @import {Pattern} from "./pattern.js"
 * @import {State} from "./state.js"
 *
 * @typedef {object} Surroundings
 * @property {Service} service
 * @property {Screen} screen
 * @property {number} pixelRatio The screen's own pixels in a CSS pixel.
 * @property {Theme} theme
 * @property {(text: string | null) => RuleReading} readRule
 * @property {<T>(fractal: Fractal, fields: TurtleFields | null, use: (surveys: Surveys) => T) => Surveyed<T>} withSurveys
 * @property {(text: string, fractal: Fractal) => Pattern} readPattern
 *
 * @typedef {{fractal?: Fractal, mistake: string, meanings?: [string, string][]}} RuleReading
 *   It has neither a fractal nor a mistake until it is read. A text that is in doubt has a name and a text for each meaning.
 *
 * @typedef {object} Curve
 * @property {TurtleFields} fields
 * @property {Shot} [shot] It has none until the service has measured it.
 * @property {string} error Why it cannot be drawn.
 * @property {string} blamed The field that is to blame for that, if any.
 *
 * @typedef {object} Scene
 * @property {State} state
 * @property {Service} service
 * @property {Theme} theme
 * @property {Map<string, string>} mistakes The message for each field that is wrong, or "" while it is being read.
 * @property {string | undefined} awaited The first of those fields. While there is one, no answer may be shown.
 * @property {Fractal} fractal While its fields are wrong, it is the one that was last shown.
 * @property {Colours} colours
 * @property {Camera} camera
 * @property {View} view
 * @property {boolean} isWhole Whether the view is fitted to the screen.
 * @property {number | null} chosenDepth `null` follows the zoom.
 * @property {number} depth
 * @property {number} drawn The level whose cells are drawn: the depth, or their ancestors if those are too small.
 * @property {string | null} density The symbol whose density is drawn instead.
 * @property {number} sharpness The least sizes of a cell and of its letter are multiplied by this, which is at most 1.
 * @property {bigint | null} layer The one that is shown of a solid, if only one is.
 * @property {boolean} isBody Whether a solid is seen whole, from outside.
 * @property {Curve | null} curve What is drawn in place of a word's cells, if anything.
 * @property {[string, string][]} meanings What the rule's text could mean, if it is in doubt.
 * @property {Pattern} pattern
 *
 * @typedef {<T>(id: string, read: () => T, instead: T) => T} Check Reads a field, or notes its mistake.
 */
/**
 * @template T
 * @typedef {{value: T, error: string, field: string}} Surveyed A result, and why the survey that it waits for has failed.
 */

/** In CSS pixels: the narrowest cell that the automatic depth leaves in a word that is there to be read. */
const LETTER_CELL = 12;
/** The longest side of a solid that is seen from outside: at the automatic depth, and at any. */
const [USUAL_BODY, LARGEST_BODY] = [128n, 750n];
/** Some solids hardly grow. */
const DEEPEST_BODY = 100;
const NO_ANGLE = "Give the angle of a turn, such as 60 or 90.";
const NO_STEPS = "The turtle takes no step at this depth. Choose more depth.";

/**
 * @param {State} state @param {Surroundings} surroundings
 * @param {Scene} [last] What is wrong in the state stays as it was there.
 * @returns {Scene}
 */
export function sceneOf(state, surroundings, last) {
  const { service, screen, theme } = surroundings;
  /** @type {Scene["mistakes"]} */
  const mistakes = new Map();
  /** @type {Check} */
  const check = (id, read, instead) => {
    const value = attempt(read);
    if (!(value instanceof Mistake)) return value;
    mistakes.set(id, value.message);
    return instead;
  };

  const reading = surroundings.readRule(state.kind === "rule" ? state.own.text : null);
  const fractal = chosenFractal(state, service, reading, check) ?? last?.fractal ?? carpetOf(3, 1);
  const depthText = state.depth || (fractal.rule.depth ?? "");
  const chosenDepth = check("depth", () => readDepth(depthText, service.maxDepth), last?.chosenDepth ?? null);
  const fields = turtleFields(state, fractal);
  if (fields && !fields.angle && mistakes.size === 0) mistakes.set("angle", NO_ANGLE);
  // A text that is still being read may be of another curve, for which the settings are already meant.
  const { curve, curveDepth } = curveOf(state, fractal, fields, mistakes.size === 0, chosenDepth, surroundings);
  const isBody = fractal.isSolid && state.solidView === "body";
  const camera = new Camera(fractal.axes, screen, chosenDepth ?? service.maxDepth);
  const chosenView = !curve && !isBody && state.viewShape === fractal.shape ? state.view : null;
  const view = chosenView ? camera.within(chosenView) : camera.whole();
  const automatic = () =>
    isBody ? depthOfBody(fractal, USUAL_BODY, service.maxDepth) : depthOfView(fractal, camera, view, state.grain);
  const depth = chosenDepth ?? curveDepth ?? automatic();
  const sharpness = Math.min(Math.max(state.grain, 1 / surroundings.pixelRatio), 1);
  const drawn = isBody
    ? depthOfBody(fractal, LARGEST_BODY, depth)
    : Math.min(depth, camera.levelFor(view, MIN_CELL * sharpness));
  const isXRay = fractal.isSolid && state.solidView === "x-ray";
  const hasLayer = fractal.isSolid && state.solidView === "layer";
  const layer = hasLayer ? check("layer", () => layerAt(state, fractal, depth), 0n) : null;
  const symbol = densitySymbol(state, fractal) ?? (hasStandIns(fractal) ? null : fractal.figure);
  return {
    state,
    service,
    theme,
    mistakes,
    awaited: [...mistakes.keys()][0],
    fractal,
    colours: coloursOf(fractal, fractal.name === "rule" ? state.own.palette : NO_PALETTE, theme),
    camera,
    view,
    isWhole: curve ? !state.planeView : !chosenView,
    chosenDepth,
    depth,
    drawn,
    density: !curve && !isBody && (isXRay || drawn < depth) ? symbol : null,
    sharpness,
    layer,
    isBody,
    curve,
    meanings: reading.meanings ?? [],
    pattern: surroundings.readPattern(state.pattern, fractal),
  };
}

/**
 * @param {State} state @param {Service} service @param {RuleReading} reading @param {Check} check
 * @returns {Fractal | undefined}
 */
function chosenFractal({ kind, n, k, own }, service, { fractal, mistake }, check) {
  if (kind === "carpet") {
    const side = check("n", () => readSide(n), 0);
    const centre = side && check("k", () => readCentre(k, side), 0);
    return centre ? carpetOf(side, centre) : undefined;
  }
  if (kind !== "rule") return service.presets.get(kind);
  const ownFractal = () => {
    if (fractal) return fractal;
    throw new Mistake(mistake);
  };
  const chosen = check("rule-text", ownFractal, undefined);
  for (const [id, text] of Object.entries(own.sizes)) check(id, () => readSize(id, text), 0);
  return chosen;
}

/** @param {string} id Such as `block-rows`. @param {string} text */
export const readSize = (id, text) => wholeNumber(text, `The ${id.replace("-", "'s ")}`, 1, MAX_SIDE);

/**
 * @param {State} state @param {Fractal} fractal @param {TurtleFields | null} fields @param {boolean} mayAsk
 * @param {number | null} chosenDepth @param {Surroundings} surroundings
 * @returns {{curve: Curve | null, curveDepth?: number}}
 */
function curveOf(state, fractal, fields, mayAsk, chosenDepth, { withSurveys, screen, service: { maxDepth } }) {
  const {
    value: shot,
    error,
    field,
  } = withSurveys(fractal, fields, (surveys) =>
    fields && mayAsk ? shotOf(state, fractal, chosenDepth, { screen, maxDepth, surveys }) : undefined,
  );
  if (!fields) return { curve: null };
  const curve = { fields, shot, error: shot?.survey.steps === 0n ? NO_STEPS : error, blamed: field };
  return {
    curve,
    curveDepth: shot?.view.level ?? Math.min(state.planeView?.level ?? wholeDepth(fractal, maxDepth), maxDepth),
  };
}

/**
 * The depth that follows the zoom.
 * @param {Fractal} fractal @param {Camera} camera @param {View} view @param {number} grain
 */
const depthOfView = ({ isText }, camera, view, grain) =>
  camera.levelFor(view, grain * (isText ? LETTER_CELL : FINE_CELL));

/**
 * The last depth, up to the `most`, at which a solid has no side longer than `side`.
 * @param {Fractal} fractal @param {bigint} side @param {number} most
 */
function depthOfBody({ axes }, side, most) {
  let depth = Math.min(1, most);
  const fits = (/** @type {number} */ level) => Object.values(axes).every((axis) => axis.length(level) <= side);
  while (depth < Math.min(DEEPEST_BODY, most) && fits(depth + 1)) depth++;
  return depth;
}

/**
 * The change that lets the depth follow the zoom. An empty field would leave it to a line of the rule's text.
 * @param {Scene} scene
 */
export const toAuto = ({ fractal }) => ({ depth: fractal.rule.depth ? "auto" : "" });

/**
 * The number of the point to mark, as typed. It would be another point at another depth, so it does not follow the zoom.
 * @param {Scene} scene
 */
export const pointText = ({ state: { point }, chosenDepth, depth }) =>
  chosenDepth !== null || point.depth === depth ? point.text.trim() : "";

/**
 * The fields that ask for components, if some are to be counted.
 * @param {Scene} scene
 */
export const componentsOf = ({ state: { components }, fractal }) =>
  fractal.names.includes(components.of)
    ? { components: components.of, ...(components.byCorners && { touch: "corners" }) }
    : null;

/**
 * At a greater depth than it was chosen at, a layer becomes the first of those that it is cut into. A number that was
 * wrong at that depth is read at this one. It throws a Mistake if it is wrong here too.
 * @param {State} state @param {Fractal} fractal @param {number} depth
 */
export function layerAt({ layer }, { axes: { layers } }, depth) {
  /** @param {number} level */
  const readAt = (level) => bigNumber(layer.text, "The layer", layers.length(level) - 1n);
  const chosen = attempt(() => readAt(layer.depth));
  return chosen instanceof Mistake ? readAt(depth) : layers.convert(chosen, layer.depth, depth);
}

/**
 * The symbol whose density is asked for, if any. One that the rule has lost gives way to the one that it draws with.
 * @param {State} state @param {Fractal} fractal
 */
export const densitySymbol = ({ density }, { names, figure }) =>
  density === null || names.includes(density) ? density : figure;

/**
 * The pattern as the service takes it, or "" if there is none to ask about.
 * @param {Scene} scene
 */
export const searchedFor = ({ pattern, awaited }) => (awaited ? "" : pattern.rows.join("/"));

/**
 * The cells of the grid at `level` that are on the screen, or within `margin` pixels of it, with a solid's layer.
 * @param {Scene} scene @param {number} level
 */
export function windowOf({ camera, view, layer }, level, margin = 0) {
  return { ...camera.window(view, level, margin), ...(layer !== null && { z1: layer, z2: layer }) };
}
