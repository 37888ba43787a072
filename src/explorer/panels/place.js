// Goes to a cell of a grid, or a letter of a word, by its number.

import { Mistake, attempt, bigNumber } from "../model/values.js";
import { element, onClick, setEnabled, setText, setVisible } from "../widgets/dom.js";
import { field } from "../widgets/field.js";

/**
 * @import {Page} from "../main.js"
 * @import {Scene} from "../model/scene.js"
 */

const AXES = /** @type {const} */ (["rows", "columns"]);

/**
 * An empty field stands for the first.
 * @param {Scene} scene @param {"rows" | "columns"} axis
 */
function read({ state, fractal, depth }, axis) {
  const what = axis === "rows" ? "The row" : fractal.isWord ? "The letter" : "The column";
  const text = (axis === "rows" && fractal.isWord ? "" : state.place[axis].trim()) || "0";
  return attempt(() => bigNumber(text, `${what}, at depth ${depth},`, fractal.axes[axis].length(depth) - 1n));
}

/**
 * @param {Page} page
 * @returns {(scene: Scene) => void}
 */
export function placeControls(page) {
  const go = () => {
    const scene = page.scene();
    const [{ camera, view, depth }, [r1, c1]] = [scene, AXES.map((axis) => read(scene, axis))];
    if (typeof r1 !== "bigint" || typeof c1 !== "bigint" || scene.awaited) return;
    const reached = { r1, r2: r1, c1, c2: c1 };
    // The numbers hold only at this depth, so that is fixed.
    page.update({ depth: String(depth), view: camera.centre(view, reached, depth), reached });
  };
  onClick("go", go);
  const fields = AXES.map((axis) => {
    const id = `go-${axis}`;
    element(id, HTMLInputElement).addEventListener("keydown", ({ key }) => key === "Enter" && go());
    return { axis, show: field(page, id, (text, { state }) => ({ place: { ...state.place, [axis]: text } })) };
  });

  return (scene) => {
    const { state, fractal, curve, isBody, awaited } = scene;
    setVisible("place-controls", !curve && !isBody);
    element("go-rows", HTMLElement).parentElement?.toggleAttribute("hidden", fractal.isWord);
    setText("go-columns-label", fractal.isWord ? "Letter" : "Column");
    const numbers = fields.map(({ axis, show }) => {
      const number = read(scene, axis);
      show(state.place[axis], number instanceof Mistake ? number.message : undefined);
      return number;
    });
    setEnabled("go", !awaited && !numbers.some((number) => number instanceof Mistake));
  };
}
