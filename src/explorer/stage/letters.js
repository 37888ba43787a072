// The letters of a word, where its cells are wide enough to hold them: on the canvas and in a downloaded SVG alike.

import { luminance } from "../model/colours.js";
import { visible } from "../model/rule.js";

/**
 * @import {Scene} from "../model/scene.js"
 * @import {Image} from "./picture.js"
 * @typedef {{text: string, x: number, y: number, size: number, colour: string}} Letter `x` is its middle, and `y` its foot.
 */

/** In CSS pixels: the narrowest cell that has its letter, and the largest type. */
const [NARROWEST, LARGEST] = [9, 24];

/**
 * The symbols of a word's cells that are on the screen, each with the middle of its cell.
 * @param {Scene} scene @param {Image | undefined} image
 */
export function cellsInView({ fractal, camera, view, depth }, image) {
  if (!fractal.isWord || !image?.places || !image.window || image.level !== depth)
    return { cells: [], width: 0, top: 0 };
  const box = camera.place(view, image.window, depth);
  const width = box.width / image.places.length;
  const cells = [...image.places].map((place, at) => ({
    name: fractal.alphabet[place] ?? "",
    x: box.x + (at + 0.5) * width,
  }));
  return { cells: cells.filter(({ x }) => x > -width / 2 && x < camera.width + width / 2), width, top: box.y };
}

/**
 * @param {Scene} scene @param {Image | undefined} image
 * @returns {Letter[]}
 */
export function lettersOf(scene, image) {
  const { cells, width, top } = cellsInView(scene, image);
  const size = Math.min(1.2 * width, LARGEST);
  return (width < NARROWEST * scene.sharpness ? [] : cells).map(({ name, x }) => {
    const colour = luminance(scene.colours.get(name) ?? "") > 0.25 ? "#000" : "#fff";
    return { text: visible(name), x, y: top + 8 + size, size, colour };
  });
}

/** @param {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} context @param {Letter[]} letters */
export function paintLetters(context, letters) {
  for (const { text, x, y, size, colour } of letters) {
    Object.assign(context, { font: `${size}px monospace`, textAlign: "center", fillStyle: colour }).fillText(
      text,
      x,
      y,
    );
  }
}

/** @param {Letter[]} letters */
export function svgLetters(letters) {
  /** @param {Letter} letter */
  const write = ({ text, x, y, size, colour }) =>
    `<text x="${x.toFixed(2)}" y="${y.toFixed(2)}" font-family="monospace" font-size="${size.toFixed(2)}" ` +
    `text-anchor="middle" fill="${colour}">&#${text.charCodeAt(0)};</text>\n`;
  return letters.map(write).join("");
}
