// Asks the service what typed text means, so that it means here what it means to the API.

import { plainRows } from "../model/pattern.js";
import { send, urlOf } from "./client.js";
import { Query } from "./query.js";

/**
 * @import {Fractal} from "../model/fractal.js"
 * @import {Pattern} from "../model/pattern.js"
 * @import {Asker} from "./query.js"
 * @typedef {{blocks: [string, string][], start: string, pattern: string | null}} Reading Rows have `/` between them.
 */

/** The page's own line among a rule's entries. Its value runs up to the next entry. A `;` that ends a line may be a cell. */
const START = /(?:^|[,;\n])[ \t]*start\s*[:=](.*?)(?=(?:[,\n]|;(?!\n))[\s{[(]*["']?\S["']?\s*(?::|=|->|→|↦)|$)/is;

/**
 * @param {{rule: unknown, start?: string, pattern?: string}} fields @param {AbortSignal} signal
 * @returns {Promise<Reading>}
 */
const read = async (fields, signal) =>
  (await send({ url: urlOf("explorer/read"), body: JSON.stringify(fields) }, signal)).json();

/**
 * Reads blocks, and a line `start:…`. With no such line, the rule starts from its first symbol.
 * @param {string} text @param {AbortSignal} signal
 */
export function readRule(text, signal) {
  const [rule, start] = [text.replace(START, ""), START.exec(text)?.[1]];
  const spaceIsSymbol = /(^|[,\n]) :/.test(rule);
  return read({ rule, start: spaceIsSymbol ? start : start?.replace(/^ +/, "") }, signal);
}

/**
 * @param {Asker} asker
 * @returns {(text: string, fractal: Fractal) => Pattern}
 */
export function patternReader(asker) {
  /** @type {Query<string[]>} */
  const query = new Query(asker, 60);
  /** @type {{text: string, names: string[], rows: string[] | null}} A pattern may be long, and each frame asks. */
  let last = { text: "", names: [], rows: [] };
  return (text, { names, rule: { size, startSize } }) => {
    if (text !== last.text || names !== last.names) last = { text, names, rows: plainRows(text, names) };
    const isWord = size.rows === 1 && startSize.rows === 1;
    const { value, error } = query.ask(!last.rows && [text, names, isWord], async (signal) => {
      // The reading depends only on the rule's symbols, and on whether it makes a word.
      const rule = Object.fromEntries(names.map((name) => [name, isWord ? name + name : `${name}/${name}`]));
      return (await read({ rule, pattern: text }, signal)).pattern?.split("/") ?? [];
    });
    return { rows: last.rows ?? value ?? [], mistake: error };
  };
}
