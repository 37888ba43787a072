// Fetches the view's cells, its density or its curve, and paints that on the canvas with whatever marks it.

import { onDetail } from "../model/detail.js";
import { hasStandIns } from "../model/fractal.js";
import { spell } from "../model/rule.js";
import { windowOf } from "../model/scene.js";
import { requestOf, send } from "../service/client.js";
import { Query } from "../service/query.js";
import { element, onClick, setText, setVisible } from "../widgets/dom.js";
import { isEven, onlySymbol } from "./flatness.js";
import { covered, curveRequest, curveSide, imageOf, paintImage, paintsOf, pictureRequest } from "./images.js";
import { cellsInView, lettersOf, paintLetters } from "./letters.js";
import { paintOutlines } from "./outlines.js";

/**
 * @import {Page} from "../main.js"
 * @import {Box, Camera, Window} from "../model/camera.js"
 * @import {Scene} from "../model/scene.js"
 * @import {Walked} from "../panels/turtle.js"
 * @import {Letter} from "./letters.js"
 * @import {Outline} from "./outlines.js"
 * @typedef {object} Image
 * @property {string} subject Equal for pictures that differ only in where they are.
 * @property {string} fractal
 * @property {number} level
 * @property {Window | null} window A curve has none.
 * @property {ImageBitmap} bitmap
 * @property {Uint8Array} [places] Its cells, unless it is a density or a curve.
 * @property {boolean} [isEven] Whether it is a density that hardly varies.
 *
 * @typedef {object} Marks What is drawn over a picture.
 * @property {() => Outline[]} outlines
 * @property {() => Letter[]} letters
 * @property {bigint | null} point The one that is marked on a curve.
 * @property {boolean} isValid Whether every field that the picture depends on is known to be right.
 * @property {boolean} isComplete Whether the canvas shows the scene and all of these.
 */

/** How far past the screen's edge to fetch cells, so that a short pan uncovers nothing. */
const MARGIN = 120;
/** While the new picture comes, the old one shrinks to no less than this share of it, and grows to this many pixels. */
const [SMALLEST, LARGEST] = [0.7, 1e6];
const TOO_MUCH = "The service will not draw so large a picture. Make the window smaller.";
const TOO_DENSE = "The exact density of this rule is too much work at this depth. Choose less depth.";
const TOO_TANGLED = "This curve is too much work to draw at this depth. Choose less depth.";

/** @param {Scene} scene */
const subjectOf = ({ fractal, colours, state, chosenDepth, curve }) =>
  JSON.stringify([fractal.key, [...colours], state.density, chosenDepth, curve, state.layer, state.isXRay]);

/**
 * @param {Scene} scene @param {Window} window @param {bigint | null} point @param {AbortSignal} signal
 * @returns {Promise<Image>}
 */
async function fetchImage(scene, window, point, signal) {
  const { fractal, drawn, depth, density, colours } = scene;
  const about = { subject: subjectOf(scene), fractal: fractal.key, window, level: depth };
  if (scene.curve) {
    const png = await (await send(curveRequest(scene, "png", point), signal, TOO_TANGLED)).blob();
    return { ...about, window: null, bitmap: await createImageBitmap(png) };
  }
  if (density !== null) {
    const png = await (await send(pictureRequest(scene, "png").request, signal, TOO_DENSE)).blob();
    const bitmap = await createImageBitmap(png);
    return { ...about, bitmap, isEven: isEven(bitmap, colours, density, fractal.alphabet) };
  }
  const answer = await send(requestOf(fractal, "region", { depth: drawn, ...window, format: "npy" }), signal, TOO_MUCH);
  const [height, width] = [Number(window.r2 - window.r1) + 1, Number(window.c2 - window.c1) + 1];
  const places = new Uint8Array(await answer.arrayBuffer()).subarray(-height * width);
  const paints = paintsOf(scene);
  const palette = fractal.alphabet.map((name) => paints.get(name) ?? "");
  return { ...about, level: drawn, places, bitmap: await createImageBitmap(imageOf(places, width, palette)) };
}

/**
 * The largest box of a picture's proportions in the middle of the screen.
 * @param {ImageBitmap} bitmap @param {Camera} screen
 */
function fitted(bitmap, screen) {
  const scale = Math.min(screen.width / bitmap.width, screen.height / bitmap.height);
  const [width, height] = [scale * bitmap.width, scale * bitmap.height];
  return { x: (screen.width - width) / 2, y: (screen.height - height) / 2, width, height };
}

/**
 * Says why a picture shows nothing, if it does. Outlines are something to see, and a notice might cover them.
 * @param {Scene} scene @param {Image | undefined} image @param {() => Outline[]} outlines
 */
function showNotices(scene, image, outlines) {
  const [symbol, { density, fractal, isWhole, layer }] = [onlySymbol(scene, image), scene];
  const isBlank = symbol !== undefined && outlines().length === 0;
  setVisible("blank", isBlank);
  if (isBlank) {
    const whole = `Every cell of this ${layer === null ? "grid" : "layer"} is ${spell(symbol)}.`;
    const instead = layer === null ? "Try another start." : "Try another layer.";
    setText("blank-text", isWhole ? `${whole} ${instead}` : "Everything in view is alike.");
    setVisible("to-detail", !isWhole && onDetail(scene, scene.view) !== null);
  }
  setVisible("even", image?.isEven === true && outlines().length === 0);
  setText("even-symbol", spell(density ?? ""));
  setVisible("to-ancestors", hasStandIns(fractal));
  setVisible("to-auto", !hasStandIns(fractal) && scene.chosenDepth !== null);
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

  /** @param {Page} page */
  constructor(page) {
    this.#query = new Query(page, 30);
    onClick("to-detail", () => page.update({ view: onDetail(page.scene(), page.scene().view) }));
    onClick("to-ancestors", () => page.update({ density: null }));
    onClick("to-auto", () => page.update({ depth: "" }));
  }

  /**
   * Moves the picture that it has into place at once, and replaces it when the right one arrives.
   * @param {Scene} scene @param {{outlines: () => Outline[], isComplete: boolean}} matches
   * @param {Walked} turtle
   * @returns {Marks}
   */
  show(scene, { outlines, isComplete }, { point, isReady, error: turtleError }) {
    const { view, drawn, depth, density, awaited, curve } = scene;
    const window = density === null ? windowOf(scene, drawn, MARGIN) : windowOf(scene, depth);
    const subject = subjectOf(scene);
    const isSameSubject = this.#query.latest?.subject === subject;
    const question = curve
      ? isReady && [subject, depth, point, curveSide(scene)]
      : [subject, drawn, window, density !== null && view.cell];
    // During a drag or a zoom each frame is a new question, so a request that will still help is left to finish.
    const work = (/** @type {AbortSignal} */ signal) => fetchImage(scene, window, point, signal);
    const { value, error: pictureError } = this.#query.ask(question, work, isSameSubject);
    const error = turtleError || pictureError;

    this.#isCurrent = Boolean(value) && !awaited;
    const image = this.#isCurrent ? value : undefined;
    setText("view-error", error);
    this.#canvas.classList.toggle("stale", Boolean(awaited) || error !== "" || !isSameSubject);
    showNotices(scene, image, outlines);
    const word = cellsInView(scene, image).cells.map(({ name }) => name);
    setText("letters", word.length > 0 ? `In view: ${word.join("")}` : "");
    setVisible("letters", !curve);
    this.#shown = { scene, outlines };
    this.#frame ||= requestAnimationFrame(() => this.#paint());
    if (value) this.#paint();
    const letters = () => lettersOf(scene, image);
    return { outlines, letters, point, isValid: !awaited && isReady, isComplete: isComplete && this.#isCurrent };
  }

  #paint() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const [context, image] = [this.#canvas.getContext("2d"), this.#query.latest];
    if (!context || !this.#shown || !image) return;
    const { scene, outlines } = this.#shown;
    const { fractal, camera, view, curve } = scene;
    // Setting the size also clears the canvas.
    this.#canvas.width = Math.round(camera.width * devicePixelRatio);
    this.#canvas.height = Math.round(camera.height * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);
    context.imageSmoothingQuality = image.window ? "low" : "high";
    if (!image.window) return paintImage(context, image.bitmap, fitted(image.bitmap, camera), false);

    const box = camera.place(view, image.window, image.level);
    const [seen, wanted] = [camera.clip(box), covered(scene)];
    const isLargeEnough = box.width >= SMALLEST * wanted.width && box.height >= SMALLEST * wanted.height;
    const isInSight = seen.width > 0 && seen.height > 0 && Math.max(box.width, box.height) <= LARGEST;
    // After a leap there is nowhere to move the old picture to, so it stays as it was.
    const isInPlace = this.#isCurrent || (image.fractal === fractal.key && !curve && isLargeEnough && isInSight);
    if (isInPlace || !this.#box) this.#box = box;
    paintImage(context, image.bitmap, this.#box, Boolean(image.places));
    if (!isInPlace) return;
    paintLetters(context, lettersOf(scene, image));
    paintOutlines(context, outlines());
  }
}
