// Fetches the view's cells or its density, and paints them and the outlined matches on the canvas.

import { element, onClick, setText, setVisible } from "./dom.js";
import { onDetail } from "./detail.js";
import { imageOf } from "./fractal.js";
import { paintOutlines } from "./outlines.js";
import { Query } from "./query.js";
import { requestOf, send } from "./service.js";

/**
 * @import {Outline} from "./outlines.js"
 * @import {Page, Scene} from "./state.js"
 * @import {Box, Window} from "./view.js"
 * @typedef {object} Image
 * @property {string} subject Equal for pictures that differ only in where they are.
 * @property {string} fractal
 * @property {number} level
 * @property {Window} window
 * @property {ImageBitmap} bitmap
 * @property {Uint8Array} [places] Its cells, unless it is a density.
 */

/** How far past the screen's edge to fetch cells, so that a short pan uncovers nothing. */
const MARGIN = 120;
/** Cells narrower than this many device pixels look uneven unless their edges are blended. */
const BLENDED_CELL = 4;
/** The old picture is scaled no smaller than this many pixels, and no larger than this, while the new one comes. */
const [SMALLEST, LARGEST] = [120, 1e6];
/** The most boxes in a density, whose cost grows with them. */
const MOST_BOXES = 800_000;
const TOO_MUCH = "The service will not draw so large a picture. Make the window smaller.";
const TOO_DENSE = "The exact density of this rule is too much work at this depth. Choose less depth, or switch it off.";

/**
 * The request for a view's density.
 * @param {Scene} scene @param {string} symbol
 */
export function densityRequest({ fractal, camera, view, depth, colours }, symbol) {
  const window = camera.window(view, depth);
  const box = camera.place(view, window, depth);
  const grain = Math.max(Math.sqrt((box.width * box.height) / MOST_BOXES), 1);
  /** @type {(pixels: number, cells: bigint) => number} */
  const boxes = (pixels, cells) => Math.max(Math.min(Math.round(pixels / grain), Number(cells)), 1);
  const size = {
    height: boxes(box.height, window.r2 - window.r1 + 1n),
    width: boxes(box.width, window.c2 - window.c1 + 1n),
  };
  return requestOf(fractal, "density", {
    depth,
    ...window,
    ...size,
    of: symbol,
    format: "png",
    colors: colourMap(colours),
  });
}

/** @param {Map<string, string>} colours */
export const colourMap = (colours) => [...colours].map(([name, colour]) => `${name}:${colour.slice(1)}`).join();

/** @param {Scene} scene */
const subjectOf = ({ fractal, colours, density, depth, state }) =>
  JSON.stringify([fractal.key, [...colours], density, state.depth ?? (density && depth)]);

/**
 * @param {Scene} scene @param {Window} window @param {AbortSignal} signal
 * @returns {Promise<Image>}
 */
async function fetchImage(scene, window, signal) {
  const { fractal, drawn, depth, density, colours } = scene;
  const about = { subject: subjectOf(scene), fractal: fractal.key, window };
  if (density !== null) {
    const png = await (await send(densityRequest(scene, density), signal, TOO_DENSE)).blob();
    return { ...about, level: depth, bitmap: await createImageBitmap(png) };
  }
  const answer = await send(requestOf(fractal, "region", { depth: drawn, ...window, format: "npy" }), signal, TOO_MUCH);
  const [height, width] = [Number(window.r2 - window.r1) + 1, Number(window.c2 - window.c1) + 1];
  const places = new Uint8Array(await answer.arrayBuffer()).subarray(-height * width);
  const image = imageOf(
    places,
    width,
    fractal.alphabet.map((name) => colours.get(name) ?? ""),
  );
  return { ...about, level: drawn, places, bitmap: await createImageBitmap(image) };
}

export class Picture {
  canvas = element("canvas", HTMLCanvasElement);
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
    this.#query = new Query(page.refresh, 30);
    onClick("to-detail", () => page.update({ view: onDetail(page.scene(), page.scene().view) }));
  }

  /**
   * Moves the picture that it has into place at once, and replaces it when the right one arrives.
   * @param {Scene} scene @param {() => Outline[]} outlines
   */
  show(scene, outlines) {
    const { camera, view, drawn, depth, density } = scene;
    const window = density === null ? camera.window(view, drawn, MARGIN) : camera.window(view, depth);
    const subject = subjectOf(scene);
    const isSameSubject = this.#query.latest?.subject === subject;
    // During a drag each frame is a new question, so a request that will still help is left to finish.
    const helps = density === null && isSameSubject;
    const question = [subject, drawn, window, density !== null && view.cell];
    const { value, error } = this.#query.ask(question, (signal) => fetchImage(scene, window, signal), helps);

    this.isCurrent = Boolean(value) && scene.settled;
    setText("view-error", error);
    this.canvas.classList.toggle("stale", !scene.settled || error !== "" || !isSameSubject);
    setVisible("blank", this.isCurrent && isBlank(scene, value));
    this.#shown = { scene, outlines };
    this.#frame ||= requestAnimationFrame(() => this.paint());
    if (value) this.paint();
  }

  paint() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const [context, image] = [this.canvas.getContext("2d"), this.#query.latest];
    if (!context || !this.#shown || !image) return;
    const { fractal, camera, view } = this.#shown.scene;
    // Setting the size also clears the canvas.
    this.canvas.width = Math.round(camera.width * devicePixelRatio);
    this.canvas.height = Math.round(camera.height * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);

    const box = camera.place(view, image.window, image.level);
    const [seen, size] = [camera.clip(box), Math.max(box.width, box.height)];
    // After a leap there is nowhere to move the old picture to, so it stays as it was.
    const canMove =
      image.fractal === fractal.key && seen.width > 0 && seen.height > 0 && size >= SMALLEST && size <= LARGEST;
    if (this.isCurrent || canMove || !this.#box) this.#box = box;
    const { x, y, width, height } = this.#box;
    const { bitmap, places } = image;
    const pixels = (devicePixelRatio * width) / bitmap.width;
    const isBlended = Math.max(pixels, (devicePixelRatio * height) / bitmap.height) < BLENDED_CELL;
    context.imageSmoothingEnabled = isBlended;
    context.drawImage(isBlended && places ? enlarged(bitmap, Math.ceil(pixels)) : bitmap, x, y, width, height);
    paintOutlines(context, this.#shown.outlines());
  }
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

/**
 * Whether the cells on the screen are all alike, in a view that is not the whole grid.
 * @param {Scene} scene @param {Image | undefined} image
 */
function isBlank({ camera, view, drawn, state }, image) {
  if (!image?.places || !state.view || drawn === 0) return false;
  const { places, window, bitmap } = image;
  const seen = camera.window(view, drawn);
  const [top, bottom, left, right] = [
    seen.r1 - window.r1,
    seen.r2 - window.r1,
    seen.c1 - window.c1,
    seen.c2 - window.c1,
  ].map(Number);
  const first = places[(top ?? 0) * bitmap.width + (left ?? 0)];
  for (let row = top ?? 0; row <= (bottom ?? 0); row++) {
    if (
      places
        .subarray(row * bitmap.width + (left ?? 0), row * bitmap.width + (right ?? 0) + 1)
        .some((place) => place !== first)
    )
      return false;
  }
  return true;
}
