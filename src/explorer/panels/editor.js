// The rule's controls. They show whichever fractal is chosen, and any change makes it the user's own rule.

import { edited, isEditable, replaceText, resize, retype, setCell } from "../model/edits.js";
import { sizeOf } from "../model/grid.js";
import { gridsOf } from "../model/rule.js";
import { Cells, MAX_BUTTONS, nextSymbol } from "../widgets/cells.js";
import { changeDetector, create, element, isOpen, setText, setVisible } from "../widgets/dom.js";
import { field } from "../widgets/field.js";
import { symbolCards } from "./symbols.js";

/**
 * @import {Page} from "../main.js"
 * @import {Scene} from "../model/scene.js"
 */

/**
 * @param {Page} page
 * @returns {(scene: Scene) => void}
 */
export function editor(page) {
  const showText = ruleText(page);
  const parts = [
    sizeFields(page, "block"),
    sizeFields(page, "start"),
    symbolCards(page),
    startCells(page),
    meaningButtons(page),
  ];
  return (scene) => {
    if (!isOpen("rule-panel")) return;
    showText(edited(scene).text, scene.mistakes.get("rule-text"));
    for (const show of parts) show(scene);
    setVisible("drawn-rule", !scene.curve);
    for (const id of ["symbols", "add-symbol", "start"]) element(id, HTMLElement).inert = !isEditable(scene);
    const replacing =
      scene.state.kind === "rule" ? "" : " Any change makes this “Your own rule”, in place of the one before.";
    setText("rule-help", `Each symbol becomes its block. ${howToEdit(scene)}${replacing}`);
  };
}

/**
 * The rule's text. What is typed or pasted into it is an edit if some of the old text was not selected.
 * @param {Page} page
 */
function ruleText(page) {
  const area = element("rule-text", HTMLTextAreaElement);
  let isEdit = false;
  area.addEventListener("beforeinput", () => {
    isEdit = (area.value.slice(0, area.selectionStart) + area.value.slice(area.selectionEnd)).trim() !== "";
  });
  const show = field(page, "rule-text", (text, scene) => (isEdit ? retype : replaceText)(scene, text));
  area.addEventListener("input", () => (isEdit = false));
  return show;
}

/**
 * A button for each meaning of a text that is in doubt. It puts a text with just that meaning in its place.
 * @param {Page} page
 * @returns {(scene: Scene) => void}
 */
function meaningButtons(page) {
  const [row, hasOthers] = [element("meanings", HTMLElement), changeDetector()];
  /** @param {[string, string]} meaning */
  const button = ([name, text]) => {
    const made = create("button", { type: "button", textContent: name });
    made.addEventListener("click", () => page.update(replaceText(page.scene(), text)));
    return made;
  };
  return ({ meanings }) => hasOthers(meanings) && row.replaceChildren(...meanings.map(button));
}

/** @param {Scene} scene */
function howToEdit({ fractal, curve, mistakes }) {
  if (mistakes.get("rule-text")) return "Its cells can be clicked again once the text is right.";
  if (curve || fractal.isSolid) return `A ${curve ? "curve" : "solid"} is edited as text.`;
  const sides = gridsOf(fractal.rule).flatMap((grid) => Object.values(sizeOf(grid)));
  if (Math.max(...sides) > MAX_BUTTONS) return "Grids this large are edited as text.";
  return "Click a cell for the next symbol, or type one on it.";
}

/**
 * The rows and columns of every block, or of the start. They are for flat rules of equal blocks.
 * @param {Page} page @param {"block" | "start"} part
 * @returns {(scene: Scene) => void}
 */
function sizeFields(page, part) {
  const fields = /** @type {const} */ (["rows", "columns"]).map((axis) => {
    const id = `${part}-${axis}`;
    return { id, axis, show: field(page, id, (text, scene) => resize(scene, part, axis, text)) };
  });
  return (scene) => {
    const { fractal, mistakes } = scene;
    const size = part === "block" ? fractal.block : sizeOf(fractal.rule.start);
    const applies = fractal.block !== null && !fractal.isSolid && !scene.curve;
    setVisible(`${part}-size`, applies || fields.some(({ id }) => mistakes.has(id)));
    for (const { id, axis, show } of fields) {
      show(edited(scene).sizes[id] ?? String(size?.[axis] ?? ""), mistakes.get(id));
      element(id, HTMLInputElement).disabled = !isEditable(scene) && !mistakes.has(id);
    }
  };
}

/**
 * @param {Page} page
 * @returns {(scene: Scene) => void}
 */
function startCells(page) {
  const cells = new Cells(element("start", HTMLElement), (row, column, typed) => {
    const scene = page.scene();
    const symbol = nextSymbol(scene.fractal.names, scene.fractal.rule.start[row]?.[column], typed);
    if (symbol && isEditable(scene)) page.update(setCell(scene, null, row, column, symbol));
  });
  return ({ fractal: { rule }, colours }) => cells.show(rule.start, colours, sizeOf(rule.start));
}
