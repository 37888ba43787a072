// The picture of a view: how it is asked for, and how it is put on a canvas.

import { channels, writeColours } from "../model/colours.js";
import { standIns } from "../model/fractal.js";
import { windowOf } from "../model/scene.js";
import { requestOf } from "../service/client.js";

/**
 * @import {Box} from "../model/camera.js"
 * @import {Scene} from "../model/scene.js"
 * @import {Fields} from "../service/client.js"
 */

/** Cells narrower than this many device pixels look uneven unless their edges are blended. */
const BLENDED_CELL = 4;
/** The most boxes in a density for the screen. Its cost grows with them. */
const MOST_BOXES = 800_000;
/** The longer side of a curve's picture for the screen is at most this many pixels. */
const CURVE_SIDE = 2000;

/**
 * The colour in which each symbol is drawn. An ancestor takes the colour of what it becomes.
 * @param {Scene} scene
 */
export function paintsOf({ fractal, colours, depth, drawn, density }) {
  const names = density === null && drawn < depth ? standIns(fractal, depth - drawn) : fractal.names;
  return new Map(fractal.names.map((name, place) => [name, colours.get(names[place] ?? "") ?? ""]));
}

/**
 * How to ask for what the screen shows as a file, and where that lies on the screen.
 * @param {Scene} scene @param {"png" | "svg"} format A density is always a PNG.
 * @returns {{box: Box, question: string, fields: Fields}}
 */
export function pictureFields(scene, format) {
  const { camera, view, density, service } = scene;
  const depth = density === null ? scene.drawn : scene.depth;
  const window = windowOf(scene, depth);
  const box = camera.place(view, window, depth);
  const fields = { depth, ...window, colors: writeColours(paintsOf(scene)) };
  if (density === null) return { box, question: "region", fields: { ...fields, format } };

  const grain = Math.max(Math.sqrt((box.width * box.height) / Math.min(MOST_BOXES, 0.99 * service.maxBoxes)), 1);
  /** @type {(pixels: number, cells: bigint) => number} */
  const boxes = (pixels, cells) => Math.max(Math.min(Math.round(pixels / grain), Number(cells)), 1);
  const size = {
    height: boxes(box.height, window.r2 - window.r1 + 1n),
    width: boxes(box.width, window.c2 - window.c1 + 1n),
  };
  return { box, question: "density", fields: { ...fields, ...size, of: density, format: "png" } };
}

/** @param {Scene} scene @param {"png" | "svg"} format */
export function pictureRequest(scene, format) {
  const { box, question, fields } = pictureFields(scene, format);
  return { box, request: requestOf(scene.fractal, question, fields) };
}

/**
 * The longer side of a curve's picture for the screen, in the screen's own pixels.
 * @param {Scene} scene
 */
export const curveSide = ({ camera }) =>
  Math.min(Math.ceil(Math.max(camera.width, camera.height) * devicePixelRatio), CURVE_SIDE);

/** @param {Scene} scene @param {"png" | "svg"} format @param {bigint | null} point The one to mark. */
export function curveRequest(scene, format, point, width = curveSide(scene)) {
  const { fractal, depth, curve } = scene;
  return requestOf(fractal, "curve", { depth, ...curve, ...(point !== null && { mark: point }), width, format });
}

/**
 * The part of the screen that the grid covers.
 * @param {Scene} scene
 */
export const covered = ({ camera, view, drawn }) => camera.clip(camera.place(view, camera.window(view, drawn), drawn));

/**
 * An image of cells, a pixel each.
 * @param {Uint8Array} places @param {number} width @param {string[]} colours A colour for each place.
 */
export function imageOf(places, width, colours) {
  const words = new Uint32Array(Uint8Array.from(colours.flatMap((colour) => [...channels(colour), 255])).buffer);
  const image = new ImageData(width, places.length / width);
  const pixels = new Uint32Array(image.data.buffer);
  for (let at = 0; at < places.length; at++) pixels[at] = words[places[at] ?? 0] ?? 0;
  return image;
}

/**
 * @param {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} context
 * @param {ImageBitmap} bitmap @param {Box} box @param {boolean} isCells Or else it is a density.
 */
export function paintImage(context, bitmap, { x, y, width, height }, isCells) {
  const { a: across, d: down } = context.getTransform();
  const sides = [(across * width) / bitmap.width, (down * height) / bitmap.height];
  const areWhole = Math.abs(Math.min(...sides) - Math.round(Math.min(...sides))) < 1e-3 && Math.min(...sides) > 0.5;
  const isBlended = Math.max(...sides) < BLENDED_CELL && !(isCells && areWhole);
  context.imageSmoothingEnabled = isBlended;
  context.drawImage(isBlended && isCells ? enlarged(bitmap, Math.ceil(sides[0] ?? 1)) : bitmap, x, y, width, height);
}

/** @type {{source: ImageBitmap, canvas: OffscreenCanvas} | null} */
let lastEnlarged = null;

/**
 * A bitmap at a whole scale. Smoothing that one blends only the edges of cells.
 * @param {ImageBitmap} source @param {number} scale
 */
function enlarged(source, scale) {
  if (lastEnlarged?.source !== source || lastEnlarged.canvas.width !== source.width * scale) {
    const canvas = new OffscreenCanvas(source.width * scale, source.height * scale);
    const context = canvas.getContext("2d");
    if (context)
      Object.assign(context, { imageSmoothingEnabled: false }).drawImage(source, 0, 0, canvas.width, canvas.height);
    lastEnlarged = { source, canvas };
  }
  return lastEnlarged.canvas;
}
