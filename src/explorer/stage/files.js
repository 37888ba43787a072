// The picture as a PNG or an SVG: the part of the screen that the grid covers, with its outlines.

import { MIN_CELL } from "../model/camera.js";
import { send } from "../service/client.js";
import { covered, paintImage, pictureRequest } from "./images.js";
import { paintOutlines, svgOutlines } from "./outlines.js";

/**
 * @import {Scene} from "../model/state.js"
 * @import {Outline} from "./outlines.js"
 * @typedef {{level: number, scale: number, width: number, height: number}} Print
 *   A PNG of so many pixels, `scale` to each of the screen's, that draws the cells at `level`.
 */

const TOO_MUCH = "The service will not draw this view so large. Choose a smaller size, or less depth.";

/**
 * A larger picture shows finer cells, up to the depth, and each takes a whole number of pixels.
 * @param {Scene} scene @param {number} side About how many pixels its longer side has, or 0 for as many as on screen.
 * @returns {Print}
 */
export function printOf(scene, side) {
  const { camera, view, depth, drawn, density } = scene;
  const { width, height } = covered(scene);
  let [level, scale] = [drawn, side ? side / Math.max(width, height) : devicePixelRatio];
  if (side && density === null) {
    level = Math.min(depth, camera.levelFor(view, MIN_CELL / scale));
    const cell = view.cell / camera.base ** (level - view.level);
    scale = Math.max(Math.round(cell * scale), 1) / cell;
  }
  return {
    level,
    scale,
    width: Math.max(Math.round(width * scale), 1),
    height: Math.max(Math.round(height * scale), 1),
  };
}

/** @param {Scene} scene @param {Outline[]} outlines @param {number} side As for `printOf`. @param {AbortSignal} signal */
export async function png(scene, outlines, side, signal) {
  const print = printOf(scene, side);
  const { box, request } = pictureRequest(scene, "png", side ? print : undefined);
  const bitmap = await createImageBitmap(await (await send(request, signal, TOO_MUCH)).blob());
  const [canvas, { x, y, width, height }] = [new OffscreenCanvas(print.width, print.height), covered(scene)];
  const context = canvas.getContext("2d");
  if (!context) throw new RangeError("the canvas is too large");
  context.scale(print.width / width, print.height / height);
  context.translate(-x, -y);
  paintImage(context, bitmap, box, scene.density === null);
  bitmap.close();
  paintOutlines(context, outlines);
  return canvas.convertToBlob();
}

/**
 * The service's outlines of the cells, or its density, placed and marked as on the screen.
 * @param {Scene} scene @param {Outline[]} outlines @param {AbortSignal} signal
 */
export async function svg(scene, outlines, signal) {
  const { box, request } = pictureRequest(scene, "svg");
  const place = `x="${box.x}" y="${box.y}" width="${box.width}" height="${box.height}" preserveAspectRatio="none"`;
  const answer = await send(request, signal, TOO_MUCH);
  // Inkscape 1.2 does not read a bare `href`.
  const cells =
    scene.density === null
      ? (await answer.text()).replace(/ width="\d+" height="\d+"/, ` ${place}`)
      : `<image ${place} xlink:href="data:image/png;base64,${base64(await answer.arrayBuffer())}"/>\n`;
  const { x, y, width, height } = covered(scene);
  const size = `width="${Math.round(width)}" height="${Math.round(height)}" viewBox="${x} ${y} ${width} ${height}"`;
  const root = `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" ${size}>\n`;
  return new Blob([root, cells, svgOutlines(outlines), "</svg>\n"], { type: "image/svg+xml" });
}

/** @param {ArrayBuffer} bytes */
const base64 = (bytes) => btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
