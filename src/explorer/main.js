// Holds the state. Controls change it through `update`, and every part of the page is then shown again from it.
//
// model/    the state, and what follows from it; it touches neither the document nor the network
// service/  requests, their failures, and answers that are filed under their questions
// links/    the state in the address bar, the browser's history and the tab's storage
// stage/    the picture, and the gestures on it
// panels/   the controls beside it
// widgets/  what the panels are built from

import { Address } from "./links/address.js";
import { readLink } from "./links/read.js";
import { recall, remember } from "./links/storage.js";
import { writeLink } from "./links/write.js";
import { fractalOf } from "./model/fractal.js";
import { sceneOf } from "./model/scene.js";
import { DEFAULT_STATE, changed, haveOneCurve, shelve } from "./model/state.js";
import { awaitedLines } from "./panels/awaited.js";
import { chooser } from "./panels/chooser.js";
import { components } from "./panels/components.js";
import { editor } from "./panels/editor.js";
import { gallery } from "./panels/gallery.js";
import { growth } from "./panels/growth.js";
import { layerControls } from "./panels/layers.js";
import { placeControls } from "./panels/place.js";
import { pointControls } from "./panels/point.js";
import { search } from "./panels/search.js";
import { sharing } from "./panels/share.js";
import { sketch } from "./panels/sketch.js";
import { turtleControls } from "./panels/turtle.js";
import { undoer } from "./panels/undo.js";
import { Watch, describeService } from "./service/description.js";
import { Query } from "./service/query.js";
import { patternReader, ruleReader } from "./service/reading.js";
import { surveyor } from "./service/surveys.js";
import { listenForMoves } from "./stage/moves.js";
import { Picture } from "./stage/picture.js";
import { element, setText, theme } from "./widgets/dom.js";
import { steadily } from "./widgets/steady.js";

/**
 * @import {Scene} from "./model/scene.js"
 * @import {State} from "./model/state.js"
 * @import {Timeline} from "./model/timeline.js"
 * @import {Service} from "./service/description.js"
 *
 * @typedef {object} Page How the controls reach the state.
 * @property {() => Scene} scene
 * @property {(change: Partial<State>, run?: string) => void} update
 *   Changes in a row with the same `run` are one step for Undo. A click that gives another kind of fractal also adds an
 *   entry to the browser's history.
 * @property {(steps: number) => void} travel Redo, or with a negative number Undo.
 * @property {() => void} refresh Shows everything again, when an answer has come or a panel has opened.
 * @property {Timeline} timeline
 * @property {Watch} watch
 */

/** The fragment by which the API's docs lead back to the work that was left in this tab. */
const RESUME = "#resume";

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
  const memory = recall();
  const [{ timeline }, address] = [memory, new Address(memory.entries)];
  /** @type {Page} */
  const page = {
    scene: () => scene,
    refresh: () => show(scene.state),
    update(change, run) {
      const state = changed(scene.state, change, scene.fractal);
      if (state.kind !== scene.state.kind && run === undefined) address.push();
      timeline.record(state, run);
      show(state);
    },
    travel(steps) {
      const [{ kind, view, viewShape, planeView, grain }, state] = [scene.state, timeline.move(steps)];
      if (!state) return;
      // The camera stays where it is, unless the step goes to another fractal.
      const isInPlace = state.kind === kind && (view === null || viewShape === scene.fractal.shape);
      const camera = {
        ...(isInPlace && { view, viewShape, grain }),
        ...(haveOneCurve(state, scene.state) && { planeView }),
      };
      show({ ...state, ...camera, seeksDetail: false, link: null });
    },
    timeline,
    watch: new Watch(service, () => page.refresh()),
  };
  const [readRule, readPattern, withSurveys] = [ruleReader(page), patternReader(page), surveyor(page)];
  const surroundings = () => {
    return {
      service: page.watch.service,
      screen: canvas.getBoundingClientRect(),
      pixelRatio: devicePixelRatio,
      theme: theme(),
      readRule,
      readPattern,
      withSurveys,
    };
  };
  let scene = sceneOf(DEFAULT_STATE, surroundings());
  // If the rule's text is wrong after a reload, the picture stays as it was before.
  if (memory.rule) scene.fractal = fractalOf("rule", memory.rule);

  const [picture, showSearch, point, showSharing] = [new Picture(page), search(page), pointControls(page), sharing()];
  const controls = [chooser, layerControls, turtleControls, placeControls, editor, sketch];
  const parts = [...controls, growth, components, gallery, undoer, awaitedLines].map((part) => part(page));
  parts.push(listenForMoves(page, canvas, picture, point.pick));

  /** @param {State} state */
  function show(state) {
    const shown = (scene = sceneOf(state, surroundings(), scene));
    address.show(state, () => state.link?.fragment ?? writeLink(shown));
    steadily(() => {
      setText("link-error", state.link?.fault ?? "");
      showSharing(scene, picture.show(scene, showSearch(scene), point.show(scene)));
      for (const part of parts) part(scene);
    });
  }

  /** Shows the entry of the browser's history that has been reached: by Back, Forward, a reload or a new link. */
  function arrive() {
    const present = timeline.states[timeline.at] ?? DEFAULT_STATE;
    const known = address.arrive();
    // The own rule is kept while another fractal is shown, so such an entry does not bring an older one back.
    const { rule } = shelve(present);
    const own = known?.kind !== "rule" && { own: present.own, shelved: { ...known?.shelved, ...(rule && { rule }) } };
    const opened = () =>
      location.hash === RESUME ? { ...present, link: null } : readLink(location.hash, present, surroundings());
    const state = known ? { ...known, ...own } : opened();
    if (state.pattern || state.components.of) element("pattern-panel", HTMLDetailsElement).open = true;
    timeline.record(state);
    show(state);
  }

  new ResizeObserver(page.refresh).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", page.refresh);
  addEventListener("toggle", page.refresh, { capture: true });
  addEventListener("popstate", arrive);
  const save = () => remember({ ...memory, rule: scene.fractal.rule });
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", () => document.hidden && save());
  // A page that the browser has kept alive knows nothing of what was done in this tab meanwhile.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    const later = recall();
    Object.assign(timeline, later.timeline);
    for (const [entry, state] of later.entries) memory.entries.set(entry, state);
    arrive();
  });
  for (const id of ["tools", "controls"]) element(id, HTMLElement).inert = false;
  arrive();
}
