// The service's presets and limits. It may be restarted with other limits, so they are read again whenever in doubt.

import { ruleOf } from "../model/rule.js";
import { Mistake, attempt } from "../model/values.js";
import { deadline, send, urlOf } from "./client.js";

/**
 * @import {Preset} from "../model/fractal.js"
 * @typedef {{maxDepth: number, maxMatches: number, maxPatterns: number, maxBoxes: number, limits: string}} Limits
 *   `limits` is all of them, as one text to compare.
 * @typedef {Limits & {presets: Preset[], undrawable: Map<string, string>}} Service
 *   `presets` are those that the page can draw, and `undrawable` says why not for the name of each other.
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
  /** @type {[{presets: Preset[]}, Limits]} */
  const [{ presets }, limits] = await Promise.all([
    send({ url: urlOf("presets") }, signal).then((answer) => answer.json()),
    fetchLimits(signal),
  ]);
  /** @type {Service["undrawable"]} */
  const undrawable = new Map();
  for (const { name, rule, start } of presets) {
    const outcome = attempt(() => ruleOf(Object.entries(rule), [start]));
    if (outcome instanceof Mistake) undrawable.set(name, outcome.message);
  }
  return { ...limits, presets: presets.filter(({ name }) => !undrawable.has(name)), undrawable };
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
