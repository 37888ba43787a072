// Fetches the view as a PNG, and paints it and the outlined matches on the canvas.

import { element } from "./dom.js";
import { get, isBlank, urlOf } from "./service.js";
import { Task } from "./task.js";

/**
 * @import {Scene} from "./main.js"
 * @import {Box, Window} from "./view.js"
 */

/** How far past the screen's edge to fetch, so that a short pan uncovers nothing. */
const MARGIN = 120;
/** Cells narrower than this many device pixels look uneven unless their edges are blended. */
const BLENDED_CELL = 4;

export class Picture {
  #task = new Task("view", 40);
  #blankTask = new Task("view", 250);
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Scene | null} The scene last asked of the service. */
  #asked = null;
  /** @type {{scene: Scene, window: Window, bitmap: ImageBitmap, blended: boolean, box?: Box} | null} */
  #image = null;
  /** @type {{scene: Scene, matches: Window[]} | null} */
  #outlines = null;
  #frame = 0;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
  }

  /**
   * Moves the picture that it has into place at once, and replaces it when the right one arrives.
   * @param {Scene} scene
   */
  show(scene) {
    this.#scene = scene;
    this.#frame ||= requestAnimationFrame(() => this.#paint());
    // During a drag each frame is a new scene, so a request that will still help is left to finish.
    const [asked, { fractal, camera, view }] = [this.#asked, scene];
    const near = asked?.fractal === fractal && Math.abs(asked.view.depth - view.depth) <= 1;
    const helps = near && camera.sees(camera.place(view, asked.camera.window(asked.view), asked.view.depth));
    this.#task[helps ? "follow" : "start"]((signal) => this.#fetch(scene, signal));
    this.#blankTask.start(async (signal) => {
      const blank = view.depth > 0 && (await isBlank(fractal, view.depth, camera.window(view), signal).catch(() => false));
      if (!signal.aborted) element("blank", HTMLElement).hidden = !blank;
    });
  }

  /** @param {Scene} scene @param {AbortSignal} signal */
  async #fetch(scene, signal) {
    this.#asked = scene;
    const { fractal, camera, view } = scene;
    const window = camera.window(view, MARGIN);
    const pixels = view.cell * devicePixelRatio;
    const blended = pixels < BLENDED_CELL && fractal.block.rows > 1;
    const colors = ["--paper", "--ink"].map((name, place) => `${fractal.alphabet[place]}:${this.#colour(name)}`).join();
    const fields = { depth: view.depth, ...window, format: "png", scale: blended ? Math.ceil(pixels) : 1, colors };
    const bitmap = await createImageBitmap(await (await get(urlOf(fractal.choice, "region", fields), signal)).blob());
    if (signal.aborted) return bitmap.close();
    this.#image?.bitmap.close();
    this.#image = { scene, window, bitmap, blended };
    this.#paint();
  }

  /** @param {Scene} scene @param {Window[]} matches */
  outline(scene, matches) {
    this.#outlines = { scene, matches };
    this.#paint();
  }

  /** @param {string} name */
  #colour(name) {
    return getComputedStyle(this.canvas).getPropertyValue(name).trim();
  }

  #paint() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const context = this.canvas.getContext("2d");
    if (!context || !this.#scene || !this.#image) return;
    const { fractal, camera, view } = this.#scene;
    // Setting the size also clears the canvas.
    this.canvas.width = Math.round(camera.width * devicePixelRatio);
    this.canvas.height = Math.round(camera.height * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);

    const image = this.#image;
    if (image.scene.fractal === fractal) {
      const box = camera.place(view, image.window, image.scene.view.depth);
      // After a leap there is nowhere to move the old picture to, so it stays as it was.
      if (camera.sees(box) && box.width > 1 && box.width < 1e6) image.box = box;
    }
    context.imageSmoothingEnabled = image.blended;
    if (image.box) context.drawImage(image.bitmap, image.box.x, image.box.y, image.box.width, image.box.height);

    if (this.#outlines?.scene.fractal !== fractal || this.#outlines.scene.view.depth !== view.depth) return;
    context.strokeStyle = this.#colour("--accent");
    for (const match of this.#outlines.matches) {
      const { x, y, width, height } = camera.place(view, match, view.depth);
      context.lineWidth = Math.min(width, height) < 12 ? 1 : 2;
      context.strokeRect(x, y, width, height);
    }
  }
}
