// Asks the service what typed text means, so that it means here what it means to the API.

import { fractalOf } from "../model/fractal.js";
import { rowsOf } from "../model/grid.js";
import { plainRows } from "../model/pattern.js";
import { plainRule, ruleOf } from "../model/rule.js";
import { Mistake, attempt } from "../model/values.js";
import { send, urlOf } from "./client.js";
import { Query } from "./query.js";

/**
 * @import {Fractal} from "../model/fractal.js"
 * @import {RuleReading, Surroundings} from "../model/scene.js"
 * @import {Asker} from "./query.js"
 * @import {Labels} from "../model/rule.js"
 * @typedef {Labels & {blocks: [string, string][], start: string, meanings?: [string, string][]}} Reading
 *   Rows have `/` between them. A text that is in doubt has only its `meanings`.
 */

/**
 * @param {Record<string, unknown>} fields @param {AbortSignal} signal
 * @returns {Promise<Reading & {pattern: string, drawing: string[]}>} Which members it has goes by the fields.
 */
export const read = async (fields, signal) =>
  (await send({ url: urlOf("explorer/read"), body: JSON.stringify(fields) }, signal)).json();

/**
 * @param {string} text @param {AbortSignal} signal
 * @returns {Promise<RuleReading>}
 */
async function readRule(text, signal) {
  const { blocks, start, angle, heading, depth, meanings } = await read({ text }, signal);
  if (meanings?.length === 1) return { meanings, mistake: "Do you mean this preset?" };
  if (meanings) return { meanings, mistake: "This text has several meanings. Which is yours?" };
  /** @type {[string, string[]][]} */
  const symbols = blocks.map(([name, block]) => [name, rowsOf(block)]);
  const fractal = attempt(() => fractalOf("rule", ruleOf(symbols, rowsOf(start), { angle, heading, depth })));
  return fractal instanceof Mistake ? { mistake: fractal.message } : { fractal, mistake: "" };
}

/**
 * The page reads its own spelling by itself, so that a click on a cell shows at once.
 * @param {string} text
 */
function readPlainRule(text) {
  const rule = plainRule(text);
  const fractal = rule && fractalOf("rule", rule);
  // Only the service can tell whether unequal blocks fit together.
  return fractal?.block || fractal?.isWord ? fractal : null;
}

/**
 * @param {Asker} asker
 * @returns {Surroundings["readRule"]}
 */
export function ruleReader(asker) {
  /** @type {Query<RuleReading>} */
  const query = new Query(asker, 60);
  /** @type {{text: string | null, fractal: Fractal | null}} Each frame asks. */
  let last = { text: null, fractal: null };
  return (text) => {
    if (text !== last.text) last = { text, fractal: text ? readPlainRule(text) : null };
    const { value, error } = query.ask(!last.fractal && text?.trim() && [text], (signal) =>
      readRule(text ?? "", signal),
    );
    if (text?.trim() === "") return { mistake: "Type or paste a rule, a mask or an L-system." };
    return last.fractal ? { fractal: last.fractal, mistake: "" } : (value ?? { mistake: error });
  };
}

/**
 * @param {Asker} asker
 * @returns {Surroundings["readPattern"]}
 */
export function patternReader(asker) {
  /** @type {Query<string[]>} */
  const query = new Query(asker, 60);
  /** @type {{text: string, fractal?: Fractal, rows: string[] | null}} A pattern may be long, and each frame asks. */
  let last = { text: "", rows: [] };
  return (text, fractal) => {
    if (text !== last.text || fractal !== last.fractal) last = { text, fractal, rows: plainRows(text, fractal) };
    const { names, isWord, isSolid } = fractal;
    const { value, error } = query.ask(!last.rows && [text, names, isWord, isSolid], async (signal) => {
      // The reading depends only on the rule's symbols, and on whether it makes a word or a solid.
      const rule = Object.fromEntries(names.map((name) => [name, isWord ? name + name : `${name}/${name}`]));
      const fields = { rule, start: names[0], pattern: text, shape: isSolid ? "solid" : "flat" };
      return rowsOf((await read(fields, signal)).pattern);
    });
    return { rows: last.rows ?? value ?? [], mistake: error };
  };
}
