// A curl command that fetches what the screen shows.

import { writeBlocks } from "../model/rule.js";
import { windowOf } from "../model/scene.js";
import { requestOf } from "../service/client.js";
import { bodyRequest } from "./bodies.js";
import { fileRequest, hasShot } from "./curves.js";
import { fileName } from "./files.js";
import { pictureFields } from "./images.js";

/**
 * @import {Scene} from "../model/scene.js"
 * @import {Fields} from "../service/client.js"
 */

/** A picture's proportions may differ from the screen's by this part. */
const TOLERANCE = 0.02;

/**
 * Two small whole numbers whose quotient is about a `ratio` of 1 or more.
 * @param {number} ratio
 */
function fractionNear(ratio) {
  let below = 1;
  while (Math.abs(Math.round(ratio * below) / (ratio * below) - 1) > TOLERANCE) below++;
  return [Math.round(ratio * below), below];
}

/**
 * The service's pixels are square, but the screen's cells need not be. A last step then makes each cell a block of the
 * screen's proportions. A word with an empty block may have only one row, and stays thin.
 * @param {Scene} scene
 */
function proportioned(scene) {
  const { fractal } = scene;
  const { box, fields, question } = pictureFields(scene, "png");
  const [r1 = 0n, r2 = 0n, c1 = 0n, c2 = 0n] = ["r1", "r2", "c1", "c2"].map((name) => BigInt(fields[name] ?? 0));
  const [height, width] = [Number(fields.height ?? r2 - r1 + 1n), Number(fields.width ?? c2 - c1 + 1n)];
  const tallness = box.height / height / (box.width / width);
  const [down = 1, across = 1] = tallness > 1 ? fractionNear(tallness) : fractionNear(1 / tallness).reverse();
  if (down === across || fractal.rule.symbols.some(({ block }) => block.length === 0))
    return requestOf(fractal, question, fields);

  const blocks = fractal.names.map((name) => ({ name, block: Array(down).fill(name.repeat(across)) }));
  const [rows, columns] = [BigInt(down), BigInt(across)];
  const window = { r1: r1 * rows, r2: (r2 + 1n) * rows - 1n, c1: c1 * columns, c2: (c2 + 1n) * columns - 1n };
  const boxes = question === "density" && { height: height * down, width: width * across };
  return requestOf(fractal, question, { ...fields, ...window, ...boxes, then: writeBlocks(blocks) });
}

/**
 * The view's cells as text or, where the screen does not show them one by one, its picture.
 * @param {Scene} scene @param {bigint | null} point The one that is marked on a curve.
 */
export function curlCommand(scene, point) {
  const { fractal, depth, drawn, density, curve, isBody } = scene;
  const isText = !curve && !isBody && density === null && drawn === depth;
  const picture = () =>
    hasShot(scene) ? fileRequest(scene, "png", point) : isBody ? bodyRequest(scene) : proportioned(scene);
  const { url, body } = isText
    ? requestOf(fractal, "region", { depth, ...windowOf(scene, depth), format: "text" })
    : picture();
  /** @type {(text: string) => string} */
  const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  return `curl ${quote(url.href)}${body ? ` -d ${quote(body)}` : ""}${isText ? "" : ` -o ${fileName(scene, "png")}`}`;
}
