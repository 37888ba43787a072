// The picture of a view: how it is asked for, and how it is put on a canvas.

import { clip } from "../model/camera.js";
import { channels, writeColours } from "../model/colours.js";
import { windowOf } from "../model/scene.js";
import { paintsOf } from "../model/stand-ins.js";
import { requestOf } from "../service/client.js";

/**
 * @import {Box, Screen} from "../model/camera.js"
 * @import {Scene} from "../model/scene.js"
 * @import {Fields} from "../service/client.js"
 */

/** Cells narrower than this many device pixels look uneven unless their edges are blended. */
const BLENDED_CELL = 4;
/** The most boxes in a density for the screen. Its cost grows with them. */
const MOST_BOXES = 800_000;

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
 * The largest box of a picture's proportions in the middle of the screen.
 * @param {ImageBitmap} bitmap @param {Screen} screen
 */
export function fitted(bitmap, screen) {
  const scale = Math.min(screen.width / bitmap.width, screen.height / bitmap.height);
  const [width, height] = [scale * bitmap.width, scale * bitmap.height];
  return { x: (screen.width - width) / 2, y: (screen.height - height) / 2, width, height };
}

/**
 * Each pixel's red, green, blue and opacity.
 * @param {ImageBitmap} bitmap
 */
export function samplesOf(bitmap) {
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d", { willReadFrequently: true });
  context?.drawImage(bitmap, 0, 0);
  return context?.getImageData(0, 0, bitmap.width, bitmap.height).data ?? new Uint8ClampedArray();
}

/**
 * The part of the screen that the grid covers.
 * @param {Scene} scene
 */
export const covered = ({ camera, view, drawn }) => clip(camera.place(view, camera.window(view, drawn), drawn), camera);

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
