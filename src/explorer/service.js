// Everything the page asks of the service, all through its public GET routes.

/**
 * @import {Shape, Window} from "./view.js"
 * @typedef {{fractal: string, n: string, k: string, mask: string}} Choice
 *   `fractal` is "carpet", "mask" or a preset's name.
 * @typedef {{name: string, rule: Record<string, string[]>, start: string}} Preset
 * @typedef {Shape & {choice: Choice, alphabet: string[]}} Fractal A choice that the service has accepted.
 * @typedef {Record<string, string | number | bigint>} Fields
 */

/** An error answer. `field` names the input at fault, if one is. */
export class Refusal extends Error {
  /** @param {string} detail @param {string} [field] */
  constructor(detail, field) {
    super(detail);
    this.field = field;
  }
}

/**
 * The URL of a question. It is relative to the page, so it works under a proxy's prefix.
 * @param {Choice} choice @param {string} question @param {Fields} fields
 */
export function urlOf({ fractal, n, k, mask }, question, fields) {
  const source = fractal === "carpet" ? { n, k } : fractal === "mask" ? { mask } : { preset: fractal };
  const url = new URL(`${fractal === "carpet" ? "carpet" : "fractal"}/${question}`, document.baseURI);
  for (const [name, value] of Object.entries({ ...source, ...fields })) url.searchParams.set(name, String(value));
  return url;
}

/** @param {URL | string} url @param {AbortSignal | null} [signal] */
export async function get(url, signal = null) {
  const response = await fetch(url, { signal }).catch(() => {
    throw new Refusal("The service cannot be reached.");
  });
  if (response.ok) return response;
  const tooLong = response.status === 414 ? ": the request is too long for a URL" : "";
  const problem = await response.json().catch(() => ({ detail: `The service answered ${response.status}${tooLong}.` }));
  throw new Refusal(problem.detail, problem.field);
}

/** @returns {Promise<{presets: Preset[], maxDepth: number, maxMatches: number}>} */
export async function describeService() {
  const [{ presets }, limits] = await Promise.all(["presets", "limits"].map(async (path) => (await get(path)).json()));
  return { presets, maxDepth: limits.max_depth, maxMatches: Math.min(limits.max_find_limit, 1000) };
}

/**
 * Has the service check a choice, and learns its shape from its first level.
 * @param {Choice} choice @param {Preset[]} presets @param {AbortSignal} signal
 * @returns {Promise<Fractal>}
 */
export async function describeFractal(choice, presets, signal) {
  /** @type {{height: number, width: number, rows: string[]}} */
  const { height, width, rows } = await (await get(urlOf(choice, "region", { depth: 1 }), signal)).json();
  const preset = presets.find(({ name }) => name === choice.fractal);
  const alphabet = preset ? Object.keys(preset.rule) : choice.fractal === "carpet" ? ["0", "1"] : [".", "X"];
  const start = preset?.start ?? (choice.fractal === "carpet" ? "0" : "X");
  const copies = rows.flatMap((text, row) => [...text].flatMap((symbol, col) => (symbol === start ? [{ row, col }] : [])));
  return { choice, alphabet, block: { rows: height, columns: width }, copies };
}

/**
 * Counts a pattern, and gives the windows that its first matches cover.
 * @param {Choice} choice
 * @param {Fields & {pattern: string}} fields
 * @param {AbortSignal} signal
 * @returns {Promise<{count: bigint, matches: Window[]}>}
 */
export async function find(choice, fields, signal) {
  /** @type {{count: string, matches: {row: string, col: string}[]}} */
  const { count, matches } = await (await get(urlOf(choice, "find", fields), signal)).json();
  const rows = rowsOf(fields.pattern);
  const [down, across] = [BigInt(rows.length - 1), BigInt((rows[0]?.length ?? 1) - 1)];
  return {
    count: BigInt(count),
    matches: matches.map(({ row, col }) => {
      const [r1, c1] = [BigInt(row), BigInt(col)];
      return { r1, r2: r1 + down, c1, c2: c1 + across };
    }),
  };
}

/**
 * Whether all the cells of a window are alike.
 * @param {Fractal} fractal @param {number} depth @param {Window} window @param {AbortSignal} signal
 */
export async function isBlank({ choice, alphabet: [pattern = ""] }, depth, window, signal) {
  const { count } = await (await get(urlOf(choice, "count", { depth, ...window, pattern }), signal)).json();
  return [0n, (window.r2 - window.r1 + 1n) * (window.c2 - window.c1 + 1n)].includes(BigInt(count));
}

/** @param {string} grid */
export function rowsOf(grid) {
  return grid === "" ? [] : grid.replace(/\r?\n$/, "").split(/\/|\r?\n/);
}
