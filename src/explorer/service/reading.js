// Asks the service what typed text means, so that it means here what it means to the API.

import { fractalOf } from "../model/fractal.js";
import { rowsOf } from "../model/grid.js";
import { withoutLabels } from "../model/labels.js";
import { plainRows } from "../model/pattern.js";
import { plainRule, ruleOf } from "../model/rule.js";
import { Mistake, attempt } from "../model/values.js";
import { send, urlOf } from "./client.js";
import { Query } from "./query.js";

/**
 * @import {Fractal} from "../model/fractal.js"
 * @import {Surroundings} from "../model/scene.js"
 * @import {Asker} from "./query.js"
 * @typedef {{blocks: [string, string][], start: string, pattern: string | null}} Reading Rows have `/` between them.
 */

/** A rule has one of these, and a mask does not, but for the words that numpy and Excel add to it. */
const ARROW = /(?<!dtype|sep|size)[:=→↦]|->/;
/** Layers, as plain text or a literal writes them. */
const LAYERS = /\/\/|(?:[[{]\s*){3}(?:[\d"']|True|False)/;

/**
 * @param {Record<string, unknown>} fields @param {AbortSignal} signal
 * @returns {Promise<Reading>}
 */
const read = async (fields, signal) =>
  (await send({ url: urlOf("explorer/read"), body: JSON.stringify(fields) }, signal)).json();

/**
 * Reads a rule or a mask, and any labelled lines among its entries.
 * @param {string} text @param {AbortSignal} signal
 * @returns {Promise<Fractal | Mistake>}
 */
async function readRule(text, signal) {
  const parts = attempt(() => withoutLabels(text));
  if (parts instanceof Mistake) return parts;
  const { blocks, start, angle } = parts;
  const isRule = ARROW.test(blocks);
  const isSolid = LAYERS.test(text) || (!isRule && /\n\s*\n/.test(blocks.trim()));
  const fields = { [isRule ? "rule" : "mask"]: blocks, start, shape: isSolid ? "solid" : "either" };
  const reading = await read(fields, signal);
  /** @type {[string, string[]][]} */
  const symbols = reading.blocks.map(([name, block]) => [name, rowsOf(block)]);
  return attempt(() => fractalOf("rule", ruleOf(symbols, rowsOf(reading.start), angle)));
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
  /** @type {Query<Fractal | Mistake>} */
  const query = new Query(asker, 60);
  /** @type {{text: string | null, fractal: Fractal | null}} Each frame asks. */
  let last = { text: null, fractal: null };
  return (text) => {
    if (text !== last.text) last = { text, fractal: text ? readPlainRule(text) : null };
    const { value, error } = query.ask(!last.fractal && text?.trim() && [text], (signal) =>
      readRule(text ?? "", signal),
    );
    if (text?.trim() === "") return { mistake: "Type or paste a rule, a mask or an L-system." };
    return value instanceof Mistake ? { mistake: value.message } : { fractal: last.fractal ?? value, mistake: error };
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
      return rowsOf((await read({ rule, pattern: text, shape: isSolid ? "solid" : "flat" }, signal)).pattern ?? "");
    });
    return { rows: last.rows ?? value ?? [], mistake: error };
  };
}
