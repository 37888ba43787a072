// Writes a scene as the fragment of a link. docs/explorer.md gives the format.

import { UNIT } from "../model/camera.js";
import { placesOf, writeColours } from "../model/colours.js";
import { densitySymbol } from "../model/scene.js";

/** @import {Scene} from "../model/scene.js" */

export const VERSION = 3;

/** @param {bigint} position */
const decimal = (position) => `${position / UNIT}.${String(position % UNIT).padStart(3, "0")}`;

/**
 * Colours that a reader would give the symbols anyway are left out, so that they follow the reader's theme.
 * @param {Scene} scene
 */
function colorsField({ state: { own }, fractal: { names }, colours }) {
  const places = placesOf(names, own.palette);
  const areUsual = names.every((name, place) => !own.palette.chosen[name] && places[name] === place);
  return areUsual ? "" : writeColours(colours);
}

/** @param {Scene} scene @param {number | null} depth */
export function writeLink(scene, depth = scene.chosenDepth) {
  const { state, fractal, camera, view, layer, curve, pattern } = scene;
  const fields = {
    v: VERSION,
    fractal: fractal.name,
    ...(!("preset" in fractal.fields) && fractal.fields),
    ...(fractal.name === "rule" && { colors: colorsField(scene) }),
    ...(fractal.isWord && Boolean(curve) !== fractal.hasTurns && { draw: curve ? "curve" : "cells" }),
    ...(curve && { ...curve, point: state.point.trim() }),
    depth,
    ...(!scene.isWhole && {
      level: view.level,
      row: decimal(view.row),
      col: decimal(view.col),
      cell: view.cell,
      screen: `${Math.round(camera.width)}x${Math.round(camera.height)}`,
    }),
    ...(fractal.isSolid && { layer: layer === null ? "all" : `${layer}@${scene.depth}` }),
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
