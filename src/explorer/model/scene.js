// What follows from the state. Everything that is shown or copied comes from a scene.

import { Camera, FINE_CELL, MIN_CELL } from "./camera.js";
import { NO_PALETTE, coloursOf } from "./colours.js";
import { carpetOf, hasStandIns } from "./fractal.js";
import { MAX_SIDE, Mistake, attempt, bigNumber, readCentre, readDepth, readSide, wholeNumber } from "./values.js";

/**
 * @import {Service} from "../service/description.js"
 * @import {Screen, View} from "./camera.js"
 * @import {Colours, Theme} from "./colours.js"
 * @import {Fractal} from "./fractal.js"
 * @import {Pattern} from "./pattern.js"
 * @import {State} from "./state.js"
 *
 * @typedef {object} Surroundings
 * @property {Service} service
 * @property {Screen} screen
 * @property {Theme} theme
 * @property {(text: string | null) => {fractal?: Fractal, mistake: string}} readRule It has neither until it is read.
 * @property {(text: string, fractal: Fractal) => Pattern} readPattern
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
 * @property {bigint | null} layer The one that is shown of a solid. It is `null` for an X-ray, and for anything flat.
 * @property {{angle: string, turtle?: string} | null} curve The turtle's fields, if a curve is drawn in place of cells.
 * @property {Pattern} pattern
 *
 * @typedef {<T>(id: string, read: () => T, instead: T) => T} Check Reads a field, or notes its mistake.
 */

/** In CSS pixels: the narrowest cell that the automatic depth leaves in a word that is there to be read. */
const LETTER_CELL = 12;
/** The automatic depth of a curve is the last at which its word is no longer than this. */
const CURVE_CELLS = 20_000n;
/** Unless it is reached sooner. Some words hardly grow. */
const CURVE_DEPTH = 100;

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

  const fractal = chosenFractal(state, surroundings, check) ?? last?.fractal ?? carpetOf(3, 1);
  const chosenDepth = check("depth", () => readDepth(state.depth, service.maxDepth), last?.chosenDepth ?? null);
  const curve = curveOf(state, fractal);
  const camera = new Camera(fractal.axes, screen, chosenDepth ?? service.maxDepth);
  const chosenView = !curve && state.viewShape === fractal.shape ? state.view : null;
  const view = chosenView ? camera.within(chosenView) : camera.whole();
  const depth = chosenDepth ?? (curve ? depthOfCurve(fractal, service.maxDepth) : depthOfView(fractal, camera, view));
  const drawn = Math.min(depth, camera.levelFor(view, MIN_CELL));
  const isXRay = fractal.isSolid && state.isXRay;
  const layer = fractal.isSolid && !isXRay ? check("layer", () => layerAt(state, fractal, depth), 0n) : null;
  const symbol = densitySymbol(state, fractal) ?? (hasStandIns(fractal) ? null : fractal.figure);
  return {
    state,
    service,
    theme,
    mistakes,
    awaited: [...mistakes.keys()][0],
    fractal,
    colours: coloursOf(fractal.names, fractal.name === "rule" ? state.own.palette : NO_PALETTE, theme),
    camera,
    view,
    isWhole: !chosenView,
    chosenDepth,
    depth,
    drawn,
    density: !curve && (isXRay || drawn < depth) ? symbol : null,
    layer,
    curve,
    pattern: surroundings.readPattern(state.pattern, fractal),
  };
}

/**
 * @param {State} state @param {Surroundings} surroundings @param {Check} check
 * @returns {Fractal | undefined}
 */
function chosenFractal({ kind, n, k, own }, { service, readRule }, check) {
  const { fractal, mistake } = readRule(kind === "rule" ? own.text : null);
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

/** @param {State} state @param {Fractal} fractal */
function curveOf({ turtles }, { name, rule, isWord, hasTurns }) {
  const { isCurve = hasTurns, angle = "", commands = "" } = turtles[name] ?? {};
  if (!isWord || !isCurve) return null;
  return { angle: angle.replace("°", "").trim() || rule.angle || "90", ...(commands.trim() && { turtle: commands }) };
}

/**
 * The depth that follows the zoom.
 * @param {Fractal} fractal @param {Camera} camera @param {View} view
 */
export const depthOfView = ({ isText }, camera, view) => camera.levelFor(view, isText ? LETTER_CELL : FINE_CELL);

/** @param {Fractal} fractal @param {number} maxDepth */
function depthOfCurve({ axes }, maxDepth) {
  let depth = Math.min(1, maxDepth);
  while (depth < Math.min(CURVE_DEPTH, maxDepth) && axes.columns.length(depth + 1) <= CURVE_CELLS) depth++;
  return depth;
}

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
