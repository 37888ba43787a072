// The picture as a PNG or an SVG: the part of the screen that the grid covers, with its outlines and letters. A solid is
// also an STL.

import { send } from "../service/client.js";
import { fetchBody, surfaceRequest } from "./bodies.js";
import { curveSide, fileRequest, hasShot } from "./curves.js";
import { covered, paintImage, pictureRequest } from "./images.js";
import { paintLetters, svgLetters } from "./letters.js";
import { paintOutlines, svgOutlines } from "./outlines.js";

/**
 * @import {Scene} from "../model/scene.js"
 * @import {Marks} from "./picture.js"
 */

const TOO_MUCH = "The service will not draw this view so large. Choose a smaller size, or less depth.";

/**
 * It says which depth's cells the file holds, and which layer of a solid.
 * @param {Scene} scene @param {string} format
 */
export function fileName({ fractal, depth, drawn, density, layer, curve, isBody }, format) {
  if (format === "stl") return `${fractal.name}-depth-${depth}.stl`;
  const cells = !curve && density === null && drawn < depth ? `${drawn}-standing-for-${depth}` : depth;
  const slice =
    layer === null ? (isBody ? "" : "-x-ray") : String(layer).length <= 20 ? `-layer-${layer}` : "-one-layer";
  return `${fractal.name}-depth-${cells}${fractal.isSolid ? slice : ""}.${format}`;
}

/**
 * The size of a PNG in pixels. A larger one has the same cells as the screen, since finer ones would fade a sparse
 * fractal to white. Each takes a whole number of pixels.
 * @param {Scene} scene @param {number} side About how many pixels its longer side has, or 0 for as many as on screen.
 */
export function printOf(scene, side) {
  const { camera, view, drawn, density, curve } = scene;
  if (curve) return { width: side || curveSide(scene), height: 0 };
  const { width, height } = covered(scene);
  let scale = side ? side / Math.max(width, height) : devicePixelRatio;
  if (side && density === null) {
    const cell = camera.cellAt(view, drawn);
    scale = Math.max(Math.round(cell * scale), 1) / cell;
  }
  return { width: Math.max(Math.round(width * scale), 1), height: Math.max(Math.round(height * scale), 1) };
}

/** @param {Scene} scene @param {Marks} marks @param {number} side As for `printOf`. @param {AbortSignal} signal */
export async function png(scene, { outlines, letters, point }, side, signal) {
  const print = printOf(scene, side);
  if (hasShot(scene)) return (await send(fileRequest(scene, "png", point, print.width), signal, TOO_MUCH)).blob();
  if (scene.isBody) return onPaper(await fetchBody(scene, signal), scene);
  const { box, request } = pictureRequest(scene, "png");
  const bitmap = await createImageBitmap(await (await send(request, signal, TOO_MUCH)).blob());
  const [canvas, { x, y, width, height }] = [new OffscreenCanvas(print.width, print.height), covered(scene)];
  const context = canvas.getContext("2d");
  if (!context) throw new RangeError("the canvas is too large");
  context.scale(print.width / width, print.height / height);
  context.translate(-x, -y);
  paintImage(context, bitmap, box, scene.density === null);
  bitmap.close();
  paintLetters(context, letters());
  paintOutlines(context, outlines());
  return canvas.convertToBlob();
}

/** @param {ImageBitmap} bitmap @param {Scene} scene */
function onPaper(bitmap, { theme }) {
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  const context = canvas.getContext("2d");
  if (context) Object.assign(context, { fillStyle: theme.paper }).fillRect(0, 0, canvas.width, canvas.height);
  context?.drawImage(bitmap, 0, 0);
  return canvas.convertToBlob();
}

/** @param {Scene} scene @param {AbortSignal} signal */
export const stl = async (scene, signal) =>
  (await send(surfaceRequest(scene), signal, "This solid has too large a surface to save.")).blob();

/**
 * The service's outlines of the cells, or its density, placed and marked as on the screen.
 * @param {Scene} scene @param {Marks} marks @param {AbortSignal} signal
 */
export async function svg(scene, { outlines, letters, point }, signal) {
  if (hasShot(scene)) return (await send(fileRequest(scene, "svg", point), signal, TOO_MUCH)).blob();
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
  return new Blob([root, cells, svgLetters(letters()), svgOutlines(outlines()), "</svg>\n"], { type: "image/svg+xml" });
}

/** @param {ArrayBuffer} bytes */
const base64 = (bytes) => btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
