// Reads a pattern as it is typed or pasted, and carries it from one fractal to another.

import { Mistake, spell } from "./rule.js";

/** @import {Fractal} from "./fractal.js" */

/**
 * The rows of a text, without whatever only pads or separates its cells.
 * @param {string} text @param {string[]} names
 */
export function rowsOf(text, names) {
  const lines =
    names.includes("[") || names.includes("]")
      ? text
      : text.replace(/\]\s*,?\s*\[|"\s*,\s*"(?![^\]]*\]\s*,?\s*[[\]])/g, "\n");
  /** @type {(cell: string) => string} */
  const meaning = (cell) => (names.includes(cell) ? cell : cell === "x" ? "X" : /[\s,;"[\]]/.test(cell) ? "" : cell);
  const rows = lines.split(/\/|\r?\n/).map((row) => [...row].map(meaning).join(""));
  const first = rows.findIndex((row) => row !== "");
  while (rows.at(-1) === "") rows.pop();
  return rows.slice(first);
}

/**
 * Checks a pattern's rows.
 * @param {string[]} rows @param {string[]} names @param {number} maxCells
 */
export function checkPattern(rows, names, maxCells) {
  const cells = rows.join("");
  const foreign = [...new Set(cells)].find((cell) => cell !== "?" && !names.includes(cell));
  if (foreign) throw new Mistake(`This fractal has no ${spell(foreign)}. Use ${names.map(spell).join(", ")} or “?”.`);
  const uneven = rows.findIndex((row) => row.length !== rows[0]?.length);
  if (uneven > 0)
    throw new Mistake(
      `Rows must be equally long, but row ${uneven + 1} has ${rows[uneven]?.length} and row 1 has ${rows[0]?.length}.`,
    );
  if (cells.length > maxCells) throw new Mistake(`A pattern may have at most ${maxCells.toLocaleString("en")} cells.`);
}

/**
 * A pattern with the same meaning in another fractal: what one draws with becomes what the other does.
 * @param {string} text @param {Fractal} from @param {Fractal} to
 */
export function carried(text, from, to) {
  if (from.names.length !== 2 || to.names.length !== 2) return text;
  const ground = to.names.find((name) => name !== to.figure);
  /** @type {(cell: string) => string} */
  const rewrite = (cell) => (cell === from.figure ? to.figure : from.names.includes(cell) ? (ground ?? cell) : cell);
  return rowsOf(text, from.names)
    .map((row) => [...row].map(rewrite).join(""))
    .join("\n");
}
