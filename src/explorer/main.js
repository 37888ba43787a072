// Holds the state. Controls change it through `update`, and every part of the page is then shown again from it.
//
// model/    the state, and what follows from it; it touches neither the document nor the network
// service/  requests, their failures, and answers that are filed under their questions
// links/    the state in the address bar and the browser's history
// stage/    the picture, and the gestures on it
// panels/   the controls beside it
// widgets/  what the panels are built from

import { Address } from "./links/address.js";
import { restoreAfterReload, saveForReload } from "./links/reload.js";
import { readLink, writeLink } from "./links/link.js";
import { steeredZoom } from "./model/detail.js";
import { changed, sceneOf } from "./model/state.js";
import { awaitedLines } from "./panels/awaited.js";
import { chooser } from "./panels/chooser.js";
import { editor } from "./panels/editor.js";
import { gallery } from "./panels/gallery.js";
import { growth } from "./panels/growth.js";
import { search } from "./panels/search.js";
import { sharing } from "./panels/share.js";
import { sketch } from "./panels/sketch.js";
import { undoer } from "./panels/undo.js";
import { Watch, describeService } from "./service/description.js";
import { Query } from "./service/query.js";
import { patternReader } from "./service/reading.js";
import { ZOOM_STEP, listenForGestures } from "./stage/gestures.js";
import { Picture } from "./stage/picture.js";
import { element, onClick, setText, theme } from "./widgets/dom.js";
import { steadily } from "./widgets/steady.js";

/**
 * @import {Scene, State} from "./model/state.js"
 * @import {Service} from "./service/description.js"
 *
 * @typedef {object} Page How the controls reach the state.
 * @property {() => Scene} scene
 * @property {(change: Partial<State>, isRetraction?: boolean) => void} update
 *   Another kind of fractal gets a new entry in the browser's history, unless it only takes back the last keystroke.
 * @property {() => void} refresh Shows everything again, when an answer has come or a panel has opened.
 * @property {Watch} watch
 */

/** @type {Query<Service>} */
const description = new Query({ refresh: begin });
begin();

function begin() {
  const { value, error } = description.ask("service", describeService);
  setText("view-error", error);
  if (value) explore(value);
}

/** @param {Service} service */
function explore(service) {
  const canvas = element("canvas", HTMLCanvasElement);
  /** @type {Page} */
  const page = {
    scene: () => scene,
    refresh: () => show(scene.state),
    update(change, isRetraction) {
      const { kind } = scene.state.source;
      show(changed(scene.state, change));
      const saved = scene;
      // A move of the view comes on every frame, and is no loss.
      const isMove = Object.keys(change).join() === "view";
      if (saved.state.source.kind === kind || isRetraction) address.replace(() => writeLink(saved), !isMove);
      else address.push(() => writeLink(saved));
    },
    watch: new Watch(service, () => page.refresh()),
  };
  const readPattern = patternReader(page);
  const surroundings = () => ({
    service: page.watch.service,
    screen: canvas.getBoundingClientRect(),
    theme: theme(),
    readPattern,
  });
  let scene = sceneOf(restoreAfterReload(surroundings()), surroundings());

  const address = new Address(follow);
  const [picture, showSearch, showSharing] = [new Picture(page), search(page), sharing()];
  const parts = [chooser, editor, sketch, growth, gallery, undoer, awaitedLines].map((part) => part(page));

  /** @param {State} state */
  function show(state) {
    saveForReload(state, scene.state);
    scene = sceneOf(state, surroundings());
    steadily(() => {
      setText("link-error", state.linkFault);
      const { outlines, isComplete } = showSearch(scene);
      picture.show(scene, outlines);
      showSharing(scene, { outlines, isComplete: isComplete && picture.isCurrent });
      for (const part of parts) part(scene);
    });
  }

  /** @param {string} fragment */
  function follow(fragment) {
    const state = readLink(fragment, scene.state, surroundings());
    if (state.pattern) element("pattern-panel", HTMLDetailsElement).open = true;
    show(state);
  }

  /** @type {import("./stage/gestures.js").Moves} */
  const moves = {
    pan: (right, down) => page.update({ view: scene.camera.pan(scene.view, right, down) }),
    zoom: (factor, point) => page.update({ view: steeredZoom(scene, factor, point) }),
    level: () => scene.camera.base,
    whole: () => page.update({ view: null }),
  };
  listenForGestures(canvas, moves);
  onClick("zoom-in", () => moves.zoom(ZOOM_STEP, null));
  onClick("zoom-out", () => moves.zoom(1 / ZOOM_STEP, null));
  onClick("fit", moves.whole);

  new ResizeObserver(page.refresh).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", page.refresh);
  addEventListener("toggle", page.refresh, { capture: true });
  for (const id of ["tools", "controls"]) element(id, HTMLElement).inert = false;
  address.arrive();
}
