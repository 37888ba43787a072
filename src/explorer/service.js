// How the page reaches the service: only through its public routes, and by URLs that are relative to the page.

import { Mistake, ruleOf } from "./rule.js";

/**
 * @import {Fractal} from "./fractal.js"
 * @typedef {{name: string, rule: Record<string, string[]>, start: string}} Preset
 * @typedef {{maxDepth: number, maxMatches: number, maxPatterns: number, maxPatternCells: number}} Limits
 * @typedef {Limits & {presets: Preset[], undrawable: Map<string, string>}} Service
 *   `presets` are those that the page can draw, and `undrawable` says why not for the name of each other.
 * @typedef {Record<string, string | number | bigint>} Fields
 * @typedef {{url: URL, body?: string}} Request
 */

/** Proxies refuse long URLs, so a longer request goes by POST. */
const MAX_URL = 4000;

/** An answer that did not come. Its message is in the page's own words, since the service's name its fields. */
export class Failure extends Error {
  /** @param {string} message @param {boolean} passing Whether the same request may succeed later. */
  constructor(message, passing) {
    super(message);
    this.passing = passing;
  }
}

/**
 * @param {Fractal} fractal @param {string} question @param {Fields} fields
 * @returns {Request}
 */
export function requestOf(fractal, question, fields) {
  const entries = Object.entries({ ...fractal.fields, ...fields }).map(([name, value]) => [name, String(value)]);
  const url = new URL(`${fractal.prefix}/${question}`, document.baseURI);
  const query = String(new URLSearchParams(entries)).replaceAll("%2F", "/");
  if (query.length > MAX_URL) return { url, body: JSON.stringify(Object.fromEntries(entries)) };
  return { url: new URL(`?${query}`, url) };
}

/**
 * The whole body of an answer.
 * @param {Request} request @param {AbortSignal | null} signal
 * @param {string} tooMuch What to say if the service will not do so much.
 */
export async function send({ url, body }, signal, tooMuch) {
  const unreachable = () => {
    throw new Failure("The service cannot be reached.", true);
  };
  const response = await fetch(url, { signal, ...(body && { method: "POST", body }) }).catch(unreachable);
  if (response.ok) return new Response(await response.arrayBuffer().catch(unreachable), { headers: response.headers });
  if (response.status === 503) throw new Failure("The service is busy.", true);
  if ([413, 414, 422].includes(response.status)) throw new Failure(tooMuch, false);
  throw new Failure("The service is not answering as it should.", true);
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Service>}
 */
export async function describeService(signal) {
  /** @param {string} path */
  const get = async (path) =>
    (await send({ url: new URL(path, document.baseURI) }, signal, "The service cannot be used.")).json();
  const [{ presets }, limits] = await Promise.all([get("presets"), get("limits")]);
  /** @type {Service["undrawable"]} */
  const undrawable = new Map();
  /** @param {Preset} preset */
  const isDrawable = ({ name, rule, start }) => {
    try {
      ruleOf(Object.entries(rule), [start]);
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      undrawable.set(name, error.message);
    }
    return !undrawable.has(name);
  };
  return {
    presets: presets.filter(isDrawable),
    undrawable,
    maxDepth: limits.max_depth,
    maxMatches: Math.min(limits.max_find_limit, 1000),
    maxPatterns: limits.max_census_limit,
    maxPatternCells: limits.max_pattern_cells,
  };
}
