// The controls for drawing a word as a curve: its turtle and its colours.

import { typedOver } from "../model/curve.js";
import { spell, visible } from "../model/rule.js";
import { hasShot, lineColours } from "../stage/curves.js";
import { changeDetector, create, element, setVisible } from "../widgets/dom.js";
import { field } from "../widgets/field.js";

/**
 * @import {Page} from "../main.js"
 * @import {Scene} from "../model/scene.js"
 * @import {State, Turtle} from "../model/state.js"
 */

/** @type {(scene: Scene, change: Partial<Turtle>) => Partial<State>} */
const toTurtle = ({ state: { turtle } }, change) => ({ turtle: { ...turtle, ...change } });

/**
 * @param {Page} page
 * @returns {(scene: Scene) => void}
 */
export function turtleControls(page) {
  const toggle = element("as-curve", HTMLInputElement);
  toggle.addEventListener("change", () => page.update(toTurtle(page.scene(), { isCurve: toggle.checked })));
  const angles = /** @type {const} */ (["angle", "heading"]).map((id) => {
    /** @type {(text: string, scene: Scene) => Partial<State>} */
    const override = (text, scene) => toTurtle(scene, { [id]: { text, line: scene.fractal.rule[id] ?? "" } });
    return { id, show: field(page, id, override) };
  });
  const showCommands = field(page, "turtle", (commands, scene) => toTurtle(scene, { commands }));
  const showColours = colourControls(page);

  return (scene) => {
    const { state, fractal, curve, mistakes } = scene;
    setVisible("word-controls", fractal.isWord);
    setVisible("turtle-controls", curve !== null);
    toggle.checked = curve !== null;
    /** @type {(id: string) => string | undefined} */
    const messageFor = (id) => mistakes.get(id) ?? (curve?.blamed === id ? curve.error : undefined);
    for (const { id, show } of angles) {
      show(typedOver(state.turtle[id], fractal.rule[id] ?? ""), messageFor(id));
      element(id, HTMLInputElement).placeholder = fractal.rule[id] || (id === "heading" ? "0" : "");
    }
    showCommands(state.turtle.commands, messageFor("turtle"));
    showColours(scene);
  };
}

/**
 * A colour for each symbol that draws, or for each end of a gradient.
 * @param {Page} page
 * @returns {(scene: Scene) => void}
 */
function colourControls(page) {
  const [paint, list] = [element("paint", HTMLSelectElement), element("line-colours", HTMLElement)];
  paint.addEventListener("change", () =>
    page.update(toTurtle(page.scene(), { paint: /** @type {Turtle["paint"]} */ (paint.value) })),
  );
  list.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    const scene = page.scene();
    const { lines, ends } = scene.state.turtle;
    const change =
      scene.state.turtle.paint === "gradient"
        ? { ends: ends.map((colour, end) => (String(end) === target.name ? target.value : colour)) }
        : { lines: { ...lines, [target.name]: target.value } };
    page.update(toTurtle(scene, change), `line ${target.name}`);
  });
  const hasOtherInputs = changeDetector();

  return (scene) => {
    const { turtle } = scene.state;
    paint.value = turtle.paint;
    if (turtle.paint === "symbols" && !hasShot(scene)) return;
    const ofEnds = turtle.ends.map((colour, end) => ({ name: String(end), label: end ? "End" : "Start", colour }));
    const ofSymbols = (hasShot(scene) ? lineColours(scene) : []).map(([name, colour]) => ({
      name,
      label: visible(name),
      colour,
    }));
    const inputs = { symbols: ofSymbols, gradient: ofEnds, rainbow: [] }[turtle.paint];
    if (hasOtherInputs(inputs.map(({ label }) => label))) {
      const labelled = inputs.map(({ name, label }) =>
        create(
          "label",
          { textContent: label },
          create("input", { type: "color", name, ariaLabel: `The colour of ${spell(label)}` }),
        ),
      );
      list.replaceChildren(...labelled);
    }
    list.querySelectorAll("input").forEach((input, at) => {
      if (input.value !== inputs[at]?.colour) input.value = inputs[at]?.colour ?? "";
    });
  };
}
