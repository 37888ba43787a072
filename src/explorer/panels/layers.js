// Which layer of a solid is shown, or the X-ray through them all.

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
export const toLayer = ({ depth }, layer) => ({ layer: { text: String(layer), depth }, isXRay: false });

/** @param {Page} page @param {number} by */
export function stepLayer(page, by) {
  const scene = page.scene();
  const layer = (scene.layer ?? 0n) + BigInt(by);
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
  const [slider, xRay] = [element("layer-slider", HTMLInputElement), element("x-ray", HTMLInputElement)];
  slider.addEventListener("input", () => {
    const scene = page.scene();
    page.update(toLayer(scene, (BigInt(slider.value) * lastLayer(scene)) / (lastNotch(scene) || 1n)), "layers");
  });
  xRay.addEventListener("change", () => page.update({ isXRay: xRay.checked }));

  return (scene) => {
    const { state, fractal, depth, mistakes } = scene;
    setVisible("layer-controls", fractal.isSolid);
    if (!fractal.isSolid) return;
    const last = lastLayer(scene);
    // The scene has no layer during an X-ray, but the controls keep theirs.
    const chosen = attempt(() => layerAt(state, fractal, depth));
    const layer = chosen instanceof Mistake ? null : chosen;
    const isAsTyped = state.layer.depth === depth || layer === null;
    showText(isAsTyped ? state.layer.text : String(layer), mistakes.get("layer"));
    setText("last-layer", `Layer, from 0 to ${shorten(last, false)}`);
    slider.max = String(lastNotch(scene));
    slider.value = String(((layer ?? 0n) * lastNotch(scene) + last / 2n) / (last || 1n));
    xRay.checked = state.isXRay;
  };
}
