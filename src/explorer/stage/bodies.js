// A solid from outside: its isometric view, and its surface.

import { writeColours } from "../model/colours.js";
import { requestOf, send } from "../service/client.js";
import { samplesOf } from "./images.js";

/** @import {Scene} from "../model/scene.js" */

const TOO_MUCH = "The service will not draw so large a solid.";

/**
 * The first of a solid's symbols is empty, and must not be given a colour.
 * @param {Scene} scene
 */
export function bodyRequest({ fractal, drawn, colours }) {
  const filled = [...colours].filter(([name]) => colours.size === 1 || name !== fractal.alphabet[0]);
  return requestOf(fractal, "region", { depth: drawn, colors: writeColours(filled), format: "png" });
}

/** @param {Scene} scene */
export const surfaceRequest = ({ fractal, depth }) => requestOf(fractal, "region", { depth, format: "stl" });

/**
 * The service draws it on white, which no face has. That is made transparent here, so that the theme shows through.
 * @param {Scene} scene @param {AbortSignal} signal
 */
export async function fetchBody(scene, signal) {
  const bitmap = await createImageBitmap(await (await send(bodyRequest(scene), signal, TOO_MUCH)).blob());
  const image = new ImageData(samplesOf(bitmap), bitmap.width);
  const pixels = new Uint32Array(image.data.buffer);
  for (let at = 0; at < pixels.length; at++) if (pixels[at] === 0xffffffff) pixels[at] = 0;
  return createImageBitmap(image);
}
