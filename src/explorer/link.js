// The state in the URL's fragment. People keep these links, so every version must stay readable;
// docs/explorer.md gives the format.

import { rowsOf } from "./service.js";
import { MAX_CELL, MIN_CELL, UNIT } from "./view.js";

/**
 * @import {Choice} from "./service.js"
 * @import {View} from "./view.js"
 * @typedef {{choice: Choice, view: View | null, pattern: string}} Link With no view, the whole grid.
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
 * Throws if the fragment is damaged. The service judges the fractal and the pattern.
 * @param {string} fragment
 * @returns {Link}
 */
export function readLink(fragment) {
  const fields = new URLSearchParams(fragment.replace(/^#/, ""));
  if (![null, "1"].includes(fields.get("v"))) throw new Error("This link is from a newer version of fractald.");

  /** @type {(name: string, valid: (text: string) => boolean) => string} */
  const read = (name, valid) => {
    const text = fields.get(name) ?? "";
    if (!valid(text)) throw new Error(`This link is damaged: its ${name} is "${text.slice(0, 40)}".`);
    return text;
  };
  /** @type {(name: string) => bigint} */
  const position = (name) => {
    const [whole = "", fraction = ""] = read(name, (text) => /^\d+(\.\d{1,3})?$/.test(text)).split(".");
    return BigInt(whole + fraction.padEnd(3, "0"));
  };
  /** @type {(text: string) => boolean} */
  const isSquare = (text) => /^[X./]{5,71}$/.test(text) && text.split("/").every((row, _, rows) => row.length === rows.length);

  const choice = {
    fractal: fields.get("fractal") ?? DEFAULT_CHOICE.fractal,
    n: fields.get("n") ?? DEFAULT_CHOICE.n,
    k: fields.get("k") ?? DEFAULT_CHOICE.k,
    mask: fields.has("mask") ? read("mask", isSquare) : DEFAULT_CHOICE.mask,
  };
  const view = ["depth", "row", "col", "cell"].some((name) => fields.has(name))
    ? {
        depth: Number(read("depth", (text) => /^\d+$/.test(text) && Number(text) <= MAX_DEPTH)),
        row: position("row"),
        col: position("col"),
        cell: Number(read("cell", (text) => Number(text) >= MIN_CELL && Number(text) <= MAX_CELL)),
      }
    : null;
  return { choice, view, pattern: (fields.get("pattern") ?? "").replaceAll("/", "\n") };
}
