// A rule, the checks that the page can draw it, and the page's own way to write it as text.

import { isBox, mapCells, resized, rowsOf, sizeOf } from "./grid.js";
import { MAX_SIDE, Mistake, attempt } from "./values.js";

export const MAX_SYMBOLS = 16;
/** In an L-system, these stay as they are if they have no block. */
const CONSTANT = /[A-Za-z+\-|[\]]/;

/**
 * @typedef {{name: string, block: string[]}} RuleSymbol
 * @typedef {{angle: string, heading?: string, depth?: string}} Labels What the labelled lines of a text give, or "".
 * @typedef {Labels & {symbols: RuleSymbol[], start: string[]}} Rule
 */

/**
 * A limit of the page's own, which the service does not share.
 * @param {string} what @param {string} found
 */
const beyond = (what, found) => new Mistake(`The explorer cannot draw ${what}, though the API can: ${found}.`);

/**
 * A symbol in a sentence.
 * @param {string} name
 */
export const spell = (name) => (name === " " ? "space" : `“${name}”`);

/**
 * A symbol on a button or in a box, where a space could not be seen.
 * @param {string} name
 */
export const visible = (name) => (name === " " ? "␣" : name);

/** @param {Rule} rule */
export const gridsOf = ({ symbols, start }) => [...symbols.map(({ block }) => block), start];

/** @param {string} name @param {string[]} taken */
export function checkName(name, taken) {
  if (!/^[ -~]$/.test(name) || '?/,:"\\'.includes(name))
    throw new Mistake(`${spell(name)} cannot be a symbol. Use one letter, digit or mark, but not ? / , : " or \\.`);
  if (taken.includes(name)) throw new Mistake(`There is already a symbol ${spell(name)}.`);
}

/**
 * Checks blocks and a start, and makes their rule. Whether unequal blocks fit together is for the service to say.
 * @param {[string, string[]][]} blocks @param {string[]} start @param {Labels} labels
 * @returns {Rule}
 */
export function ruleOf(blocks, start, labels = { angle: "" }) {
  const names = blocks.map(([name]) => name);
  if (names.length < 1) throw new Mistake("A rule needs at least one symbol.");
  if (names.length > MAX_SYMBOLS) throw beyond(`more than ${MAX_SYMBOLS} symbols`, `this rule has ${names.length}`);
  for (const [at, name] of names.entries()) checkName(name, names.slice(0, at));

  /** @type {(what: string, rows: string[]) => void} */
  const check = (what, rows) => {
    if (!isBox(rows)) throw new Mistake(`${what} needs some cells, in rows of one length.`);
    const size = sizeOf(rows);
    const [most, found] = [rows.length === 1 ? MAX_SIDE ** 2 : MAX_SIDE, Math.max(...Object.values(size))];
    if (found > most) throw beyond(`a block or a start of more than ${most} cells a side`, `this one has ${found}`);
    const foreign = [...rows.join("")].find((cell) => !names.includes(cell));
    if (foreign) throw new Mistake(`${what} has ${spell(foreign)}, which has no block of its own.`);
  };
  for (const [name, block] of blocks) if (block.length > 0) check(`The block of ${spell(name)}`, block);
  check("The start", start);
  return { symbols: blocks.map(([name, block]) => ({ name, block })), start, ...labels };
}

/**
 * The rule in which `X` becomes a flat mask.
 * @param {string[]} mask
 */
export function maskRule(mask) {
  const blank = resized([], sizeOf(mask), ".");
  return ruleOf(Object.entries({ ".": blank, X: mask }), ["X"]);
}

/**
 * The rule with `from` written as `to` in every block and in the start.
 * @param {Rule} rule @param {string} from @param {string} to
 * @returns {Rule}
 */
export function replaced(rule, from, to) {
  /** @type {(rows: string[]) => string[]} */
  const rewrite = (rows) => mapCells(rows, (cell) => (cell === from ? to : cell));
  const symbols = rule.symbols.map((symbol) => ({ ...symbol, block: rewrite(symbol.block) }));
  return { ...rule, symbols, start: rewrite(rule.start) };
}

/**
 * The blocks as the service takes them.
 * @param {RuleSymbol[]} symbols
 */
export const writeBlocks = (symbols, separator = ",") =>
  symbols.map(({ name, block }) => `${name}:${block.join("/")}`).join(separator);

/**
 * Whether these are the blocks of an L-system: single rows, some with a turn or a branch among other cells.
 * @param {string[][]} blocks
 */
const isLSystem = (blocks) =>
  blocks.every((block) => block.length <= 1) && blocks.some(([row = ""]) => row.length > 1 && /[+\-[]/.test(row));

/**
 * A block a line, and then the start. An L-system's constants are left out.
 * @param {Rule} rule
 */
export function writeRule({ symbols, start, angle, heading, depth }) {
  const used = [...start, ...symbols.flatMap(({ name, block }) => (block[0] === name ? [] : block))].join("");
  const mayOmit = isLSystem(symbols.map(({ block }) => block));
  /** @param {RuleSymbol} symbol */
  const isImplied = ({ name, block }) => mayOmit && block[0] === name && CONSTANT.test(name) && used.includes(name);
  const blocks = symbols.filter((symbol) => !isImplied(symbol));
  const labels = Object.entries({ start: start.join("/"), angle, heading, depth }).filter(([, value]) => value);
  return [writeBlocks(blocks, "\n"), ...labels.map((label) => label.join(":"))].join("\n");
}

/**
 * The rule of a plain text that `writeRule` could have written, which needs no request to read. It is `null` for any other.
 * @param {string} text
 */
export function plainRule(text) {
  const [, lines = "", start = "", angle = ""] = /^((?:.:.*\n)+)start:(.+)(?:\nangle:(\d+))?$/.exec(text) ?? [];
  /** @type {[string, string[]][]} */
  const blocks = (lines.match(/.+/g) ?? []).map((line) => [line.charAt(0), rowsOf(line.slice(2))]);
  if (isLSystem(blocks.map(([, block]) => block))) {
    const cells = [...new Set(blocks.flatMap(([, block]) => block).join("") + start)].sort();
    const constants = cells.filter((cell) => CONSTANT.test(cell) && !blocks.some(([name]) => name === cell));
    for (const name of constants) blocks.push([name, [name]]);
  }
  const rule = attempt(() => ruleOf(blocks, rowsOf(start), { angle }));
  return rule instanceof Mistake ? null : rule;
}
