// Holds the scene, and connects the controls that change it to the parts that show it.

import { Chooser } from "./chooser.js";
import { element, onClick, setText } from "./dom.js";
import { ZOOM_STEP, listenForGestures } from "./gestures.js";
import { readLink, writeLink } from "./link.js";
import { Picture } from "./picture.js";
import { Search } from "./search.js";
import { Refusal, describeFractal, describeService, get, urlOf } from "./service.js";
import { offerSharing, showBounds } from "./share.js";
import { Task } from "./task.js";
import { Camera } from "./view.js";

/**
 * @import {Link} from "./link.js"
 * @import {Choice, Fractal} from "./service.js"
 * @import {View} from "./view.js"
 * @typedef {{fractal: Fractal, camera: Camera, view: View}} Scene
 */

const canvas = element("canvas", HTMLCanvasElement);
const depthInput = element("depth", HTMLInputElement);

new Task("view").start(async () => explore(await describeService()));

/** @param {Awaited<ReturnType<typeof describeService>>} service */
function explore({ presets, maxDepth, maxMatches }) {
  /** @type {Scene | null} */
  let scene = null;
  const tasks = { choose: new Task("fractal"), depth: new Task("depth"), link: new Task("view", 350) };
  const picture = new Picture(canvas);
  const chooser = new Chooser(presets, (choice) => open(choice));
  const search = new Search(picture, maxMatches, {
    edited() {
      if (!scene) return;
      search.show(scene);
      saveLink();
    },
    jump: (match) => move((camera, view) => camera.centre(view, match)),
  });

  function current() {
    if (!scene) throw new Refusal("There is no picture yet.");
    return scene;
  }

  function fragment() {
    return writeLink({ choice: current().fractal.choice, view: current().view, pattern: search.pattern });
  }

  // Browsers refuse a page that rewrites its URL more than a few times a second.
  function saveLink() {
    tasks.link.start(async () => history.replaceState(null, "", fragment()));
  }

  /** @param {Fractal} fractal @param {(camera: Camera) => View} aim */
  function show(fractal, aim) {
    const camera = new Camera(fractal.block, canvas.getBoundingClientRect(), maxDepth);
    const previous = scene;
    scene = { fractal, camera, view: aim(camera) };
    if (previous?.fractal !== fractal || previous.view.depth !== scene.view.depth) {
      depthInput.value = String(scene.view.depth);
      tasks.depth.start(async () => {});
    }
    picture.show(scene);
    search.show(scene);
    showBounds(scene);
    saveLink();
  }

  /** @param {(camera: Camera, view: View) => View} change */
  function move(change) {
    const before = scene;
    if (before) show(before.fractal, (camera) => change(camera, before.view));
  }

  /** @param {Choice} choice @param {Link} [link] */
  function open(choice, link) {
    if (!link) setText("link-error", "");
    tasks.choose.start(async (signal) => {
      const fractal = await describeFractal(choice, presets, signal);
      signal.throwIfAborted();
      search.setAlphabet(fractal.alphabet, link?.pattern);
      show(fractal, (camera) => (link?.view ? camera.pan(link.view, 0, 0) : camera.whole()));
    });
  }

  function followLink() {
    // A save that is still waiting would overwrite the new link.
    tasks.link.start(async () => {});
    let link = readLink("");
    try {
      link = readLink(location.hash);
      setText("link-error", "");
    } catch (error) {
      setText("link-error", /** @type {Error} */ (error).message);
    }
    chooser.show(link.choice);
    open(link.choice, link);
  }

  depthInput.max = String(maxDepth);
  depthInput.addEventListener("change", () =>
    tasks.depth.start(async (signal) => {
      // The service judges the number, by way of one cell at that depth.
      const depth = depthInput.value;
      await get(urlOf(current().fractal.choice, "region", { depth, r2: 0, c2: 0 }), signal);
      signal.throwIfAborted();
      move((camera, view) => camera.atDepth(view, Number(depth)));
    }),
  );

  /** @type {import("./gestures.js").Moves} */
  const moves = {
    pan: (right, down) => move((camera, view) => camera.pan(view, right, down)),
    zoom: (factor, x, y) => move((camera, view) => camera.zoom(view, factor, x, y)),
    level: () => scene?.fractal.block.columns ?? 1,
    whole: () => move((camera) => camera.whole()),
  };
  listenForGestures(canvas, moves);
  onClick("zoom-in", () => moves.zoom(ZOOM_STEP, 0, 0));
  onClick("zoom-out", () => moves.zoom(1 / ZOOM_STEP, 0, 0));
  onClick("fit", moves.whole);
  offerSharing(current, fragment);

  const redraw = () => move((_, view) => view);
  new ResizeObserver(redraw).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
  addEventListener("hashchange", followLink);
  followLink();
}
