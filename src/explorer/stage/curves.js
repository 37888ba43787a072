// The picture of a curve: how it is asked for, and where its strokes and points are.

import { writeColours } from "../model/colours.js";
import { gradientOf, turned } from "../model/curve.js";
import { log2, toLength, writeCoordinate } from "../model/plane.js";
import { send } from "../service/client.js";
import { curveQuestion, placeOf } from "../service/surveys.js";

/**
 * @import {Box, Point} from "../model/camera.js"
 * @import {Shot} from "../model/curve.js"
 * @import {Place} from "../model/plane.js"
 * @import {Curve, Scene} from "../model/scene.js"
 * @import {Fields} from "../service/client.js"
 * @typedef {Scene & {curve: Curve & {shot: Shot}}} CurveScene
 */

/** The longer side of a curve's picture for the screen is at most this many pixels. */
const MOST_SIDE = 2400;
/** In CSS pixels: how far from a click a point is looked for, nearest first. */
const REACHES = [1.5, 3, 6, 12, 24, 48];
const TOO_MUCH = "Looking for a point here is too much work for the service. Try less depth.";

/** @type {(scene: Scene) => scene is CurveScene} */
export const hasShot = (scene) => scene.curve?.shot !== undefined;

/**
 * The longer side of a curve's picture for the screen, in the screen's own pixels.
 * @param {Scene} scene
 */
export const curveSide = ({ camera }) =>
  Math.min(Math.round(Math.max(camera.width, camera.height) * devicePixelRatio), MOST_SIDE);

/**
 * The colour of each symbol that draws.
 * @param {CurveScene} scene
 * @returns {[string, string][]}
 */
export const lineColours = ({ curve, state, theme }) =>
  curve.shot.survey.drawing.map((name) => [name, state.turtle.lines[name] ?? theme.ink]);

/**
 * A question about the curve as it lies on the screen.
 * @param {CurveScene} scene @param {string} question @param {Fields} fields
 */
const asShown = ({ fractal, depth, curve }, question, fields) =>
  curveQuestion(fractal, question, { depth, ...turned(curve.fields, curve.shot.view.turn), ...fields });

/**
 * The picture of just what the screen shows, with no background.
 * @param {CurveScene} scene @param {bigint | null} point The one to mark.
 */
export const screenRequest = (scene, point) =>
  asShown(scene, "curve", { ...strokeFields(scene, point), ...edgeFields(scene), background: "none", format: "png" });

/**
 * The picture as a file. A whole curve needs no edges, since the service fits it.
 * @param {CurveScene} scene @param {"png" | "svg"} format @param {bigint | null} point The one to mark.
 */
export function fileRequest(scene, format, point, width = curveSide(scene)) {
  const [edges, background] = [!scene.curve.shot.isWhole && edgeFields(scene), scene.theme.paper.slice(1)];
  return asShown(scene, "curve", { ...strokeFields(scene, point), ...edges, background, width, format });
}

/** @param {CurveScene} scene @param {bigint | null} point */
function strokeFields(scene, point) {
  const [gradient, colors] = [gradientOf(scene.state), writeColours(lineColours(scene))];
  return {
    ...(gradient ? { gradient } : colors && { colors }),
    ...(point !== null && { mark: point }),
    width: curveSide(scene),
  };
}

/** @param {CurveScene} scene */
function edgeFields({ curve: { shot } }) {
  const edges = Object.entries(shot.camera.edges(shot.view));
  return Object.fromEntries(edges.map(([name, edge]) => [name, writeCoordinate(edge)]));
}

/**
 * The number of the first point within some distance of a place, if there is one.
 * @param {CurveScene} scene @param {Place} place @param {bigint} within @param {AbortSignal} signal
 * @returns {Promise<string | undefined>}
 */
async function firstNear(scene, place, within, signal) {
  const [x = "", y = "", distance = ""] = [place.x, place.y, within].map(writeCoordinate);
  const request = asShown(scene, "visits", { x, y, within: distance, limit: 1 });
  return (await (await send(request, signal, TOO_MUCH)).json()).numbers[0];
}

/**
 * The number of about the nearest point to one on the screen, if any is near.
 * @param {CurveScene} scene @param {Point} point @param {AbortSignal} signal
 */
export async function numberAt(scene, point, signal) {
  const { camera, view } = scene.curve.shot;
  for (const reach of REACHES) {
    const number = await firstNear(scene, camera.placeAt(view, point), toLength(reach, view.zoom), signal);
    if (number !== undefined) return number;
  }
  return undefined;
}

/**
 * Where the point with this number lies, on the curve as it is shown.
 * @param {CurveScene} scene @param {bigint | string} number @param {AbortSignal} signal
 */
async function placeOfPoint(scene, number, signal) {
  const request = asShown(scene, "curve", { skip: number, limit: 1 });
  return placeOf((await (await send(request, signal, TOO_MUCH)).json()).points[0]);
}

/**
 * A point of the curve that is at most twice as far from the screen's centre as the nearest is.
 * @param {CurveScene} scene @param {AbortSignal} signal
 */
export async function nearestPlace(scene, signal) {
  const { view, survey } = scene.curve.shot;
  const { x1, x2, y1, y2 } = survey.extent;
  // The distance is between these two powers of two. The centre is in the curve's box, so the origin is within reach.
  let [near, far] = [Math.floor(log2(toLength(1, view.zoom) + 1n)), Math.ceil(log2(x2 - x1 + y2 - y1 + 1n))];
  let number = "0";
  while (far - near > 1) {
    const middle = (near + far) >> 1;
    const found = await firstNear(scene, view, 1n << BigInt(middle), signal);
    [near, far, number] = found === undefined ? [middle, far, number] : [near, middle, found];
  }
  return placeOfPoint(scene, number, signal);
}

/**
 * For each pixel of a picture with no background, whether it has a stroke.
 * @param {Uint8ClampedArray} samples
 */
export const inkOf = (samples) => Uint8Array.from({ length: samples.length / 4 }, (_, at) => samples[4 * at + 3] ?? 0);

/**
 * The pixel with ink that is nearest to a point, in a picture that lies in this `box`. All count from the top left.
 * @param {Uint8Array} ink @param {number} width @param {Box} box @param {Point} point
 * @returns {Point | null}
 */
export function nearestInk(ink, width, box, point) {
  const pixel = box.width / width;
  const [column, row] = [(point.x - box.x) / pixel - 0.5, (point.y - box.y) / pixel - 0.5];
  let [nearest, least] = [-1, Infinity];
  for (let y = 0; y < ink.length / width; y++) {
    if ((y - row) ** 2 >= least) continue;
    for (let x = 0; x < width; x++) {
      const distance = (x - column) ** 2 + (y - row) ** 2;
      if (distance < least && (ink[y * width + x] ?? 0) > 127) [nearest, least] = [y * width + x, distance];
    }
  }
  if (nearest < 0) return null;
  // Ink that is within a pixel needs no steering towards.
  if (least < 1) return point;
  return { x: box.x + ((nearest % width) + 0.5) * pixel, y: box.y + (Math.floor(nearest / width) + 0.5) * pixel };
}
