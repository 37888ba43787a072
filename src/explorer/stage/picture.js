// Fetches the view's cells or its density, and paints them and the outlined matches on the canvas.

import { onDetail } from "../model/detail.js";
import { spell } from "../model/rule.js";
import { requestOf, send } from "../service/client.js";
import { Query } from "../service/query.js";
import { element, onClick, setText, setVisible } from "../widgets/dom.js";
import { isBlank, isEven } from "./flatness.js";
import { covered, imageOf, paintImage, pictureRequest } from "./images.js";
import { paintOutlines } from "./outlines.js";

/**
 * @import {Page} from "../main.js"
 * @import {Box, Window} from "../model/camera.js"
 * @import {Scene} from "../model/state.js"
 * @import {Outline} from "./outlines.js"
 * @typedef {object} Image
 * @property {string} subject Equal for pictures that differ only in where they are.
 * @property {string} fractal
 * @property {number} level
 * @property {Window} window
 * @property {ImageBitmap} bitmap
 * @property {Uint8Array} [places] Its cells, unless it is a density.
 * @property {boolean} [isEven] Whether it is a density that hardly varies.
 */

/** How far past the screen's edge to fetch cells, so that a short pan uncovers nothing. */
const MARGIN = 120;
/** While the new picture comes, the old one shrinks to no less than this share of it, and grows to this many pixels. */
const [SMALLEST, LARGEST] = [0.7, 1e6];
const TOO_MUCH = "The service will not draw so large a picture. Make the window smaller.";
const TOO_DENSE = "The exact density of this rule is too much work at this depth. Choose less depth, or switch it off.";

/** @param {Scene} scene */
const subjectOf = ({ fractal, colours, state }) =>
  JSON.stringify([fractal.key, [...colours], state.density, state.depth]);

/**
 * @param {Scene} scene @param {Window} window @param {AbortSignal} signal
 * @returns {Promise<Image>}
 */
async function fetchImage(scene, window, signal) {
  const { fractal, drawn, depth, density, colours } = scene;
  const about = { subject: subjectOf(scene), fractal: fractal.key, window };
  if (density !== null) {
    const png = await (await send(pictureRequest(scene, "png").request, signal, TOO_DENSE)).blob();
    const bitmap = await createImageBitmap(png);
    return { ...about, level: depth, bitmap, isEven: isEven(bitmap, colours, density, fractal.alphabet) };
  }
  const answer = await send(requestOf(fractal, "region", { depth: drawn, ...window, format: "npy" }), signal, TOO_MUCH);
  const [height, width] = [Number(window.r2 - window.r1) + 1, Number(window.c2 - window.c1) + 1];
  const places = new Uint8Array(await answer.arrayBuffer()).subarray(-height * width);
  const palette = fractal.alphabet.map((name) => colours.get(name) ?? "");
  return { ...about, level: drawn, places, bitmap: await createImageBitmap(imageOf(places, width, palette)) };
}

export class Picture {
  #canvas = element("canvas", HTMLCanvasElement);
  /** Whether the canvas shows the present state. */
  isCurrent = false;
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
  }

  /**
   * Moves the picture that it has into place at once, and replaces it when the right one arrives.
   * @param {Scene} scene @param {() => Outline[]} outlines
   */
  show(scene, outlines) {
    const { camera, view, drawn, depth, density, awaited } = scene;
    const window = density === null ? camera.window(view, drawn, MARGIN) : camera.window(view, depth);
    const subject = subjectOf(scene);
    const isSameSubject = this.#query.latest?.subject === subject;
    const question = [subject, drawn, window, density !== null && view.cell];
    // During a drag or a zoom each frame is a new question, so a request that will still help is left to finish.
    const { value, error } = this.#query.ask(question, (signal) => fetchImage(scene, window, signal), isSameSubject);

    this.isCurrent = Boolean(value) && !awaited;
    setText("view-error", error);
    this.#canvas.classList.toggle("stale", Boolean(awaited) || error !== "" || !isSameSubject);
    setVisible("blank", this.isCurrent && isBlank(scene, value));
    setVisible("even", this.isCurrent && value?.isEven === true);
    setText("even-symbol", spell(density ?? ""));
    this.#shown = { scene, outlines };
    this.#frame ||= requestAnimationFrame(() => this.#paint());
    if (value) this.#paint();
  }

  #paint() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const [context, image] = [this.#canvas.getContext("2d"), this.#query.latest];
    if (!context || !this.#shown || !image) return;
    const { scene, outlines } = this.#shown;
    const { fractal, camera, view } = scene;
    // Setting the size also clears the canvas.
    this.#canvas.width = Math.round(camera.width * devicePixelRatio);
    this.#canvas.height = Math.round(camera.height * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);

    const box = camera.place(view, image.window, image.level);
    const [seen, wanted] = [camera.clip(box), covered(scene)];
    const isLargeEnough = box.width >= SMALLEST * wanted.width && box.height >= SMALLEST * wanted.height;
    const isInSight = seen.width > 0 && seen.height > 0 && Math.max(box.width, box.height) <= LARGEST;
    // After a leap there is nowhere to move the old picture to, so it stays as it was.
    const isInPlace = this.isCurrent || (image.fractal === fractal.key && isLargeEnough && isInSight);
    if (isInPlace || !this.#box) this.#box = box;
    paintImage(context, image.bitmap, this.#box, Boolean(image.places));
    if (isInPlace) paintOutlines(context, outlines());
  }
}
