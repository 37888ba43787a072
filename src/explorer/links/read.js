// Reads the state from the fragment of a link. People keep these links, so every version must stay readable.
// docs/explorer.md gives the formats.

import { Camera, FINE_CELL, MAX_CELL, MIN_CELL } from "../model/camera.js";
import { spell } from "../model/rule.js";
import { depthOfView } from "../model/scene.js";
import { DEFAULT_STATE } from "../model/state.js";
import { Mistake, wholeNumber } from "../model/values.js";
import { readFractal } from "./fractal.js";
import { Reader } from "./reader.js";
import { placeOfVersion1 } from "./version-1.js";
import { VERSION } from "./write.js";

/**
 * @import {View} from "../model/camera.js"
 * @import {Fractal} from "../model/fractal.js"
 * @import {Surroundings} from "../model/scene.js"
 * @import {State} from "../model/state.js"
 * @typedef {{depth: number | null, view: View | null}} Place
 */

/** The most that any server allows. It keeps a link from asking for endless arithmetic. */
const MAX_DEPTH = 100_000;

/**
 * The state that a link describes. What is wrong with it is left out, and named in the state's `link`.
 * @param {string} fragment @param {State} present Keeps what a link does not hold, such as a rule that is not in use.
 * @param {Surroundings} surroundings
 * @returns {State}
 */
export function readLink(fragment, present, surroundings) {
  const link = new Reader(fragment);
  const version = Number(link.take("v", String) ?? 1);
  if (![1, 2, VERSION].includes(version)) {
    const fault = "This link is from a newer version of fractald.";
    return { ...readLink("", present, surroundings), link: { fragment, fault } };
  }

  const { fractal, choices } = readFractal(link, present.own, surroundings.service);
  const { depth, view } = readPlace(link, version, fractal, surroundings);
  const density = link.take("density", String) ?? null;
  if (density !== null && !fractal.names.includes(density)) {
    const instead = `so the density of ${spell(fractal.figure)} is shown`;
    link.leaveOut(`density=${density}`, `This fractal has no such symbol, ${instead}.`);
  }
  // Before version 3, every word was drawn as cells.
  const turtle = version < 3 ? { isCurve: false } : readTurtle(link, fractal);
  const state = {
    ...DEFAULT_STATE,
    ...choices,
    ...(fractal.isSolid && link.take("layer", readLayer)),
    turtles: { ...present.turtles, [fractal.name]: fractal.hasTurns || version >= 3 ? turtle : {} },
    point: fractal.isWord ? (link.take("point", String) ?? "") : "",
    depth: String(depth ?? ""),
    view,
    viewShape: fractal.shape,
    density,
    pattern: link.take("pattern", (text) => text.replaceAll("/", "\n")) ?? "",
    match: link.take("match", readMatch) ?? null,
  };
  return { ...state, link: { fragment, fault: link.report() } };
}

/** @param {Reader} link @param {Fractal} fractal */
function readTurtle(link, { isWord }) {
  /** @param {string} text */
  const isCurve = (text) => {
    if (text === "curve" || text === "cells") return text === "curve";
    throw new Mistake("A word is drawn as a curve or as cells.");
  };
  if (!isWord) return {};
  return {
    isCurve: link.take("draw", isCurve),
    angle: link.take("angle", String),
    commands: link.take("turtle", String),
  };
}

/** @param {string} text */
function readLayer(text) {
  if (text === "all") return { isXRay: true };
  const [, layer, depth = ""] = /^(\d+)@(\d+)$/.exec(text) ?? [];
  if (layer) return { layer: { text: layer, depth: wholeNumber(depth, "Its depth", 0, MAX_DEPTH) } };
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
 * @param {Reader} link @param {number} version @param {Fractal} fractal @param {Surroundings} surroundings
 * @returns {Place}
 */
function readPlace(link, version, fractal, { screen, service: { maxDepth } }) {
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

  const camera = new Camera(fractal.axes, screen, place.depth ?? maxDepth);
  const view = place.view ? camera.within(place.view) : camera.whole();
  // Before version 3, the depth that follows the zoom left a word's letters as small as any other cells.
  if (version < 3 && fractal.isText && fractal.block) place.depth ??= camera.levelFor(view, FINE_CELL);
  const sendersScreen = link.take("screen", readScreen);
  const held = place.view && sendersScreen ? camera.holding(view, sendersScreen) : view;
  // Smaller cells would give less depth than the sender saw, and so other counts.
  return held === view ? place : { depth: place.depth ?? depthOfView(fractal, camera, view), view: held };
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
