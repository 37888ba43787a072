// Drawing or typing the pattern.

import { spell, withCell } from "../model/rule.js";
import { Cells, MAX_BUTTONS, nextSymbol } from "../widgets/cells.js";
import { element, onClick, setEnabled, setText } from "../widgets/dom.js";

/**
 * @import {Page} from "../main.js"
 * @import {Scene} from "../model/state.js"
 */

/**
 * One spare row and column let the pattern grow by a click.
 * @param {number} side
 */
const room = (side) => (side < MAX_BUTTONS ? Math.max(side + 1, 3) : side);

/**
 * @param {Page} page
 * @returns {(scene: Scene) => void}
 */
export function sketch(page) {
  const input = element("pattern", HTMLTextAreaElement);
  input.addEventListener("input", () => page.update({ pattern: input.value }));
  onClick("clear", () => page.update({ pattern: "" }));
  /** @type {string[]} While the text cannot be read, the cells stay as they last were. */
  let rows = [];
  const cells = new Cells(element("sketch", HTMLElement), (row, column, typed) => {
    const [first = "", second = first, ...others] = page.scene().fractal.names;
    const symbol = nextSymbol([...new Set([second, ...others, "?", first])], rows[row]?.[column], typed);
    if (symbol) page.update({ pattern: withCell(rows, row, column, symbol, first).join("\n") });
  });

  return ({ state, fractal: { names }, pattern, colours }) => {
    if (input.value !== state.pattern) input.value = state.pattern;
    input.placeholder = `${names[0]}${names.at(-1)}\n${names[0]}${names[0]}`;
    input.ariaInvalid = String(pattern.mistake !== "");
    setText("pattern-error", pattern.mistake);
    setText("pattern-help", `Click cells, or type rows of ${names.map(spell).join(", ")} and “?” for any.`);
    setEnabled("clear", state.pattern !== "");
    if (pattern.rows.length > 0 || state.pattern.trim() === "") rows = pattern.rows;
    cells.show(rows, colours, { rows: room(rows.length), columns: room(rows[0]?.length ?? 0) });
  };
}
