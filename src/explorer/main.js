// Holds the state. Controls change it through `update`, and every part of the page is then shown again from it.

import { Address } from "./address.js";
import { chooser } from "./chooser.js";
import { steeredZoom } from "./detail.js";
import { element, onClick, setText } from "./dom.js";
import { editor } from "./editor.js";
import { gallery } from "./gallery.js";
import { ZOOM_STEP, listenForGestures } from "./gestures.js";
import { growth } from "./growth.js";
import { readLink, writeLink } from "./link.js";
import { Picture } from "./picture.js";
import { Query } from "./query.js";
import { search } from "./search.js";
import { describeService } from "./service.js";
import { sharing } from "./share.js";
import { DEFAULT_STATE, changed, sceneOf } from "./state.js";
import { undoer } from "./undo.js";

/**
 * @import {Service} from "./service.js"
 * @import {Page, State} from "./state.js"
 */

/** @type {Query<Service>} */
const description = new Query(begin);
begin();

function begin() {
  const { value, error } = description.ask("service", describeService);
  setText("view-error", error);
  if (value) explore(value);
}

/** @param {Service} service */
function explore(service) {
  const canvas = element("canvas", HTMLCanvasElement);
  const screen = () => canvas.getBoundingClientRect();
  let scene = sceneOf(DEFAULT_STATE, service, screen());

  /** @type {Page} */
  const page = {
    scene: () => scene,
    refresh: () => show(scene.state),
    update(change) {
      const before = scene.state.source.kind;
      show(changed(scene.state, change));
      const saved = scene;
      address[saved.state.source.kind === before ? "replace" : "push"](() => writeLink(saved));
    },
  };
  const address = new Address(follow);
  const picture = new Picture(page);
  const [showSearch, showSharing] = [search(page), sharing(picture)];
  const parts = [
    chooser(
      page,
      service.presets.map(({ name }) => name),
    ),
    editor(page),
    undoer(page),
    growth(page),
    gallery(page),
  ];

  /** @param {State} state */
  function show(state) {
    scene = sceneOf(state, service, screen(), scene);
    setText("link-error", state.linkFault);
    const marks = showSearch(scene);
    picture.show(scene, marks.outlines);
    showSharing(scene, marks);
    for (const part of parts) part(scene);
  }

  /** @param {string} fragment */
  function follow(fragment) {
    const state = readLink(fragment, scene.state, service, screen());
    if (state.pattern) element("pattern-panel", HTMLDetailsElement).open = true;
    show(state);
  }

  /** @type {import("./gestures.js").Moves} */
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
  follow(location.hash);
}
