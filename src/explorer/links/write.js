// Writes a scene as the fragment of a link. docs/explorer.md gives the format.

import { UNIT } from "../model/camera.js";
import { NO_PALETTE, placesOf, writeColours } from "../model/colours.js";
import { gradientOf } from "../model/curve.js";
import { MAX_ZOOM, writeCoordinate } from "../model/plane.js";
import { componentsOf, densitySymbol, pointText } from "../model/scene.js";

/** @import {Scene} from "../model/scene.js" */

export const VERSION = 4;

/** @param {bigint} position */
const decimal = (position) => `${position / UNIT}.${String(position % UNIT).padStart(3, "0")}`;

/**
 * Colours that a reader would give the symbols anyway are left out, so that they follow the reader's theme.
 * @param {Scene} scene
 */
function colorsField({ state: { own }, fractal, colours }) {
  const [places, usual] = [placesOf(fractal, own.palette), placesOf(fractal, NO_PALETTE)];
  const areUsual = fractal.names.every((name) => !own.palette.chosen[name] && places[name] === usual[name]);
  return areUsual ? "" : writeColours(colours);
}

/**
 * A word's way of being drawn is left out only where a reader is sure to take the same.
 * @param {Scene} scene
 */
function wordFields(scene) {
  const { state, fractal, curve } = scene;
  const isUsual = fractal.name === "rule" ? !curve && !fractal.hasTurns : Boolean(curve) === fractal.hasTurns;
  const draw = isUsual ? null : curve ? "curve" : "cells";
  if (!curve) return { draw };
  const lines = writeColours(Object.entries(state.turtle.lines).filter(([name]) => fractal.names.includes(name)));
  return { draw, ...curve.fields, lines, gradient: gradientOf(state), point: pointText(scene) };
}

/** @param {Scene} scene */
function viewFields({ state, view, curve }) {
  if (!curve) return { level: view.level, row: decimal(view.row), col: decimal(view.col), cell: view.cell };
  const { level, turn, x = 0n, y = 0n, zoom = 0 } = curve.shot?.view ?? state.planeView ?? {};
  return { level, turn: turn || null, x: writeCoordinate(x), y: writeCoordinate(y), zoom: Math.min(zoom, MAX_ZOOM) };
}

/** @param {Scene} scene @param {boolean} isForAnyScreen Whether even a whole grid is to keep its depth elsewhere. */
export function writeLink(scene, isForAnyScreen = false) {
  const { state, fractal, camera, layer, curve, isBody, isWhole, chosenDepth, pattern } = scene;
  const hasScreen = !isWhole || (isForAnyScreen && !curve && !isBody && chosenDepth === null);
  const fields = {
    v: VERSION,
    fractal: fractal.name,
    ...(["carpet", "rule"].includes(fractal.name) && fractal.fields),
    ...(fractal.name === "rule" && { colors: colorsField(scene) }),
    ...(fractal.isWord && wordFields(scene)),
    depth: chosenDepth,
    ...(!isWhole && viewFields(scene)),
    screen: hasScreen ? `${Math.round(camera.width)}x${Math.round(camera.height)}` : null,
    grain: state.grain === 1 ? null : state.grain,
    ...(fractal.isSolid && !isBody && { layer: layer === null ? "all" : `${layer}@${scene.depth}` }),
    ...componentsOf(scene),
    density: densitySymbol(state, fractal),
    pattern: pattern.rows.join("/") || state.pattern.replaceAll("\n", "/"),
    match: typeof state.match?.index === "bigint" ? state.match.index + 1n : null,
  };
  const given = Object.entries(fields).filter(([, value]) => value !== null && value !== "");
  const text = String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
  // Chat programs take a last mark for the end of the sentence, so that one is written as its code.
  const escaped = text.replace(/\+$/, "%20").replace(/[^a-z0-9]$/i, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return `#${escaped.replace(/%(2F|3F|3A|2C|40)(?!$)/g, decodeURIComponent)}`;
}
