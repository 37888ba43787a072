// Holds the scene, and connects the controls that change it to the parts that show it.

import { Chooser } from "./chooser.js";
import { element, onClick, setText } from "./dom.js";
import { ZOOM_STEP, listenForGestures } from "./gestures.js";
import { readLink, writeLink } from "./link.js";
import { Picture } from "./picture.js";
import { Search } from "./search.js";
import { Refusal, describeFractal, describeService, get, urlOf } from "./service.js";
import { offerSharing, showView } from "./share.js";
import { Task } from "./task.js";
import { Camera } from "./view.js";

/**
 * @import {Link} from "./link.js"
 * @import {Choice, Fractal} from "./service.js"
 * @import {View} from "./view.js"
 * @typedef {"whole" | "guided" | "free"} Aim
 *   A whole view is fitted again when the screen changes. Until the user points somewhere, zooming
 *   is guided towards detail, because the middle of most fractals is a hole.
 * @typedef {{fractal: Fractal, camera: Camera, view: View, aim: Aim}} Scene
 */

const canvas = element("canvas", HTMLCanvasElement);
const depthInput = element("depth", HTMLInputElement);

new Task("view").start(async () => explore(await describeService()));

/** @param {Awaited<ReturnType<typeof describeService>>} service */
function explore({ presets, maxDepth, maxMatches }) {
  /** @type {Scene | null} */
  let scene = null;
  /** @type {Link | null} A link whose fractal the service has not accepted yet. */
  let pending = null;
  /** A faulty link stays in the address bar, to be mended, until the user does something else. */
  let linkIsFaulty = false;
  const tasks = { choose: new Task("fractal"), depth: new Task("depth"), link: new Task("view", 350) };
  const picture = new Picture(canvas);
  const chooser = new Chooser(presets, choose);
  const search = new Search(picture, maxMatches, {
    edited() {
      reportLink("");
      if (scene) search.show(scene);
      saveLink();
    },
    jump(match) {
      move("free", ({ camera, view }) => camera.centre(view, match));
      canvas.scrollIntoView({ block: "nearest" });
    },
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
    if (scene && !linkIsFaulty) tasks.link.start(async () => history.replaceState(null, "", fragment()));
  }

  /** @param {string} fault */
  function reportLink(fault) {
    linkIsFaulty = fault !== "";
    setText("link-error", fault);
  }

  /** @param {Fractal} fractal */
  function cameraFor(fractal) {
    return new Camera(fractal, canvas.getBoundingClientRect(), maxDepth);
  }

  /** @param {Scene} next */
  function show(next) {
    if (scene?.fractal !== next.fractal || scene.view.depth !== next.view.depth) showDepth(next.view);
    scene = next;
    picture.show(scene);
    search.show(scene);
    showView(scene);
    saveLink();
  }

  /** @param {View} view */
  function showDepth(view) {
    depthInput.value = String(view.depth);
    tasks.depth.cancel();
  }

  /**
   * A move by the user. It also puts back any control whose value was refused.
   * @param {Aim} aim @param {(scene: Scene) => View} change
   */
  function move(aim, change) {
    if (!scene) return;
    reportLink("");
    if (tasks.depth.failed) showDepth(scene.view);
    if (tasks.choose.failed) {
      pending = null;
      chooser.show(scene.fractal.choice);
      tasks.choose.cancel();
    }
    show({ ...scene, view: change(scene), aim: aim === "guided" && scene.aim === "free" ? "free" : aim });
  }

  /** @param {Choice} choice */
  function choose(choice) {
    reportLink("");
    if (scene && choice.fractal !== scene.fractal.choice.fractal) {
      // Back then returns to the view that this replaces.
      history.replaceState(null, "", fragment());
      history.pushState(null, "", fragment());
    }
    open(choice);
  }

  /** @param {Choice} choice */
  function open(choice) {
    tasks.choose.start(async (signal) => {
      const fractal = await describeFractal(choice, presets, signal);
      signal.throwIfAborted();
      search.setAlphabet(fractal.alphabet, pending?.pattern);
      const camera = cameraFor(fractal);
      const linked = pending?.choice.fractal === choice.fractal && camera.follow(pending.view);
      const sameGrid = !pending && scene?.fractal.choice.fractal === choice.fractal && scene.fractal.block.columns === fractal.block.columns;
      pending = null;
      if (linked && linked.depth > maxDepth) {
        reportLink(`This link is at depth ${linked.depth}, but the service stops at ${maxDepth}.`);
        show({ fractal, camera, view: camera.atDepth(linked, maxDepth, false), aim: "free" });
      } else if (linked) {
        show({ fractal, camera, view: linked, aim: camera.showsAll(linked) ? "guided" : "free" });
      } else {
        show(sameGrid && scene ? { ...scene, fractal, camera } : { fractal, camera, view: camera.whole(), aim: "whole" });
      }
    });
  }

  function followLink() {
    // A save that is still waiting would overwrite the new link.
    tasks.link.cancel();
    const { link, fault } = readLink(location.hash);
    pending = link;
    reportLink(fault);
    chooser.show(link.choice);
    open(link.choice);
  }

  depthInput.max = String(maxDepth);
  depthInput.addEventListener("change", () =>
    tasks.depth.start(async (signal) => {
      // The service judges the number, by way of one cell at that depth.
      const depth = depthInput.value;
      await get(urlOf(current().fractal.choice, "region", { depth, r2: 0, c2: 0 }), signal);
      signal.throwIfAborted();
      move("guided", ({ camera, view, aim }) => camera.atDepth(view, Number(depth), aim !== "free"));
    }),
  );

  /** @type {import("./gestures.js").Moves} */
  const moves = {
    pan: (right, down) => move("free", ({ camera, view }) => camera.pan(view, right, down)),
    zoom: (factor, point) =>
      move(point ? "free" : "guided", ({ camera, view, aim }) =>
        camera.zoom(view, factor, point ?? (aim === "free" ? { x: 0, y: 0 } : camera.detail(view))),
      ),
    level: () => scene?.fractal.block.columns ?? 1,
    whole: () => move("whole", ({ camera }) => camera.whole()),
  };
  listenForGestures(canvas, moves);
  onClick("zoom-in", () => moves.zoom(ZOOM_STEP, null));
  onClick("zoom-out", () => moves.zoom(1 / ZOOM_STEP, null));
  onClick("fit", moves.whole);
  offerSharing(current, fragment);

  function redraw() {
    if (!scene) return;
    const camera = cameraFor(scene.fractal);
    show({ ...scene, camera, view: scene.aim === "whole" ? camera.whole() : scene.view });
  }
  new ResizeObserver(redraw).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
  addEventListener("hashchange", followLink);
  followLink();
}
