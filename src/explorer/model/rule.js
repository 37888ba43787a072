// A rule as the editor holds it, and what the page can draw.

import { MAX_SIDE, Mistake } from "./values.js";

export const MAX_SYMBOLS = 16;

/**
 * @typedef {{name: string, block: string[]}} RuleSymbol
 * @typedef {{rows: number, columns: number}} Size
 * @typedef {{symbols: RuleSymbol[], size: Size, start: string[], startSize: Size, colours: Record<string, string>}} Rule
 *   Blocks and the start may hold more than their size shows, so that shrinking them loses nothing. Likewise `colours`
 *   keeps those of symbols that have gone.
 */

/**
 * A limit of the page's own, which the service does not share.
 * @param {string} what @param {string} found
 */
const beyond = (what, found) => new Mistake(`The explorer cannot draw ${what}, though the API can: ${found}.`);

/** @param {string} name */
export const spell = (name) => (name === " " ? "space" : `“${name}”`);
/** @type {(rows: string[]) => Size} */
const sizeOf = (rows) => ({ rows: rows.length, columns: rows[0]?.length ?? 0 });

/**
 * `rows` at a size. New cells are `filler`.
 * @param {string[]} rows @param {Size} size @param {string} filler
 */
export function resized(rows, size, filler) {
  return Array.from({ length: size.rows }, (_, at) =>
    (rows[at] ?? "").padEnd(size.columns, filler).slice(0, size.columns),
  );
}

/**
 * `rows` with at least the cells that `size` shows.
 * @param {string[]} rows @param {Size} size @param {string} filler
 */
export function grown(rows, size, filler) {
  const own = sizeOf(rows);
  return resized(rows, { rows: Math.max(own.rows, size.rows), columns: Math.max(own.columns, size.columns) }, filler);
}

/**
 * `rows` with one cell changed. New cells that this needs are `filler`.
 * @param {string[]} rows @param {number} row @param {number} column @param {string} symbol @param {string} filler
 */
export function withCell(rows, row, column, symbol, filler) {
  return grown(rows, { rows: row + 1, columns: column + 1 }, filler).map((text, at) =>
    at === row ? text.slice(0, column) + symbol + text.slice(column + 1) : text,
  );
}

/**
 * The rule with nothing hidden.
 * @param {Rule} rule
 * @returns {Rule}
 */
export function trimmed(rule) {
  const symbols = rule.symbols.map((symbol) => ({ ...symbol, block: resized(symbol.block, rule.size, symbol.name) }));
  return { ...rule, symbols, start: resized(rule.start, rule.startSize, rule.start[0]?.[0] ?? "") };
}

/** @param {string} name @param {string[]} taken */
export function checkName(name, taken) {
  if (!/^[ -~]$/.test(name) || '?/,:"\\'.includes(name))
    throw new Mistake(`${spell(name)} cannot be a symbol. Use one letter, digit or mark, but not ? / , : " or \\.`);
  if (taken.includes(name)) throw new Mistake(`There is already a symbol ${spell(name)}.`);
}

/**
 * Checks blocks and a start, and makes their rule.
 * @param {[string, string[]][]} blocks @param {string[]} start
 * @returns {Rule}
 */
export function ruleOf(blocks, start) {
  const names = blocks.map(([name]) => name);
  if (names.length < 1) throw new Mistake("A rule needs at least one symbol.");
  if (names.length > MAX_SYMBOLS) throw beyond(`more than ${MAX_SYMBOLS} symbols`, `this rule has ${names.length}`);
  for (const [at, name] of names.entries()) checkName(name, names.slice(0, at));
  const [size, startSize] = [sizeOf(blocks[0]?.[1] ?? []), sizeOf(start)];
  /** @type {(size: Size) => string} */
  const measure = ({ rows, columns }) => `${rows} by ${columns}`;
  /** @type {(what: string, rows: string[]) => void} */
  const check = (what, rows) => {
    const own = sizeOf(rows);
    if (Math.min(own.rows, own.columns) < 1) throw new Mistake(`${what} needs from 1 to ${MAX_SIDE} rows and columns.`);
    if (rows.some((row) => row.length !== own.columns))
      throw new Mistake(`${what} must be ${measure(own)} cells throughout.`);
    if (Math.max(own.rows, own.columns) > MAX_SIDE)
      throw beyond(`a block or a start of more than ${MAX_SIDE} cells a side`, `this one is ${measure(own)}`);
    const foreign = [...rows.join("")].find((cell) => !names.includes(cell));
    if (foreign) throw new Mistake(`${what} has ${spell(foreign)}, which has no block of its own.`);
  };
  for (const [name, block] of blocks) check(`The block of ${spell(name)}`, block);
  const odd = blocks.find(([, block]) => measure(sizeOf(block)) !== measure(size));
  if (odd) {
    const first = `${spell(names[0] ?? "")} has ${measure(size)} cells`;
    throw beyond("blocks of different sizes", `${first} and ${spell(odd[0])} has ${measure(sizeOf(odd[1]))}`);
  }
  check("The start", start);
  if (size.rows * size.columns === 1) throw new Mistake("A block needs at least two cells.");
  return { symbols: blocks.map(([name, block]) => ({ name, block })), size, start, startSize, colours: {} };
}

/**
 * The rule in which `X` becomes a mask.
 * @param {string[]} mask
 */
export function maskRule(mask) {
  return ruleOf(
    [
      [".", resized([], sizeOf(mask), ".")],
      ["X", mask],
    ],
    ["X"],
  );
}

/**
 * The rule with `from` written as `to` in every block and in the start.
 * @param {Rule} rule @param {string} from @param {string} to
 * @returns {Rule}
 */
export function replaced(rule, from, to) {
  /** @type {(rows: string[]) => string[]} */
  const rewrite = (rows) => rows.map((row) => row.split(from).join(to));
  return {
    ...rule,
    symbols: rule.symbols.map((symbol) => ({ ...symbol, block: rewrite(symbol.block) })),
    start: rewrite(rule.start),
  };
}

/**
 * The blocks as the service takes them.
 * @param {Rule} rule
 */
export function writeBlocks(rule, separator = ",") {
  return trimmed(rule)
    .symbols.map(({ name, block }) => `${name}:${block.join("/")}`)
    .join(separator);
}
