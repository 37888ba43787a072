// Fetches the view's cells, its density, its curve or its solid, and paints that on the canvas with whatever marks it.

import { clip } from "../model/camera.js";
import { gradientOf } from "../model/curve.js";
import { MAX_ZOOM } from "../model/plane.js";
import { windowOf } from "../model/scene.js";
import { paintsOf } from "../model/stand-ins.js";
import { requestOf, send } from "../service/client.js";
import { Query } from "../service/query.js";
import { element, setText, setVisible } from "../widgets/dom.js";
import { fetchBody } from "./bodies.js";
import { curveSide, hasShot, inkOf, nearestInk, screenRequest } from "./curves.js";
import { isEven } from "./flatness.js";
import { covered, fitted, imageOf, paintImage, pictureRequest, samplesOf } from "./images.js";
import { cellsInView, lettersOf, paintLetters } from "./letters.js";
import { notices } from "./notices.js";
import { paintOutlines } from "./outlines.js";

/**
 * @import {Page} from "../main.js"
 * @import {Box, Point, Screen, Window} from "../model/camera.js"
 * @import {PlaneView} from "../model/plane.js"
 * @import {Scene} from "../model/scene.js"
 * @import {Letter} from "./letters.js"
 * @import {Outline} from "./outlines.js"
 * @typedef {object} Image
 * @property {string} subject Equal for pictures that differ only in where they are.
 * @property {string} fractal
 * @property {number} level
 * @property {ImageBitmap} bitmap
 * @property {Window} [window] Where it lies in a grid.
 * @property {Uint8Array} [places] The cells in that window, unless it is a density.
 * @property {boolean} [isEven] Whether it is a density that hardly varies.
 * @property {{view: PlaneView, screen: Screen, ink: Uint8Array}} [strokes] Where it lies on a curve.
 *
 * @typedef {object} Marks What is drawn over a picture.
 * @property {() => Outline[]} outlines
 * @property {() => Letter[]} letters
 * @property {bigint | null} point The one that is marked on a curve.
 * @property {boolean} isValid Whether every field that the picture depends on is known to be right.
 * @property {boolean} isComplete Whether the canvas shows the scene and all of these.
 *
 * @typedef {object} Source Where a picture comes from.
 * @property {unknown} question It is falsy while the picture cannot be asked for.
 * @property {(signal: AbortSignal) => Promise<Omit<Image, "subject" | "fractal">>} fetch
 */

/** How far past the screen's edge to fetch cells, so that a short pan uncovers nothing. */
const MARGIN = 120;
/** While the new picture comes, the old one shrinks to no less than this share of it, and grows to this many pixels. */
const [SMALLEST, LARGEST] = [0.7, 1e6];
/** The same for a curve, whose old picture soon shows nothing of use. */
const [SMALLEST_CURVE, LARGEST_CURVE] = [0.1, 3e4];
const TOO_MUCH = "The service will not draw so large a picture. Make the window smaller.";
const TOO_DENSE = "The exact density of this rule is too much work at this depth. Choose less depth.";
const TOO_TANGLED = "This curve is too much work to draw at this depth. Choose less depth.";

/** @param {Scene} scene */
function subjectOf(scene) {
  const { fractal, colours, state, chosenDepth, curve, theme } = scene;
  const looks = curve ? [curve.fields, gradientOf(state), state.turtle.lines, theme.ink] : [...colours];
  return JSON.stringify([fractal.key, looks, state.density, chosenDepth, state.layer, state.solidView]);
}

/**
 * @param {Scene} scene @param {bigint | null} point
 * @returns {Source}
 */
function sourceOf(scene, point) {
  const { fractal, view, drawn, depth, density, colours } = scene;
  if (scene.isBody)
    return { question: [drawn], fetch: async (signal) => ({ level: drawn, bitmap: await fetchBody(scene, signal) }) };
  if (scene.curve) return curveSource(scene, point);
  const window = density === null ? windowOf(scene, drawn, MARGIN) : windowOf(scene, depth);
  /** @type {Source["fetch"]} */
  const fetch = async (signal) => {
    if (density !== null) {
      const png = await (await send(pictureRequest(scene, "png").request, signal, TOO_DENSE)).blob();
      const bitmap = await createImageBitmap(png);
      return { level: depth, window, bitmap, isEven: isEven(bitmap, colours, density, fractal.alphabet) };
    }
    const answer = await send(
      requestOf(fractal, "region", { depth: drawn, ...window, format: "npy" }),
      signal,
      TOO_MUCH,
    );
    const [height, width] = [Number(window.r2 - window.r1) + 1, Number(window.c2 - window.c1) + 1];
    const places = new Uint8Array(await answer.arrayBuffer()).subarray(-height * width);
    const paints = paintsOf(scene);
    const palette = fractal.alphabet.map((name) => paints.get(name) ?? "");
    return { level: drawn, window, places, bitmap: await createImageBitmap(imageOf(places, width, palette)) };
  };
  return { question: [drawn, depth, window, density !== null && view.cell], fetch };
}

/**
 * @param {Scene} scene @param {bigint | null} point
 * @returns {Source}
 */
function curveSource(scene, point) {
  if (!hasShot(scene) || scene.curve.error || scene.curve.shot.view.zoom > MAX_ZOOM)
    return { question: null, fetch: () => Promise.reject(new Error("it is not asked")) };
  const { view, camera } = scene.curve.shot;
  const screen = { width: camera.width, height: camera.height };
  /** @type {Source["fetch"]} */
  const fetch = async (signal) => {
    const bitmap = await createImageBitmap(await (await send(screenRequest(scene, point), signal, TOO_TANGLED)).blob());
    return { level: view.level, bitmap, strokes: { view, screen, ink: inkOf(samplesOf(bitmap)) } };
  };
  return { question: [view, screen, point, curveSide(scene)], fetch };
}

/**
 * Where a picture lies in a scene, unless it is of something else or too far off to be of use.
 * @param {Scene} scene @param {Image} image
 */
function boxIn(scene, { fractal, subject, level, bitmap, window, strokes }) {
  const { camera, view, curve, isBody } = scene;
  if (fractal !== scene.fractal.key || Boolean(curve) !== Boolean(strokes) || isBody !== (!window && !strokes))
    return null;
  if (isBody) return fitted(bitmap, camera);
  const other = strokes && subject === subjectOf(scene) && curve?.shot?.adopt(strokes.view);
  const box = window
    ? camera.place(view, window, level)
    : other && curve?.shot?.camera.place(curve.shot.view, other, strokes.screen);
  if (!box) return null;
  const [seen, wanted] = [clip(box, camera), curve ? camera : covered(scene)];
  const [smallest, largest] = curve ? [SMALLEST_CURVE, LARGEST_CURVE] : [SMALLEST, LARGEST];
  const isLargeEnough = box.width >= smallest * wanted.width && box.height >= smallest * wanted.height;
  return isLargeEnough && seen.width > 0 && seen.height > 0 && Math.max(box.width, box.height) <= largest ? box : null;
}

export class Picture {
  #canvas = element("canvas", HTMLCanvasElement);
  /** Whether the canvas shows the present state. */
  #isCurrent = false;
  /** @type {Query<Image>} */
  #query;
  /** @type {Box | null} Where the picture was last painted. */
  #box = null;
  #frame = 0;
  /** @type {{scene: Scene, outlines: () => Outline[]} | null} */
  #shown = null;
  #showNotices;

  /** @param {Page} page */
  constructor(page) {
    this.#query = new Query(page, 30);
    this.#showNotices = notices(page);
  }

  /**
   * Moves the picture that it has into place at once, and replaces it when the right one arrives.
   * @param {Scene} scene @param {{outlines: () => Outline[], isComplete: boolean}} matches
   * @param {bigint | null} point The one to mark on a curve.
   * @returns {Marks}
   */
  show(scene, { outlines, isComplete }, point) {
    const { fractal, awaited, curve } = scene;
    const [subject, source] = [subjectOf(scene), sourceOf(scene, point)];
    const isSameSubject = this.#query.latest?.subject === subject;
    // During a drag or a zoom each frame is a new question, so a request that will still help is left to finish.
    const { value, error: pictureError } = this.#query.ask(
      source.question && [subject, source.question],
      async (signal) => ({ ...(await source.fetch(signal)), subject, fractal: fractal.key }),
      isSameSubject,
    );
    const isValid = !awaited && (!curve || (hasShot(scene) && !curve.error));
    this.#isCurrent = Boolean(value) && isValid && curve?.shot?.isSettled !== false;
    const image = this.#isCurrent ? value : undefined;
    const error = curve?.error || pictureError;
    const seekingError = this.#showNotices(scene, image, outlines);
    setText("view-error", error || seekingError);
    this.#canvas.classList.toggle("stale", Boolean(awaited) || error !== "" || !isSameSubject);
    const word = cellsInView(scene, image).cells.map(({ name }) => name);
    setText("letters", word.length > 0 ? `In view: ${word.join("")}` : "");
    setVisible("letters", !curve);
    this.#shown = { scene, outlines };
    this.#frame ||= requestAnimationFrame(() => this.#paint());
    if (value) this.#paint();
    const letters = () => lettersOf(scene, image);
    return { outlines, letters, point, isValid, isComplete: isComplete && this.#isCurrent };
  }

  /**
   * The stroke of a curve that is nearest to a point, as far as the latest picture shows.
   * @param {Scene} scene @param {Point} point
   * @returns {Point | null}
   */
  strokeNear(scene, point) {
    const image = this.#query.latest;
    const box = image && boxIn(scene, image);
    if (!image?.strokes || !box) return null;
    const [x, y] = [scene.camera.width / 2, scene.camera.height / 2];
    const found = nearestInk(image.strokes.ink, image.bitmap.width, box, { x: point.x + x, y: point.y + y });
    return found && { x: found.x - x, y: found.y - y };
  }

  #paint() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const [context, image] = [this.#canvas.getContext("2d"), this.#query.latest];
    if (!context || !this.#shown || !image) return;
    const { scene, outlines } = this.#shown;
    const { camera, view, theme } = scene;
    // Setting the size also clears the canvas.
    this.#canvas.width = Math.round(camera.width * devicePixelRatio);
    this.#canvas.height = Math.round(camera.height * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);
    context.imageSmoothingQuality = image.window ? "low" : "high";
    if (!image.window) Object.assign(context, { fillStyle: theme.paper }).fillRect(0, 0, camera.width, camera.height);

    const ofWindow = () => image.window && camera.place(view, image.window, image.level);
    const box = (this.#isCurrent && ofWindow()) || boxIn(scene, image);
    // After a leap there is nowhere to move the old picture to, so it stays as it was.
    this.#box = box ?? this.#box ?? ofWindow() ?? fitted(image.bitmap, camera);
    paintImage(context, image.bitmap, this.#box, Boolean(image.places));
    if (!box || !image.window) return;
    paintLetters(context, lettersOf(scene, image));
    paintOutlines(context, outlines());
  }
}
