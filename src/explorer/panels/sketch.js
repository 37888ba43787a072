// Drawing or typing the pattern.

import { withCell } from "../model/grid.js";
import { toPattern } from "../model/pattern.js";
import { spell } from "../model/rule.js";
import { Cells, MAX_BUTTONS, nextSymbol } from "../widgets/cells.js";
import { changeDetector, element, onClick, setEnabled, setText } from "../widgets/dom.js";
import { field } from "../widgets/field.js";

/**
 * @import {Page} from "../main.js"
 * @import {Scene} from "../model/scene.js"
 */

/**
 * One spare row and column let the pattern grow by a click.
 * @param {number} side
 */
const room = (side) => (side < MAX_BUTTONS ? Math.max(side + 1, 3) : side);

/** @param {Scene} scene */
const isUnread = ({ state, pattern }) => pattern.rows.length === 0 && state.pattern.trim() !== "";

/**
 * @param {Page} page
 * @returns {(scene: Scene) => void}
 */
export function sketch(page) {
  const input = element("pattern", HTMLTextAreaElement);
  const showText = field(page, "pattern", toPattern);
  onClick("clear", () => page.update(toPattern("")));
  /** @type {string[]} While the text cannot be read, the cells stay as they last were. */
  let rows = [];
  const hasOtherNames = changeDetector();
  const cells = new Cells(element("sketch", HTMLElement), (row, column, typed) => {
    // A click would put these cells in the place of a text that cannot be read.
    if (isUnread(page.scene())) return;
    const [first = "", second = first, ...others] = page.scene().fractal.names;
    const symbol = nextSymbol([...new Set([second, ...others, "?", first])], rows[row]?.[column], typed);
    if (symbol) page.update(toPattern(withCell(rows, row, column, symbol, first).join("\n")));
  });

  return (scene) => {
    const { state, pattern, colours } = scene;
    const { names, isWord, isSolid } = scene.fractal;
    cells.container.classList.toggle("stale", isUnread(scene));
    showText(state.pattern, pattern.mistake || undefined);
    input.placeholder = `${names[0]}${names.at(-1)}${isWord ? "" : `\n${names[0]}${names[0]}`}`;
    const layers = isSolid ? " An empty line goes between layers." : "";
    const typing = `${isWord ? "a row" : "rows"} of ${names.map(spell).join(", ")} and “?” for any.${layers}`;
    setText("pattern-help", pattern.mistake ? `Type ${typing}` : `Click cells, or type ${typing}`);
    setEnabled("clear", state.pattern !== "");
    if (hasOtherNames(names) || !isUnread(scene)) rows = pattern.rows;
    cells.show(rows, colours, {
      rows: isWord ? Math.max(rows.length, 1) : room(rows.length),
      columns: room(rows[0]?.length ?? 0),
    });
  };
}
