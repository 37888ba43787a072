// Reads which fractal a link shows.

import { carpetOf, fractalOf } from "../model/fractal.js";
import { rowsOf } from "../model/grid.js";
import { maskRule, plainRule, ruleOf, spell } from "../model/rule.js";
import { DEFAULT_STATE, ownOf } from "../model/state.js";
import { Mistake, readCentre, readSide } from "../model/values.js";

/**
 * @import {Fractal} from "../model/fractal.js"
 * @import {Rule} from "../model/rule.js"
 * @import {Choices, Own} from "../model/state.js"
 * @import {Service} from "../service/description.js"
 * @import {Reader} from "./reader.js"
 */

/**
 * The fractal, and the choices that give it.
 * @param {Reader} link @param {number} version
 * @param {Own} own It is kept unless the link has a rule. @param {Service} service
 * @returns {{fractal: Fractal, choices: Partial<Choices>}}
 */
export function readFractal(link, version, own, { presets }) {
  const kind = link.take("fractal", (text) => {
    if (["carpet", "mask", "rule"].includes(text) || presets.has(text)) return text;
    throw new Mistake("There is no such fractal.");
  });
  const preset = presets.get(kind ?? "");
  if (preset) return { fractal: preset, choices: { kind: preset.name, own } };
  if (kind === undefined || kind === "carpet") {
    const n = link.take("n", readSide) ?? 3;
    const k = link.take("k", (text) => readCentre(text, n)) ?? 2 - (n % 2);
    return { fractal: carpetOf(n, k), choices: { kind: "carpet", n: String(n), k: String(k), own } };
  }

  const missing = `This link has no ${kind}, so “Your own rule” is shown as it was.`;
  const rule = kind === "mask" ? link.take("mask", (text) => maskRule(rowsOf(text)), missing) : readRule(link, missing);
  if (rule) {
    // Before version 4, a solid's colours went by the order of its rule, as a grid's do.
    const places = Object.fromEntries(version < 4 ? rule.symbols.map(({ name }, place) => [name, place]) : []);
    const palette = { places, chosen: readColours(link, "colors", rule) };
    return { fractal: fractalOf("rule", rule), choices: { kind: "rule", own: ownOf(rule, palette) } };
  }
  const present = plainRule(own.text) ?? plainRule(DEFAULT_STATE.own.text);
  return { fractal: present ? fractalOf("rule", present) : carpetOf(3, 1), choices: { kind: "rule", own } };
}

/**
 * @param {Reader} link @param {string} missing
 * @returns {Rule | undefined}
 */
function readRule(link, missing) {
  /** @param {string} text */
  const read = (text) => {
    const blocks = readBlocks(text);
    return { blocks, fromFirst: ruleOf(blocks, [blocks[0]?.[0] ?? ""]) };
  };
  const given = link.take("rule", read, missing);
  return given && (link.take("start", (text) => ruleOf(given.blocks, rowsOf(text))) ?? given.fromFirst);
}

/** @param {Reader} link @param {string} field @param {Rule} rule */
export function readColours(link, field, { symbols }) {
  const entries = link.take(field, (text) => {
    if (/^(.:[0-9a-f]{6}(,|$))*$/i.test(text)) return text.split(",").filter(Boolean);
    throw new Mistake("A colour is a symbol and six hex digits, such as X:c0392b.");
  });
  /** @type {Record<string, string>} */
  const chosen = {};
  for (const entry of entries ?? []) {
    const name = entry.charAt(0);
    if (symbols.some((symbol) => symbol.name === name)) chosen[name] = `#${entry.slice(2).toLowerCase()}`;
    else link.leaveOut(`${field}=${entry}`, `The rule has no symbol ${spell(name)}.`);
  }
  return chosen;
}

/**
 * A link's `rule`: `A:AB/BA`, with commas or line ends between entries. An arrow may stand for the colon.
 * @param {string} text
 * @returns {[string, string[]][]}
 */
function readBlocks(text) {
  const spaceIsSymbol = /(^|[,\n]) :/.test(text);
  return text
    .split(/[,\r\n]/)
    .filter((entry) => entry.trim() !== "")
    .map((entry) => {
      const [, name, block] = /^(.)\s*(?::|->|→)(.*)$/.exec(spaceIsSymbol ? entry : entry.trim()) ?? [];
      if (name === undefined || block === undefined)
        throw new Mistake(`“${entry.slice(0, 20)}” is not a symbol and its block, such as A:AB/BA.`);
      return [name, rowsOf(spaceIsSymbol ? block : block.replace(/\s/g, ""))];
    });
}
