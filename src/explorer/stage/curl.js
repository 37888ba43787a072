// A curl command that fetches what the screen shows.

import { layersOf } from "../model/grid.js";
import { windowOf } from "../model/scene.js";
import { requestOf } from "../service/client.js";
import { fileName } from "./files.js";
import { curveRequest, pictureFields } from "./images.js";

/**
 * @import {Scene} from "../model/scene.js"
 * @import {Fields} from "../service/client.js"
 */

/**
 * The service's pixels are square, so a strip's picture would be one pixel thick. Repeating each line of the start makes
 * it as thick as on the screen. A word with an empty block may have only one row, and stays thin.
 * @param {Scene} scene
 * @returns {Fields}
 */
function thickened(scene) {
  const { rule, axes } = scene.fractal;
  const { box, fields, question } = pictureFields(scene, "png");
  const isAcross = axes.rows.base === 1 && axes.columns.rate > 0 && rule.symbols.every(({ block }) => block.length > 0);
  const isDown = axes.columns.base === 1 && axes.rows.rate > 0;
  if (!isAcross && !isDown) return fields;

  const [first, last, boxes] = isAcross ? ["r1", "r2", "height"] : ["c1", "c2", "width"];
  const lines = Number(fields[last]) - Number(fields[first]) + 1;
  const [thickness, length] = isAcross ? [box.height, box.width] : [box.width, box.height];
  const along = isAcross
    ? BigInt(fields.c2 ?? 0) - BigInt(fields.c1 ?? 0)
    : BigInt(fields.r2 ?? 0) - BigInt(fields.r1 ?? 0);
  const pixels = question === "density" ? Number(fields[isAcross ? "width" : "height"]) : Number(along) + 1;
  const times = Math.max(Math.round(((thickness / length) * pixels) / lines), 1);
  /** @type {(layer: string[]) => string[]} */
  const repeat = (layer) =>
    layer.flatMap((row) => (isAcross ? Array(times).fill(row) : row.replace(/./g, (cell) => cell.repeat(times))));
  const start = layersOf(rule.start).map((layer) => repeat(layer).join("/"));
  const span = { [first]: Number(fields[first]) * times, [last]: (Number(fields[last]) + 1) * times - 1 };
  return { ...fields, start: start.join("//"), ...span, ...(question === "density" && { [boxes]: lines * times }) };
}

/**
 * The view's cells as text or, where the screen does not show them one by one, its picture.
 * @param {Scene} scene @param {bigint | null} point The one that is marked on a curve.
 */
export function curlCommand(scene, point) {
  const { fractal, depth, drawn, density, curve } = scene;
  const isText = !curve && density === null && drawn === depth;
  const { url, body } = curve
    ? curveRequest(scene, "png", point)
    : isText
      ? requestOf(fractal, "region", { depth, ...windowOf(scene, depth), format: "text" })
      : requestOf(fractal, pictureFields(scene, "png").question, thickened(scene));
  /** @type {(text: string) => string} */
  const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  return `curl ${quote(url.href)}${body ? ` -d ${quote(body)}` : ""}${isText ? "" : ` -o ${fileName(scene)}.png`}`;
}
