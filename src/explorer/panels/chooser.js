// The controls of the first screen: a fractal, a depth, and what stands in for cells that are too small to see.

import { toKind } from "../model/edits.js";
import { hasStandIns } from "../model/fractal.js";
import { spell } from "../model/rule.js";
import { densitySymbol, toAuto } from "../model/scene.js";
import { changeDetector, element, onClick, setEnabled, setText, setVisible } from "../widgets/dom.js";
import { field } from "../widgets/field.js";

/**
 * @import {Page} from "../main.js"
 * @import {Scene} from "../model/scene.js"
 */

/**
 * @param {Page} page
 * @returns {(scene: Scene) => void}
 */
export function chooser(page) {
  const kind = element("fractal", HTMLSelectElement);
  for (const { name, isSolid, hasTurns } of page.scene().service.presets.values()) {
    element(isSolid ? "solids" : hasTurns ? "curves" : "presets", HTMLOptGroupElement).append(new Option(name));
  }
  kind.addEventListener("change", () => {
    if (kind.value === "rule") element("rule-panel", HTMLDetailsElement).open = true;
    page.update(toKind(page.scene(), kind.value));
  });
  const parts = [carpetControls(page), depthControls(page), densityControls(page)];
  return (scene) => {
    kind.value = scene.state.kind;
    for (const show of parts) show(scene);
  };
}

/**
 * @param {Page} page
 * @returns {(scene: Scene) => void}
 */
function carpetControls(page) {
  /** The centre as it was before the side was typed into. On the way to 45 comes 4, which must not shrink it for good. */
  let centre = "";
  const showSide = field(page, "n", (n) => {
    // The centre must stay inside the block, and of the same parity.
    const [side, wanted] = [Number(n), Number(centre)];
    const k = Math.min(wanted - Math.abs((side - wanted) % 2), side - 2) || 2;
    return { n, k: Number.isInteger(k) && k > 0 && wanted > 0 ? String(k) : centre };
  });
  const showCentre = field(page, "k", (k) => ({ k }));
  const input = element("n", HTMLInputElement);
  input.addEventListener("change", () => (centre = page.scene().state.k));
  return ({ state: { kind, n, k }, mistakes }) => {
    if (input.value !== n || document.activeElement !== input) centre = k;
    setVisible("carpet-controls", kind === "carpet");
    showSide(n, mistakes.get("n"));
    showCentre(k, mistakes.get("k"));
    Object.assign(element("k", HTMLInputElement).dataset, { least: 2 - (Number(n) % 2), most: Number(n) - 2 });
  };
}

/** @param {Scene} scene */
const isAuto = ({ chosenDepth, mistakes }) => chosenDepth === null && !mistakes.has("depth");

/**
 * Once the depth follows the zoom, a curve's point is marked only at the depth at which it was last seen.
 * @param {Scene} scene
 */
const keptPoint = ({ state, chosenDepth }) => ({ point: { ...state.point, depth: chosenDepth ?? state.point.depth } });

/** @param {Scene} scene */
function depthNote({ chosenDepth, depth, drawn, density, curve, isBody, state, fractal, service }) {
  const following = depth === service.maxDepth ? "This is as deep as the service goes." : "The depth follows the zoom.";
  if (curve) {
    const turn = curve.shot?.view.turn ? ` The picture is turned by ${curve.shot.view.turn}° to keep it upright.` : "";
    return chosenDepth === null
      ? following + turn
      : "The depth stays as you zoom. If the strokes run together, press Auto.";
  }
  if (isBody) {
    const cells =
      drawn < depth ? `Its cells are too small to see, so depth ${drawn} is drawn.` : "The solid is shown whole.";
    return `${cells} To zoom, choose a layer or the X-ray.`;
  }
  if (density !== null) {
    const why =
      fractal.isSolid && state.solidView === "x-ray"
        ? "All the layers are seen at once."
        : "Cells are too small to see.";
    return `${why} Each pixel shows its share of ${spell(density)}${fractal.lasting.includes(density) ? "" : ", against the fullest"}.`;
  }
  if (drawn < depth)
    return `Cells are smaller than a pixel. Their ancestors at depth ${drawn} stand in, coloured by what they become.`;
  if (chosenDepth !== null) return "Every cell in view is drawn. The depth stays as you zoom.";
  return following;
}

/**
 * @param {Page} page
 * @returns {(scene: Scene) => void}
 */
function depthControls(page) {
  const input = element("depth", HTMLInputElement);
  const showText = field(page, "depth", (depth, scene) => ({ depth, ...keptPoint(scene) }));
  /** @param {number} by */
  const step = (by) => {
    const { depth, service } = page.scene();
    page.update({ depth: String(Math.min(Math.max(depth + by, 0), service.maxDepth)) });
  };
  onClick("shallower", () => step(-1));
  onClick("deeper", () => step(1));
  onClick("auto", () => {
    const scene = page.scene();
    if (isAuto(scene)) step(0);
    else page.update({ ...toAuto(scene), ...keptPoint(scene) });
  });
  input.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    step(event.key === "ArrowUp" ? 1 : -1);
  });

  return (scene) => {
    const { state, mistakes, awaited, chosenDepth, depth, service } = scene;
    showText(state.depth, mistakes.get("depth"));
    input.placeholder = chosenDepth === null ? `auto: ${depth}` : scene.fractal.rule.depth || "auto";
    element("auto", HTMLButtonElement).ariaPressed = String(isAuto(scene));
    setEnabled("shallower", depth > 0);
    setEnabled("deeper", depth < service.maxDepth);
    setText("depth-note", mistakes.get(awaited ?? "") ? "" : depthNote(scene));
  };
}

/**
 * @param {Page} page
 * @returns {(scene: Scene) => void}
 */
function densityControls(page) {
  const [toggle, symbol] = [element("density", HTMLInputElement), element("density-of", HTMLSelectElement)];
  toggle.addEventListener("change", () => page.update({ density: toggle.checked ? symbol.value : null }));
  symbol.addEventListener("change", () => page.update({ density: symbol.value }));
  const hasOtherNames = changeDetector();
  return ({ state, fractal, curve, isBody }) => {
    const density = densitySymbol(state, fractal);
    if (hasOtherNames(fractal.names))
      symbol.replaceChildren(...fractal.names.map((name) => new Option(name.trim() || "space", name)));
    setVisible("density-controls", !curve && !isBody);
    toggle.disabled = !hasStandIns(fractal);
    toggle.checked = density !== null || toggle.disabled;
    symbol.value = density ?? fractal.figure;
  };
}
