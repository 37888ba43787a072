// A pattern as the page itself writes it. Any other text is read by the service.

/**
 * @import {Fractal} from "./fractal.js"
 * @typedef {object} Pattern
 * @property {string[]} rows Empty unless the text has been read and is right.
 * @property {string} mistake
 */

/**
 * The rows of a text that is a rectangle of symbols and `?`, which the service takes as it stands.
 * @param {string} text @param {string[]} names
 */
export function plainRows(text, names) {
  const rows = text.split(/[/\n]/);
  const isPlain =
    rows.every((row) => row !== "" && row.length === rows[0]?.length) &&
    [...new Set(rows.join(""))].every((cell) => cell === "?" || names.includes(cell));
  return isPlain ? rows : text.trim() === "" ? [] : null;
}

/**
 * A pattern's text with new names for its symbols. One that could not be read stays as it was typed.
 * @param {string} text @param {Pattern} pattern @param {(cell: string) => string} rename
 */
export function renamed(text, { rows }, rename) {
  const after = rows.map((row) => [...row].map(rename).join(""));
  return String(after) === String(rows) ? text : after.join("\n");
}

/**
 * A pattern's text with the same meaning in another fractal: what one draws with becomes what the other does.
 * @param {string} text @param {Pattern} pattern @param {Fractal} from @param {Fractal} to
 */
export function carried(text, pattern, from, to) {
  if (from.names.length !== 2 || to.names.length !== 2) return text;
  const ground = to.names.find((name) => name !== to.figure) ?? "";
  return renamed(text, pattern, (cell) => (cell === "?" ? cell : cell === from.figure ? to.figure : ground));
}
