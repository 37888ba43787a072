// The controls of the first screen: a fractal, a depth, and what stands in for cells that are too small to see.

import { changeDetector, element, onClick, setEnabled, setText, setVisible } from "./dom.js";
import { field, wholeNumber } from "./field.js";
import { fractalOf } from "./fractal.js";
import { carried } from "./pattern.js";
import { MAX_SIDE, Mistake, spell } from "./rule.js";

/** @import {Page, Scene} from "./state.js" */

/** @param {string} text */
export const readSide = (text) => wholeNumber(text, "The block's side", 3, MAX_SIDE);

/** @param {string} text @param {number} n */
export function readCentre(text, n) {
  const [k, least] = [Number(text), 2 - (n % 2)];
  if (/^\s*\d+\s*$/.test(text) && k >= least && k <= n - 2 && k % 2 === n % 2) return k;
  const allowed = n < 5 ? String(least) : `${n % 2 ? "odd" : "even"}, from ${least} to ${n - 2}`;
  throw new Mistake(`In a block of side ${n} the centre must be ${allowed}.`);
}

/**
 * @param {Page} page @param {string[]} presets
 * @returns {(scene: Scene) => void}
 */
export function chooser(page, presets) {
  const kind = element("fractal", HTMLSelectElement);
  element("presets", HTMLOptGroupElement).append(...presets.map((name) => new Option(name)));
  kind.addEventListener("change", () => {
    const { state, fractal, service } = page.scene();
    const source = { ...state.source, kind: kind.value };
    const next = fractalOf(source, service.presets);
    if (source.kind === "rule") element("rule-panel", HTMLDetailsElement).open = true;
    page.update({
      source,
      view: null,
      pattern: carried(state.pattern, fractal, next),
      density: state.density && next.figure,
    });
  });

  const showSide = field(page, "n", (text, { state: { source } }) => {
    const n = readSide(text);
    // The centre must stay inside the block, and of the same parity.
    const k = Math.min(source.k - Math.abs((n - source.k) % 2), n - 2) || 2;
    return { source: { ...source, n, k }, ...(n !== source.n && { view: null }) };
  });
  const showCentre = field(page, "k", (text, { state: { source } }) => ({
    source: { ...source, k: readCentre(text, source.n) },
  }));
  const showDepth = depthControls(page);
  const showDensity = densityControls(page);

  return (scene) => {
    const { n, k } = scene.state.source;
    kind.value = scene.state.source.kind;
    setVisible("carpet-controls", kind.value === "carpet");
    showSide(scene, n);
    showCentre(scene, k);
    Object.assign(element("k", HTMLInputElement), { min: 2 - (n % 2), max: n - 2 });
    showDepth(scene);
    showDensity(scene);
  };
}

/**
 * @param {Page} page
 * @returns {(scene: Scene) => void}
 */
function depthControls(page) {
  const input = element("depth", HTMLInputElement);
  const show = field(page, "depth", (text, { service }) => ({
    depth: "auto".startsWith(text.trim().toLowerCase()) ? null : wholeNumber(text, "The depth", 0, service.maxDepth),
  }));
  /** @param {number} by */
  const step = (by) =>
    page.update({ depth: Math.min(Math.max(page.scene().depth + by, 0), page.scene().service.maxDepth) });
  onClick("shallower", () => step(-1));
  onClick("deeper", () => step(1));
  onClick("auto", () => page.update({ depth: page.scene().state.depth === null ? page.scene().depth : null }));
  input.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    step(event.key === "ArrowUp" ? 1 : -1);
  });

  return (scene) => {
    const { state, depth, drawn, density, service } = scene;
    show(scene, state.depth ?? "");
    input.placeholder = state.depth === null ? `auto: ${depth}` : "auto";
    element("auto", HTMLButtonElement).ariaPressed = String(state.depth === null);
    setEnabled("shallower", depth > 0);
    setEnabled("deeper", depth < service.maxDepth);
    const standIn =
      density === null
        ? `their ancestors at depth ${drawn} are drawn`
        : `each pixel shows its share of ${spell(density)}, against the fullest`;
    const limit = state.depth === null && depth === service.maxDepth ? "This is as deep as the service goes." : "";
    setText("depth-note", scene.settled && drawn < depth ? `Cells are smaller than a pixel, so ${standIn}.` : limit);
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
  return ({ fractal, depth, drawn, density, settled }) => {
    setVisible("density-controls", settled && drawn < depth);
    if (hasOtherNames(fractal.names))
      symbol.replaceChildren(...fractal.names.map((name) => new Option(name.trim() || "space", name)));
    toggle.checked = density !== null;
    symbol.value = density ?? fractal.figure;
  };
}
