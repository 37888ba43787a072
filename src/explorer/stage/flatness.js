// Notices a picture that shows nothing, so that the page can say why.

import { channels } from "../model/colours.js";
import { samplesOf } from "./images.js";

/**
 * @import {Colours} from "../model/colours.js"
 * @import {Scene} from "../model/scene.js"
 * @import {Image} from "./picture.js"
 */

/** A density is even if its shades span no more than this part of the range between its two colours. */
const EVEN = 0.1;

/**
 * The symbol that fills the screen, if all its cells are alike.
 * @param {Scene} scene @param {Image | undefined} image
 */
export function onlySymbol({ camera, view, drawn, fractal }, image) {
  if (!image?.places || !image.window || drawn === 0) return undefined;
  const { places, window, bitmap } = image;
  const seen = camera.window(view, drawn);
  const [left, right] = [Number(seen.c1 - window.c1), Number(seen.c2 - window.c1)];
  /** @param {number} row */
  const cells = (row) => places.subarray(row * bitmap.width + left, row * bitmap.width + right + 1);
  const [first] = cells(Number(seen.r1 - window.r1));
  for (let row = Number(seen.r1 - window.r1); row <= Number(seen.r2 - window.r1); row++) {
    if (cells(row).some((place) => place !== first)) return undefined;
  }
  return fractal.alphabet[first ?? 0];
}

/**
 * Whether the picture of a symbol's density is all of nearly one shade.
 * @param {ImageBitmap} bitmap @param {Colours} colours @param {string} symbol @param {string[]} alphabet
 */
export function isEven(bitmap, colours, symbol, alphabet) {
  const ends = [symbol, alphabet.find((name) => name !== symbol) ?? symbol];
  const [full = [], empty = []] = ends.map((name) => channels(colours.get(name) ?? ""));
  const ranges = full.map((value, channel) => Math.abs(value - (empty[channel] ?? 0)));
  const widest = Math.max(...ranges);

  const samples = samplesOf(bitmap);
  let [least, most] = [255, 0];
  for (let at = ranges.indexOf(widest); at < samples.length && most - least <= EVEN * widest; at += 4) {
    [least, most] = [Math.min(least, samples[at] ?? 0), Math.max(most, samples[at] ?? 0)];
  }
  return most - least <= EVEN * widest;
}
