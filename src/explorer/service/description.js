// The service's presets and limits. It may be restarted with other limits, so they are read again whenever in doubt.

import { fractalOf } from "../model/fractal.js";
import { rowsOf } from "../model/grid.js";
import { ruleOf } from "../model/rule.js";
import { deadline, send, urlOf } from "./client.js";

/**
 * @import {Fractal} from "../model/fractal.js"
 * @typedef {{name: string, rule: Record<string, string[] | string[][]>, start: string, angle?: number, symbols?: object}} Preset
 * @typedef {{maxDepth: number, maxMatches: number, maxPatterns: number, maxBoxes: number, limits: string}} Limits
 *   `limits` is all of them, as one text to compare.
 * @typedef {Limits & {presets: Map<string, Fractal>}} Service
 */

/** In seconds: the pause between two looks at the limits, and the wait for one. */
const PAUSE = 3;

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Limits>}
 */
async function fetchLimits(signal) {
  const limits = await (await send({ url: urlOf("limits") }, signal)).json();
  return {
    maxDepth: limits.max_depth,
    maxMatches: Math.min(limits.max_find_limit, 1000),
    maxPatterns: limits.max_census_limit,
    maxBoxes: limits.max_density_boxes,
    // Replicas may differ in their cores, which changes no answer.
    limits: JSON.stringify({ ...limits, workers: undefined }),
  };
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Service>}
 */
export async function describeService(signal) {
  /** @type {[Record<"presets" | "solids" | "curves", Preset[]>, Limits]} */
  const [{ presets, solids, curves }, limits] = await Promise.all([
    send({ url: urlOf("presets") }, signal).then((answer) => answer.json()),
    fetchLimits(signal),
  ]);
  /** @type {Service["presets"]} */
  const fractals = new Map();
  for (const preset of [...presets, ...solids, ...curves]) {
    // A solid may share its name with a flat preset.
    const name = fractals.has(preset.name) ? `solid-${preset.name}` : preset.name;
    // The page shows a rule's own symbols, so a preset that renames them is asked about by its rule.
    fractals.set(name, fractalOf(name, ruleOfPreset(preset), preset.symbols ? undefined : { preset: preset.name }));
  }
  return { ...limits, presets: fractals };
}

/** @param {Preset} preset */
function ruleOfPreset({ rule, start, angle }) {
  /** @type {(block: string[] | string[][]) => string[]} */
  const rowsOfBlock = (block) => block.flatMap((part, at) => (Array.isArray(part) && at > 0 ? ["", ...part] : part));
  /** @type {[string, string[]][]} */
  const blocks = Object.entries(rule).map(([name, block]) => [name, rowsOfBlock(block)]);
  return ruleOf(blocks, rowsOf(start), { angle: String(angle ?? "") });
}

/** Keeps a description true, while a refusal is on the page or the limits are not those that it began with. */
export class Watch {
  /** @type {Set<object>} Whatever shows a refusal that other limits might end. */
  refused = new Set();
  /** @type {Promise<void> | null} */
  #checking = null;
  #changed;

  /** @param {Service} service @param {() => void} changed */
  constructor(service, changed) {
    this.service = service;
    this.#changed = changed;
    setInterval(() => (this.refused.size > 0 || this.service.limits !== service.limits) && this.check(), 1000 * PAUSE);
    addEventListener("focus", () => this.check());
  }

  check() {
    return (this.#checking ??= this.#read().finally(() => (this.#checking = null)));
  }

  async #read() {
    // A service that cannot be reached is reported by whatever else is asked of it.
    const limits = await fetchLimits(deadline(PAUSE).signal).catch(() => this.service);
    if (limits.limits === this.service.limits) return;
    this.service = { ...this.service, ...limits };
    this.#changed();
  }
}
