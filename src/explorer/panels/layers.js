// How a solid is shown: whole from outside, by one of its layers, or as an X-ray through them all.

import { layerAt } from "../model/scene.js";
import { Mistake, attempt, shorten } from "../model/values.js";
import { element, setText, setVisible } from "../widgets/dom.js";
import { field } from "../widgets/field.js";

/**
 * @import {Page} from "../main.js"
 * @import {Scene} from "../model/scene.js"
 * @import {State} from "../model/state.js"
 */

/** The most positions past its first that the slider has. */
const NOTCHES = 1000n;

/** @param {Scene} scene */
const lastLayer = ({ fractal, depth }) => fractal.axes.layers.length(depth) - 1n;

/** @param {Scene} scene */
const lastNotch = (scene) => (lastLayer(scene) < NOTCHES ? lastLayer(scene) : NOTCHES);

/**
 * The change that shows a layer.
 * @param {Scene} scene @param {bigint | string} layer
 * @returns {Partial<State>}
 */
export const toLayer = ({ depth }, layer) => ({ layer: { text: String(layer), depth }, solidView: "layer" });

/** @param {Page} page @param {number} by */
export function stepLayer(page, by) {
  const scene = page.scene();
  const chosen = attempt(() => layerAt(scene.state, scene.fractal, scene.depth));
  // From another view, the first step only goes to the layer that was chosen.
  const layer = (chosen instanceof Mistake ? 0n : chosen) + BigInt(scene.layer === null ? 0 : by);
  if (scene.fractal.isSolid && layer >= 0n && layer <= lastLayer(scene)) page.update(toLayer(scene, layer), "layers");
}

/**
 * @param {Page} page
 * @returns {(scene: Scene) => void}
 */
export function layerControls(page) {
  const showText = field(page, "layer", (text, scene) => toLayer(scene, text));
  element("layer", HTMLInputElement).addEventListener("keydown", (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    stepLayer(page, event.key === "ArrowUp" ? 1 : -1);
  });
  const slider = element("layer-slider", HTMLInputElement);
  slider.addEventListener("input", () => {
    const scene = page.scene();
    page.update(toLayer(scene, (BigInt(slider.value) * lastLayer(scene)) / (lastNotch(scene) || 1n)), "layers");
  });
  const switches = /** @type {const} */ (["body", "layer", "x-ray"]).map((solidView) => {
    const input = element(`view-${solidView}`, HTMLInputElement);
    input.addEventListener("change", () => page.update({ solidView }));
    return { input, solidView };
  });

  return (scene) => {
    const { state, fractal, depth, mistakes } = scene;
    setVisible("layer-controls", fractal.isSolid);
    if (!fractal.isSolid) return;
    const last = lastLayer(scene);
    // The scene has no layer in the other views, but the controls keep theirs.
    const chosen = attempt(() => layerAt(state, fractal, depth));
    const layer = chosen instanceof Mistake ? null : chosen;
    const isAsTyped = state.layer.depth === depth || layer === null;
    showText(isAsTyped ? state.layer.text : String(layer), mistakes.get("layer"));
    setText("last-layer", `Layer, from 0 to ${shorten(last, false)}`);
    slider.max = String(lastNotch(scene));
    slider.value = String(((layer ?? 0n) * lastNotch(scene) + last / 2n) / (last || 1n));
    for (const { input, solidView } of switches) input.checked = state.solidView === solidView;
  };
}
