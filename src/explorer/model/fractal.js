// What the user has chosen, worked out in full: its rule, and how the service is asked about it.

import { resized, ruleOf, trimmed, writeBlocks } from "./rule.js";

/**
 * @import {Rule} from "./rule.js"
 * @typedef {{name: string, rule: Record<string, string[]>, start: string}} Preset
 * @typedef {{kind: string, n: number, k: number, own: Rule}} Source
 *   `kind` is "carpet", "rule" or a preset's name. The rest is kept while it is not in use.
 * @typedef {object} Fractal
 * @property {string} name
 * @property {Rule} rule
 * @property {string[]} names The symbols, in the rule's order.
 * @property {string[]} alphabet The same, in the service's order.
 * @property {string} figure The symbol that it draws with.
 * @property {string} prefix
 * @property {Record<string, string | number>} fields
 * @property {string} key Equal for equal grids.
 */

/** @type {WeakMap<Source, Fractal>} */
const known = new WeakMap();

/** @param {number} n @param {number} k */
function carpetRule(n, k) {
  const margin = (n - k) / 2;
  const block = Array.from({ length: n }, (_, row) =>
    ("0".repeat(margin) + (row < margin || row >= n - margin ? "" : "1".repeat(k))).padEnd(n, "0"),
  );
  return ruleOf(
    [
      ["0", block],
      ["1", resized([], { rows: n, columns: n }, "1")],
    ],
    ["0"],
  );
}

/**
 * @param {Source} source @param {Preset[]} presets
 * @returns {Fractal}
 */
export function fractalOf(source, presets) {
  const { kind, n, k, own } = source;
  /** @type {() => Pick<Fractal, "rule" | "prefix" | "fields">} */
  const describe = () => {
    const preset = presets.find(({ name }) => name === kind);
    if (preset)
      return { rule: ruleOf(Object.entries(preset.rule), [preset.start]), prefix: "fractal", fields: { preset: kind } };
    if (kind === "carpet") return { rule: carpetRule(n, k), prefix: "carpet", fields: { n, k } };
    const rule = trimmed(own);
    return { rule, prefix: "fractal", fields: { rule: writeBlocks(rule), start: rule.start.join("/") } };
  };
  let fractal = known.get(source);
  if (!fractal) {
    const { rule, prefix, fields } = describe();
    const names = rule.symbols.map(({ name }) => name);
    /** @type {(name: string) => number} */
    const rank = (name) => name.charCodeAt(0) - (" .".includes(name) ? 128 : 0);
    const alphabet = [...names].sort((one, other) => rank(one) - rank(other));
    fractal = {
      name: kind,
      rule,
      names,
      alphabet,
      figure: rule.start[0]?.[0] ?? "",
      prefix,
      fields,
      key: JSON.stringify(fields),
    };
    known.set(source, fractal);
  }
  return fractal;
}
