// Reads the state from the fragment of a link. People keep these links, so every version must stay readable.
// docs/explorer.md gives the formats.

import { Camera, FINE_CELL, MAX_CELL, MIN_CELL } from "../model/camera.js";
import { turtleFields, wholeDepth } from "../model/curve.js";
import { spell } from "../model/rule.js";
import { DEFAULT_STATE, shelve } from "../model/state.js";
import { Mistake, wholeNumber } from "../model/values.js";
import { readPlaneView, readTurtle } from "./curve.js";
import { readFractal } from "./fractal.js";
import { Reader } from "./reader.js";
import { placeOfVersion1 } from "./version-1.js";
import { VERSION } from "./write.js";

/**
 * @import {Screen, View} from "../model/camera.js"
 * @import {Fractal} from "../model/fractal.js"
 * @import {Surroundings} from "../model/scene.js"
 * @import {State} from "../model/state.js"
 * @typedef {{depth: number | null} & Pick<State, "view" | "planeView" | "grain">} Place
 */

/** The most that any server allows. It keeps a link from asking for endless arithmetic. */
const MAX_DEPTH = 100_000;
/** No two screens in use differ by more than this factor. */
const MOST_GRAIN = 16;

/**
 * The state that a link describes. What is wrong with it is left out, and named in the state's `link`.
 * @param {string} fragment @param {State} present Keeps what a link does not hold, such as a rule that is not in use.
 * @param {Surroundings} surroundings
 * @returns {State}
 */
export function readLink(fragment, present, surroundings) {
  const link = new Reader(fragment);
  const version = Number(link.take("v", String) ?? 1);
  if (![1, 2, 3, VERSION].includes(version)) {
    const fault = "This link is from a newer version of fractald.";
    return { ...readLink("", present, surroundings), link: { fragment, fault } };
  }

  const { fractal, choices } = readFractal(link, version, present.own, surroundings.service);
  const turtle = readTurtle(link, version, fractal);
  const isCurve = turtleFields({ ...DEFAULT_STATE, turtle }, fractal) !== null;
  const { depth, ...camera } = readPlace(link, version, fractal, isCurve, surroundings);
  const density = link.take("density", String) ?? null;
  if (density !== null && !fractal.names.includes(density)) {
    const instead = `so the density of ${spell(fractal.figure)} is shown`;
    link.leaveOut(`density=${density}`, `This fractal has no such symbol, ${instead}.`);
  }
  const pointDepth = camera.planeView?.level ?? wholeDepth(fractal, fractal.isWord ? surroundings.service.maxDepth : 0);
  /** @type {State} */
  const state = {
    ...DEFAULT_STATE,
    ...choices,
    ...camera,
    shelved: shelve(present),
    // Before version 4, a solid opened at its first layer.
    solidView: version < 4 && fractal.isSolid ? "layer" : "body",
    ...(fractal.isSolid && link.take("layer", readLayer)),
    turtle,
    point: { text: (fractal.isWord && link.take("point", String)) || "", depth: pointDepth },
    components: readComponents(link, fractal),
    depth: String(depth ?? ""),
    viewShape: fractal.shape,
    density,
    pattern: link.take("pattern", (text) => text.replaceAll("/", "\n")) ?? "",
    match: link.take("match", readMatch) ?? null,
  };
  return { ...state, link: { fragment, fault: link.report() } };
}

/** @param {Reader} link @param {Fractal} fractal */
function readComponents(link, { names }) {
  /** @type {(allowed: string[], why: string) => (text: string) => string} */
  const oneOf = (allowed, why) => (text) => {
    if (allowed.includes(text)) return text;
    throw new Mistake(why);
  };
  const of = link.take("components", oneOf(names, "This fractal has no such symbol.")) ?? "";
  return {
    of,
    byCorners: link.take("touch", oneOf(["sides", "corners"], "Cells touch by sides or by corners.")) === "corners",
  };
}

/**
 * @param {string} text
 * @returns {Partial<State>}
 */
function readLayer(text) {
  if (text === "all") return { solidView: "x-ray" };
  const [, layer, depth = ""] = /^(\d+)@(\d+)$/.exec(text) ?? [];
  if (layer)
    return { solidView: "layer", layer: { text: layer, depth: wholeNumber(depth, "Its depth", 0, MAX_DEPTH) } };
  throw new Mistake("A layer is its number and its depth, such as 4@2, or all.");
}

/** @param {string} text */
function readMatch(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new Mistake("Matches are numbered from 1.");
  return { from: null, steps: BigInt(text) - 1n, index: BigInt(text) - 1n };
}

/** @type {(given: Partial<View>) => given is View} */
const isView = (given) => [given.level, given.row, given.col, given.cell].every((part) => part !== undefined);

/**
 * @param {Reader} link @param {number} version @param {Fractal} fractal @param {boolean} isCurve
 * @param {Surroundings} surroundings
 * @returns {Place}
 */
function readPlace(link, version, fractal, isCurve, { screen, service: { maxDepth } }) {
  const sendersScreen = link.take("screen", readScreen);
  // Before version 4, a curve was always shown whole.
  const onCurve = isCurve && version >= 4 ? readPlaneView(link, screen, sendersScreen, maxDepth) : null;
  const given = readPosition(link, version);
  const { depth = null, ...parts } = given;
  const place =
    version === 1 && fractal.block
      ? placeOfVersion1(given, fractal, screen, maxDepth)
      : { depth, view: isView(parts) ? parts : null };
  if (version > 1 && !place.view && Object.values(parts).some((part) => part !== undefined)) {
    link.faults.push("This link's position is incomplete, so the whole grid is shown.");
  }
  if (place.depth !== null && place.depth > maxDepth) {
    link.faults.push(`This link is at depth ${place.depth}, but the service stops at ${maxDepth}.`);
    place.depth = maxDepth;
  }

  /** @param {Screen} size */
  const cameraOn = (size) => new Camera(fractal.axes, size, place.depth ?? maxDepth);
  const camera = cameraOn(screen);
  const view = place.view ? camera.within(place.view) : camera.whole();
  // Before version 3, the depth that follows the zoom left a word's letters as small as any other cells.
  if (version < 3 && fractal.isText && fractal.block) place.depth ??= camera.levelFor(view, FINE_CELL);
  const held = place.view && sendersScreen ? camera.holding(view, sendersScreen) : view;
  const sent = place.view ? view : cameraOn(sendersScreen ?? screen).whole();
  const grain = (onCurve?.grain ?? camera.cellAt(held, sent.level) / sent.cell) * (link.take("grain", readGrain) ?? 1);
  return {
    depth: place.depth,
    view: held === view ? place.view : held,
    planeView: onCurve?.planeView ?? null,
    grain:
      Math.abs(grain - 1) < 1e-3 ? 1 : Number(Math.min(Math.max(grain, 1 / MOST_GRAIN), MOST_GRAIN).toPrecision(6)),
  };
}

/** @param {string} text */
function readGrain(text) {
  if (Number(text) > 0 && Number(text) <= MOST_GRAIN) return Number(text);
  throw new Mistake(`A grain is over 0, and at most ${MOST_GRAIN}.`);
}

/** @param {string} text */
function readScreen(text) {
  const [width = "", height = ""] = text.split("x");
  return { width: wholeNumber(width, "Its width", 1, 100_000), height: wholeNumber(height, "Its height", 1, 100_000) };
}

/**
 * @param {Reader} link @param {number} version
 * @returns {Partial<View> & {depth?: number}}
 */
function readPosition(link, version) {
  /** @param {string} text */
  const position = (text) => {
    const [, whole, fraction = ""] = /^(\d+)(?:\.(\d{1,3}))?$/.exec(text) ?? [];
    if (whole) return BigInt(whole + fraction.padEnd(3, "0"));
    throw new Mistake("A position is a number with up to three decimals.");
  };
  const least = version === 1 ? MIN_CELL : 0.001;
  /** @param {string} text */
  const cell = (text) => {
    if (Number(text) >= least && Number(text) <= MAX_CELL) return Number(text);
    throw new Mistake(`A cell is from ${least} to ${MAX_CELL} pixels.`);
  };
  return {
    depth: link.take("depth", (text) => (text === "auto" ? undefined : wholeNumber(text, "The depth", 0, MAX_DEPTH))),
    level: version === 1 ? undefined : link.take("level", (text) => wholeNumber(text, "The level", 0, MAX_DEPTH)),
    row: link.take("row", position),
    col: link.take("col", position),
    cell: link.take("cell", cell),
  };
}
