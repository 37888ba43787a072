// The controls of the first screen: a fractal, a depth, and what stands in for cells that are too small to see.

import { draftOf, withoutDraft } from "../model/drafts.js";
import { fractalOf } from "../model/fractal.js";
import { carried } from "../model/pattern.js";
import { spell } from "../model/rule.js";
import { densitySymbol } from "../model/state.js";
import { readCentre, readSide, wholeNumber } from "../model/values.js";
import { changeDetector, element, onClick, setEnabled, setText, setVisible } from "../widgets/dom.js";
import { Field } from "../widgets/field.js";

/**
 * @import {Page} from "../main.js"
 * @import {Scene} from "../model/state.js"
 */

/**
 * @param {Page} page
 * @returns {(scene: Scene) => void}
 */
export function chooser(page) {
  const kind = element("fractal", HTMLSelectElement);
  element("presets", HTMLOptGroupElement).append(...page.scene().service.presets.map(({ name }) => new Option(name)));
  kind.addEventListener("change", () => {
    const { state, fractal, pattern, service } = page.scene();
    const source = { ...state.source, kind: kind.value };
    const next = fractalOf(source, service.presets);
    if (source.kind === "rule") element("rule-panel", HTMLDetailsElement).open = true;
    page.update({
      source,
      view: null,
      pattern: carried(state.pattern, pattern, fractal, next),
      density: state.density === fractal.figure ? next.figure : state.density,
    });
  });

  const side = new Field(page, "n", "carpet", (text, { state: { source } }) => {
    const n = readSide(text);
    // The centre must stay inside the block, and of the same parity.
    const k = Math.min(source.k - Math.abs((n - source.k) % 2), n - 2) || 2;
    return { source: { ...source, n, k }, ...(n !== source.n && { view: null }) };
  });
  const centre = new Field(page, "k", "carpet", (text, { state: { source } }) => ({
    source: { ...source, k: readCentre(text, source.n) },
  }));
  const showDepth = depthControls(page);
  const showDensity = densityControls(page);

  return (scene) => {
    const { n, k } = scene.state.source;
    kind.value = scene.state.source.kind;
    setVisible("carpet-controls", kind.value === "carpet");
    side.show(scene, n);
    centre.show(scene, k);
    Object.assign(element("k", HTMLInputElement), { min: 2 - (n % 2), max: n - 2 });
    showDepth(scene);
    showDensity(scene);
  };
}

/** @param {Scene} scene */
const isAuto = ({ state }) => state.depth === null && !draftOf(state, "depth");

/** @param {Scene} scene */
function depthNote({ state, depth, drawn, density, service }) {
  if (density !== null)
    return `Cells are too small to see. Each pixel shows its share of ${spell(density)}, against the fullest.`;
  if (drawn < depth) return `Cells are smaller than a pixel, so their ancestors at depth ${drawn} are drawn.`;
  if (state.depth !== null) return "Every cell in view is drawn. The depth stays as you zoom.";
  return depth === service.maxDepth ? "This is as deep as the service goes." : "The depth follows the zoom.";
}

/**
 * @param {Page} page
 * @returns {(scene: Scene) => void}
 */
function depthControls(page) {
  const input = element("depth", HTMLInputElement);
  const field = new Field(page, "depth", "depth", (text, { service }) => ({
    depth: "auto".startsWith(text.trim().toLowerCase()) ? null : wholeNumber(text, "The depth", 0, service.maxDepth),
  }));
  /** @param {number | null} depth */
  const choose = (depth) => page.update({ depth, drafts: withoutDraft(page.scene().state, "depth") });
  /** @param {number} by */
  const step = (by) => choose(Math.min(Math.max(page.scene().depth + by, 0), page.scene().service.maxDepth));
  onClick("shallower", () => step(-1));
  onClick("deeper", () => step(1));
  onClick("auto", () => choose(isAuto(page.scene()) ? page.scene().depth : null));
  input.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    step(event.key === "ArrowUp" ? 1 : -1);
  });

  return (scene) => {
    const { state, depth, service } = scene;
    field.show(scene, state.depth ?? "");
    input.placeholder = state.depth === null ? `auto: ${depth}` : "auto";
    element("auto", HTMLButtonElement).ariaPressed = String(isAuto(scene));
    setEnabled("shallower", depth > 0);
    setEnabled("deeper", depth < service.maxDepth);
    setText("depth-note", scene.awaited?.message ? "" : depthNote(scene));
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
  return ({ state, fractal }) => {
    const density = densitySymbol(state, fractal);
    if (hasOtherNames(fractal.names))
      symbol.replaceChildren(...fractal.names.map((name) => new Option(name.trim() || "space", name)));
    toggle.checked = density !== null;
    symbol.value = density ?? fractal.figure;
  };
}
