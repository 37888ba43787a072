// A rule worked out in full: its symbols, its axes, and how the service is asked about it.

import { Axis } from "./axis.js";
import { Counter } from "./counts.js";
import { resized, sizeOf } from "./grid.js";
import { gridsOf, ruleOf, writeBlocks } from "./rule.js";

/**
 * @import {Size} from "./grid.js"
 * @import {Rule} from "./rule.js"
 * @typedef {object} Fractal
 * @property {string} name "carpet", "rule" or a preset's, as the chooser and a link have it.
 * @property {Rule} rule
 * @property {string[]} names The symbols, in the rule's order.
 * @property {string[]} alphabet The same, in the service's order.
 * @property {string} figure The symbol that it draws with.
 * @property {Record<keyof Size, Axis>} axes
 * @property {Size | null} block The size of every block, unless they differ.
 * @property {Counter} counter
 * @property {string[]} lasting The symbols that every symbol leads to in the end, so that they never fade out.
 * @property {boolean} isSolid
 * @property {boolean} isWord Whether it has one row at every depth.
 * @property {boolean} isText Whether it is a word with no blank, which is there to be read rather than looked at.
 * @property {boolean} hasTurns Whether it is a word that seems meant for a turtle.
 * @property {string} prefix
 * @property {Record<string, string | number>} fields
 * @property {string} key Equal for equal grids.
 * @property {string} shape Equal for grids that have the same size at each depth.
 */

const BLANKS = [" ", "."];

/**
 * @param {string} name @param {Rule} rule
 * @param {Record<string, string | number>} [fields] What stands for the rule in a request, if not its blocks.
 * @returns {Fractal}
 */
export function fractalOf(name, rule, fields = { rule: writeBlocks(rule.symbols), start: rule.start.join("/") }) {
  const names = rule.symbols.map((symbol) => symbol.name);
  /** @type {(name: string) => number} */
  const rank = (name) => name.charCodeAt(0) - (BLANKS.includes(name) ? 128 : 0);
  const axes = { layers: new Axis(rule, "layers"), rows: new Axis(rule, "rows"), columns: new Axis(rule, "columns") };
  const isSolid = gridsOf(rule).some((rows) => rows.includes(""));
  const isWord = gridsOf(rule).every((rows) => rows.length <= 1);
  const prefix = isSolid ? "solid" : name === "carpet" ? name : "fractal";
  const lengths = Object.values(axes).map((axis) => [0, 1, 2, 7].map((level) => axis.length(level)));
  return {
    name,
    rule,
    names,
    alphabet: [...names].sort((one, other) => rank(one) - rank(other)),
    figure: rule.start[0]?.[0] ?? "",
    axes,
    block: Object.values(axes).every((axis) => axis.base) ? sizeOf(rule.symbols[0]?.block ?? []) : null,
    counter: new Counter(
      names,
      rule.symbols.map(({ block }) => block.join("")),
    ),
    lasting: names.filter((name) => ancestorsOf(name, rule).size === names.length),
    isSolid,
    isWord,
    isText: isWord && !names.some((name) => BLANKS.includes(name)),
    hasTurns: isWord && (rule.angle !== "" || (/[+-]/.test(names.join("")) && /[a-z]/i.test(names.join("")))),
    prefix,
    fields,
    key: JSON.stringify([prefix, fields]),
    shape: String(lengths),
  };
}

/**
 * A symbol, and those that ever become it.
 * @param {string} name @param {Rule} rule
 */
function ancestorsOf(name, { symbols }) {
  const found = new Set([name]);
  for (const child of found) {
    for (const parent of symbols) if (parent.block.some((row) => row.includes(child))) found.add(parent.name);
  }
  return found;
}

/** @type {Fractal | null} */
let lastCarpet = null;

/** @param {number} n @param {number} k */
export function carpetOf(n, k) {
  if (lastCarpet?.fields.n === n && lastCarpet.fields.k === k) return lastCarpet;
  const margin = (n - k) / 2;
  const block = Array.from({ length: n }, (_, row) =>
    ("0".repeat(margin) + (row < margin || row >= n - margin ? "" : "1".repeat(k))).padEnd(n, "0"),
  );
  const hole = resized([], { rows: n, columns: n }, "1");
  return (lastCarpet = fractalOf("carpet", ruleOf(Object.entries({ 0: block, 1: hole }), ["0"]), { n, k }));
}

/**
 * Whether a cell's ancestor can stand in for it. Unequal blocks would be distorted, and a solid's layer may miss all
 * that its ancestors hold.
 * @param {Fractal} fractal
 */
export const hasStandIns = ({ block, isSolid }) => block !== null && !isSolid;
