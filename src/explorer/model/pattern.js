// A pattern as the page itself writes it. Any other text is read by the service.

import { isBox, mapCells } from "./grid.js";

/**
 * @import {Fractal} from "./fractal.js"
 * @import {Scene} from "./scene.js"
 * @import {Shelved, State} from "./state.js"
 * @typedef {object} Pattern
 * @property {string[]} rows Empty unless the text has been read and is right.
 * @property {string} mistake
 * @typedef {{text: string, rows: string[], names: string[], figure: string}} Origin
 *   A pattern as it was typed, with the symbols of the fractal that it was typed for.
 */

/**
 * The rows of a text that is a box of symbols and `?`, which the service takes as it stands.
 * @param {string} text @param {Fractal} fractal
 */
export function plainRows(text, { names, isSolid }) {
  const rows = text.split(/[/\n]/);
  const isPlain =
    isBox(rows) &&
    (isSolid || !rows.includes("")) &&
    [...new Set(rows.join(""))].every((cell) => cell === "?" || names.includes(cell));
  return isPlain ? rows : text.trim() === "" ? [] : null;
}

/**
 * The change to a pattern that the user has typed, drawn or picked.
 * @param {string} pattern
 * @returns {Partial<State>}
 */
export const toPattern = (pattern) => ({ pattern, patternOrigin: null });

/**
 * A pattern's text with new names for its symbols. One that could not be read stays as it was typed.
 * @param {string} text @param {string[]} rows @param {(cell: string) => string} rename
 */
export function renamed(text, rows, rename) {
  const after = mapCells(rows, rename);
  return String(after) === String(rows) ? text : after.join("\n");
}

/**
 * The change that takes the pattern to another fractal. It stays as it was typed wherever its symbols exist. Otherwise,
 * between fractals of two symbols, what one draws with becomes what the other does. Failing that, a fractal gets
 * back the form of the pattern that it was left with.
 * @param {Scene} scene @param {Fractal | undefined} to @param {Shelved | undefined} shelved
 * @returns {Partial<State>}
 */
export function carried({ state, pattern, fractal: { names, figure } }, to, shelved) {
  const origin = state.patternOrigin ?? { text: state.pattern, rows: pattern.rows, names, figure };
  const patternOrigin = origin.rows.length > 0 ? origin : null;
  /** @param {string[]} rows */
  const fits = (rows) => [...rows.join("")].every((cell) => cell === "?" || to?.names.includes(cell));
  if (fits(origin.rows)) return { pattern: origin.text, patternOrigin };
  if (origin.names.length !== 2 || to?.names.length !== 2) {
    if (shelved?.typed === origin.text) return { pattern: shelved.pattern, patternOrigin };
    return { pattern: pattern.rows.length > 0 && fits(pattern.rows) ? state.pattern : origin.text, patternOrigin };
  }
  const ground = to.names.find((name) => name !== to.figure) ?? "";
  /** @param {string} cell */
  const rename = (cell) => (cell === "?" ? cell : cell === origin.figure ? to.figure : ground);
  return { pattern: renamed(origin.text, origin.rows, rename), patternOrigin: origin };
}
