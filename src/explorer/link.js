// The state in the URL's fragment. People keep these links, so every version must stay readable;
// docs/explorer.md gives the formats.

import { readCentre, readSide } from "./chooser.js";
import { wholeNumber } from "./field.js";
import { fractalOf } from "./fractal.js";
import { placeOfVersion1 } from "./link-v1.js";
import { Mistake, maskRule, readBlocks, ruleOf, writeBlocks } from "./rule.js";
import { MAX_CELL, MIN_CELL, UNIT } from "./view.js";

/**
 * @import {Source} from "./fractal.js"
 * @import {Rule} from "./rule.js"
 * @import {Service} from "./service.js"
 * @import {Scene, State} from "./state.js"
 * @import {View} from "./view.js"
 * @typedef {<T>(name: string, read: (text: string) => T) => T | undefined} Reader Gives a field, unless it is missing or wrong.
 */

/** The most that any server allows. It keeps a link from asking for endless arithmetic. */
const MAX_DEPTH = 100_000;

/** @param {Rule} rule */
const writeColours = ({ symbols }) =>
  symbols.flatMap(({ name, colour }) => (colour ? [`${name}:${colour.slice(1)}`] : [])).join();

/** @param {Scene} scene */
export function writeLink({ state: { source, depth, view, density }, fractal: { rule }, pattern }) {
  /** @type {(position: bigint) => string} */
  const decimal = (position) => `${position / UNIT}.${String(position % UNIT).padStart(3, "0")}`;
  const fields = {
    v: 2,
    fractal: source.kind,
    ...(source.kind === "carpet" && { n: source.n, k: source.k }),
    ...(source.kind === "rule" && { rule: writeBlocks(rule), start: rule.start.join("/"), colors: writeColours(rule) }),
    depth,
    ...(view && { level: view.level, row: decimal(view.row), col: decimal(view.col), cell: view.cell }),
    density,
    pattern: pattern.rows.join("/"),
  };
  const given = Object.entries(fields).filter(([, value]) => value !== null && value !== "");
  const text = String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
  return `#${text.replace(/%(2F|3F|3A|2C)/g, decodeURIComponent)}`;
}

/**
 * The state that a link describes. What is wrong with it is left out, and named in `linkFault`.
 * @param {string} fragment @param {State} present Keeps what a link does not hold, such as a rule that is not in use.
 * @param {Service} service @param {{width: number, height: number}} screen
 * @returns {State}
 */
export function readLink(fragment, present, service, screen) {
  const fields = new URLSearchParams(fragment.replace(/^#/, ""));
  const version = fields.get("v") ?? "1";
  if (!["1", "2"].includes(version)) {
    return { ...readLink("", present, service, screen), linkFault: "This link is from a newer version of fractald." };
  }

  let linkFault = "";
  /** @type {Reader} */
  const read = (name, read) => {
    const text = fields.get(name);
    try {
      return text === null ? undefined : read(text);
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      linkFault ||= `Part of this link, “${name}=${text?.slice(0, 50)}”, was left out. ${error.message}`;
      return undefined;
    }
  };
  const source = readSource(read, present.source, service);
  const given = readPlace(read, version);
  const place =
    version === "1"
      ? placeOfVersion1(given, fractalOf(source, service.presets), screen, service.maxDepth)
      : {
          depth: given.depth ?? null,
          view: isView(given) ? { level: given.level, row: given.row, col: given.col, cell: given.cell } : null,
        };
  if (
    version === "2" &&
    !place.view &&
    [given.level, given.row, given.col, given.cell].some((part) => part !== undefined)
  ) {
    linkFault ||= "This link's position is incomplete, so the whole grid is shown.";
  }
  if (place.depth !== null && place.depth > service.maxDepth) {
    linkFault ||= `This link is at depth ${place.depth}, but the service stops at ${service.maxDepth}.`;
    place.depth = service.maxDepth;
  }
  const pattern = (fields.get("pattern") ?? "").replaceAll("/", "\n");
  return { ...present, source, ...place, density: fields.get("density"), pattern, match: null, typo: null, linkFault };
}

/** @type {(given: Partial<View>) => given is View} */
const isView = (given) => [given.level, given.row, given.col, given.cell].every((part) => part !== undefined);

/**
 * @param {Reader} read @param {Source} present @param {Service} service
 * @returns {Source}
 */
function readSource(read, present, { presets, undrawable }) {
  const kind = read("fractal", (text) => {
    if (["carpet", "mask", "rule"].includes(text) || presets.some(({ name }) => name === text)) return text;
    throw new Mistake(undrawable.get(text) ?? "There is no such fractal.");
  });
  if (kind === undefined || kind === "carpet") {
    const n = read("n", readSide) ?? 3;
    return { ...present, kind: "carpet", n, k: read("k", (text) => readCentre(text, n)) ?? 2 - (n % 2) };
  }
  if (kind !== "mask" && kind !== "rule") return { ...present, kind };

  const own = kind === "mask" ? read("mask", (text) => maskRule(text.split("/"))) : readRule(read);
  /** @type {(rule: Rule) => string} */
  const shown = (rule) =>
    JSON.stringify([fractalOf({ ...present, kind: "rule", own: rule }, []).key, writeColours(rule)]);
  // The present rule may hold cells that its size hides.
  return { ...present, kind: "rule", own: own && shown(own) !== shown(present.own) ? own : present.own };
}

/** @param {Reader} read */
function readRule(read) {
  const given = read("rule", (text) => {
    const blocks = readBlocks(text);
    return { blocks, fromFirst: ruleOf(blocks, [blocks[0]?.[0] ?? ""]) };
  });
  if (!given) return undefined;
  const rule = read("start", (text) => ruleOf(given.blocks, text.split("/"))) ?? given.fromFirst;
  const colours = read("colors", (text) => {
    if (!/^(.:[0-9a-f]{6}(,|$))*$/i.test(text))
      throw new Mistake("A colour is a symbol and six hex digits, such as X:c0392b.");
    return new Map(text.split(",").map((entry) => [entry[0], `#${entry.slice(2).toLowerCase()}`]));
  });
  return { ...rule, symbols: rule.symbols.map((symbol) => ({ ...symbol, colour: colours?.get(symbol.name) })) };
}

/**
 * @param {Reader} read @param {string} version
 * @returns {Partial<View> & {depth?: number}}
 */
function readPlace(read, version) {
  /** @param {string} text */
  const position = (text) => {
    const [, whole, fraction = ""] = /^(\d+)(?:\.(\d{1,3}))?$/.exec(text) ?? [];
    if (whole) return BigInt(whole + fraction.padEnd(3, "0"));
    throw new Mistake("A position is a number with up to three decimals.");
  };
  const least = version === "1" ? MIN_CELL : 0.001;
  /** @param {string} text */
  const cell = (text) => {
    if (Number(text) >= least && Number(text) <= MAX_CELL) return Number(text);
    throw new Mistake(`A cell is from ${least} to ${MAX_CELL} pixels.`);
  };
  return {
    depth: read("depth", (text) => (text === "auto" ? undefined : wholeNumber(text, "The depth", 0, MAX_DEPTH))),
    level: read("level", (text) => wholeNumber(text, "The level", 0, MAX_DEPTH)),
    row: read("row", position),
    col: read("col", position),
    cell: read("cell", cell),
  };
}
