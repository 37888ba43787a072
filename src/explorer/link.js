// The state in the URL's fragment. People keep these links, so every version must stay readable;
// docs/explorer.md gives the format.

import { rowsOf } from "./service.js";
import { MAX_CELL, MIN_CELL, UNIT } from "./view.js";

/**
 * @import {Choice} from "./service.js"
 * @import {View} from "./view.js"
 * @typedef {{choice: Choice, view: Partial<View>, pattern: string}} Link
 */

/** @type {Choice} */
export const DEFAULT_CHOICE = { fractal: "carpet", n: "3", k: "1", mask: "XX./XXX/.XX" };
/** The most that any server allows. It keeps a link from asking for endless arithmetic. */
const MAX_DEPTH = 100_000;

/** @param {Link & {view: View}} link */
export function writeLink({ choice, view, pattern }) {
  /** @type {(position: bigint) => string} */
  const decimal = (position) => `${position / UNIT}.${String(position % UNIT).padStart(3, "0")}`;
  const fields = new URLSearchParams({
    v: "1",
    fractal: choice.fractal,
    ...(choice.fractal === "carpet" && { n: choice.n, k: choice.k }),
    ...(choice.fractal === "mask" && { mask: choice.mask }),
    depth: String(view.depth),
    row: decimal(view.row),
    col: decimal(view.col),
    cell: String(view.cell),
    ...(pattern && { pattern: rowsOf(pattern).join("/") }),
  });
  return `#${String(fields).replaceAll("%2F", "/").replaceAll("%3F", "?")}`;
}

/**
 * Reads what it can, and says what it could not. The service judges the fractal and the pattern.
 * @param {string} fragment
 * @returns {{link: Link, fault: string}}
 */
export function readLink(fragment) {
  const fields = new URLSearchParams(fragment.replace(/^#/, ""));
  if (![null, "1"].includes(fields.get("v"))) {
    return { ...readLink(""), fault: "This link is from a newer version of fractald." };
  }

  let fault = "";
  /** @type {(name: string, valid: (text: string) => boolean) => string | null} */
  const read = (name, valid) => {
    const text = fields.get(name);
    if (text === null || valid(text)) return text;
    fault ||= `This link's ${name}, "${text.slice(0, 40)}", is not valid and was left out.`;
    return null;
  };
  /** @type {(text: string) => boolean} */
  const isSquare = (text) => /^[X./]{5,71}$/.test(text) && text.split("/").every((row, _, rows) => row.length === rows.length);
  const choice = {
    fractal: fields.get("fractal") ?? DEFAULT_CHOICE.fractal,
    n: fields.get("n") ?? DEFAULT_CHOICE.n,
    k: fields.get("k") ?? DEFAULT_CHOICE.k,
    mask: read("mask", isSquare) ?? DEFAULT_CHOICE.mask,
  };

  /** @type {Partial<View>} */
  const view = {};
  const depth = read("depth", (text) => /^\d+$/.test(text) && Number(text) <= MAX_DEPTH);
  if (depth) view.depth = Number(depth);
  const cell = read("cell", (text) => Number(text) >= MIN_CELL && Number(text) <= MAX_CELL);
  if (cell) view.cell = Number(cell);
  for (const name of /** @type {const} */ (["row", "col"])) {
    const [whole, fraction = ""] = read(name, (text) => /^\d+(\.\d{1,3})?$/.test(text))?.split(".") ?? [];
    if (whole) view[name] = BigInt(whole + fraction.padEnd(3, "0"));
  }
  return { link: { choice, view, pattern: (fields.get("pattern") ?? "").replaceAll("/", "\n") }, fault };
}
