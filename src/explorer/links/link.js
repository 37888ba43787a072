// The state in the URL's fragment. People keep these links, so every version must stay readable;
// docs/explorer.md gives the formats.

import { MAX_CELL, MIN_CELL, UNIT } from "../model/camera.js";
import { writeColours } from "../model/colours.js";
import { withoutRuleDrafts } from "../model/drafts.js";
import { fractalOf } from "../model/fractal.js";
import { maskRule, ruleOf, spell, trimmed, writeBlocks } from "../model/rule.js";
import { densitySymbol } from "../model/state.js";
import { Mistake, attempt, readCentre, readSide, wholeNumber } from "../model/values.js";
import { placeOfVersion1 } from "./version-1.js";

/**
 * @import {View} from "../model/camera.js"
 * @import {Source} from "../model/fractal.js"
 * @import {Rule} from "../model/rule.js"
 * @import {Scene, State, Surroundings} from "../model/state.js"
 * @import {Service} from "../service/description.js"
 */

/** The most that any server allows. It keeps a link from asking for endless arithmetic. */
const MAX_DEPTH = 100_000;

/** @param {Record<string, string | number | null>} fields */
function write(fields) {
  const given = Object.entries({ v: "2", ...fields }).filter(([, value]) => value !== null && value !== "");
  const text = String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
  return `#${text.replace(/%(2F|3F|3A|2C)/g, decodeURIComponent)}`;
}

/** @param {Rule} rule */
function ruleFields(rule) {
  /** @type {[string, string][]} */
  const chosen = rule.symbols.map(({ name }) => [name, rule.colours[name] ?? ""]);
  const colors = writeColours(chosen.filter(([, colour]) => colour));
  return { rule: writeBlocks(rule), start: trimmed(rule).start.join("/"), colors };
}

/** @param {Rule} rule */
export const writeRuleLink = (rule) => write({ fractal: "rule", ...ruleFields(rule) });

/** @param {Scene} scene */
export function writeLink({ state, fractal, pattern }) {
  const { source, depth, view } = state;
  /** @type {(position: bigint) => string} */
  const decimal = (position) => `${position / UNIT}.${String(position % UNIT).padStart(3, "0")}`;
  return write({
    fractal: source.kind,
    ...(source.kind === "carpet" && { n: source.n, k: source.k }),
    ...(source.kind === "rule" && ruleFields(source.own)),
    depth,
    ...(view && { level: view.level, row: decimal(view.row), col: decimal(view.col), cell: view.cell }),
    density: densitySymbol(state, fractal),
    pattern: pattern.rows.join("/") || state.pattern.replaceAll("\n", "/"),
  });
}

/** Hands out a link's fields, and remembers what is wrong with them. */
class Reader {
  /** @type {string[]} */
  faults = [];
  #unread;

  /** @param {string} fragment */
  constructor(fragment) {
    this.#unread = [...new URLSearchParams(fragment.replace(/^#/, ""))];
  }

  /**
   * A field, unless it is missing or wrong.
   * @template T
   * @param {string} name @param {(text: string) => T} read It may throw a Mistake.
   * @param {string} [ifMissing] The fault if it is not there.
   */
  take(name, read, ifMissing) {
    const at = this.#unread.findIndex(([other]) => other === name);
    if (at < 0 && ifMissing) this.faults.push(ifMissing);
    const text = at < 0 ? undefined : this.#unread.splice(at, 1)[0]?.[1];
    const value = text === undefined ? undefined : attempt(() => read(text));
    if (!(value instanceof Mistake)) return value;
    this.leaveOut(`${name}=${text}`, value.message);
    return undefined;
  }

  /** @param {string} part @param {string} why */
  leaveOut(part, why) {
    this.faults.push(`Part of this link, “${part.slice(0, 60)}”, was left out. ${why}`);
  }

  /** The first few faults. A field that nothing took is one, unless another fault may explain it. */
  report() {
    if (this.faults.length === 0) {
      for (const [name, text] of this.#unread) this.leaveOut(`${name}=${text}`, "It has no meaning beside the rest.");
    }
    return this.faults.slice(0, 3).join(" ");
  }
}

/**
 * The state that a link describes. What is wrong with it is left out, and named in `linkFault`.
 * @param {string} fragment @param {State} present Keeps what a link does not hold, such as a rule that is not in use.
 * @param {Surroundings} surroundings
 * @returns {State}
 */
export function readLink(fragment, present, surroundings) {
  const [link, { service, screen }] = [new Reader(fragment), surroundings];
  const version = link.take("v", String) ?? "1";
  if (!["1", "2"].includes(version)) {
    return { ...readLink("", present, surroundings), linkFault: "This link is from a newer version of fractald." };
  }

  const source = readSource(link, present.source, service);
  const fractal = fractalOf(source, service.presets);
  const given = readPlace(link, version);
  const { depth = null, ...parts } = given;
  const place =
    version === "1"
      ? placeOfVersion1(given, fractal, screen, service.maxDepth)
      : { depth, view: isView(parts) ? parts : null };
  if (version === "2" && !place.view && Object.values(parts).some((part) => part !== undefined)) {
    link.faults.push("This link's position is incomplete, so the whole grid is shown.");
  }
  if (place.depth !== null && place.depth > service.maxDepth) {
    link.faults.push(`This link is at depth ${place.depth}, but the service stops at ${service.maxDepth}.`);
    place.depth = service.maxDepth;
  }
  const density = link.take("density", String) ?? null;
  if (density !== null && !fractal.names.includes(density)) {
    const instead = `so the density of ${spell(fractal.figure)} is shown`;
    link.leaveOut(`density=${density}`, `This fractal has no such symbol, ${instead}.`);
  }
  const pattern = link.take("pattern", (text) => text.replaceAll("/", "\n")) ?? "";
  // A link replaces every value. Only a rule may have taken long to type, and its drafts stay for as long as it does.
  const typed = present.drafts.filter(({ scope }) => scope === "rule");
  const drafts = source.own === present.source.own ? typed : withoutRuleDrafts(typed, "rule");
  return { ...present, source, ...place, density, pattern, match: null, drafts, linkFault: link.report() };
}

/** @type {(given: Partial<View>) => given is View} */
const isView = (given) => [given.level, given.row, given.col, given.cell].every((part) => part !== undefined);

/**
 * @param {Reader} link @param {Source} present @param {Service} service
 * @returns {Source}
 */
function readSource(link, present, { presets, undrawable }) {
  const kind = link.take("fractal", (text) => {
    if (["carpet", "mask", "rule"].includes(text) || presets.some(({ name }) => name === text)) return text;
    throw new Mistake(undrawable.get(text) ?? "There is no such fractal.");
  });
  if (kind === undefined || kind === "carpet") {
    const n = link.take("n", readSide) ?? 3;
    return { ...present, kind: "carpet", n, k: link.take("k", (text) => readCentre(text, n)) ?? 2 - (n % 2) };
  }
  if (kind !== "mask" && kind !== "rule") return { ...present, kind };

  const missing = `This link has no ${kind}, so “Your own rule” is shown as it was.`;
  const own =
    kind === "mask" ? link.take("mask", (text) => maskRule(text.split("/")), missing) : readRule(link, missing);
  // The present rule may hold cells that its size hides.
  const isOther = own && writeRuleLink(own) !== writeRuleLink(present.own);
  return { ...present, kind: "rule", own: isOther ? own : present.own };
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
  if (!given) return undefined;
  const rule = link.take("start", (text) => ruleOf(given.blocks, text.split("/"))) ?? given.fromFirst;
  const entries = link.take("colors", (text) => {
    if (/^(.:[0-9a-f]{6}(,|$))*$/i.test(text)) return text.split(",").filter(Boolean);
    throw new Mistake("A colour is a symbol and six hex digits, such as X:c0392b.");
  });
  for (const entry of entries ?? []) {
    const name = entry.charAt(0);
    if (rule.symbols.some((symbol) => symbol.name === name)) rule.colours[name] = `#${entry.slice(2).toLowerCase()}`;
    else link.leaveOut(`colors=${entry}`, `The rule has no symbol ${spell(name)}.`);
  }
  return rule;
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
      return [name, (spaceIsSymbol ? block : block.replace(/\s/g, "")).split("/")];
    });
}

/**
 * @param {Reader} link @param {string} version
 * @returns {Partial<View> & {depth?: number}}
 */
function readPlace(link, version) {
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
    depth: link.take("depth", (text) => (text === "auto" ? undefined : wholeNumber(text, "The depth", 0, MAX_DEPTH))),
    level: version === "1" ? undefined : link.take("level", (text) => wholeNumber(text, "The level", 0, MAX_DEPTH)),
    row: link.take("row", position),
    col: link.take("col", position),
    cell: link.take("cell", cell),
  };
}
