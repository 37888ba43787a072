// One axis of a fractal: its length at each level, and where a position at one level lies at another.
// Nothing else in the page needs to know whether the blocks are equal.

import { Counter } from "./counts.js";
import { edgeOf } from "./grid.js";

/**
 * @import {Size} from "./grid.js"
 * @import {Rule} from "./rule.js"
 */

/** The growth of unequal blocks is judged from this level to twice as deep. It is a multiple of most periods. */
const SETTLED = 60;

/** @type {(position: bigint, base: number, levels: number) => bigint} */
export const descend = (position, base, levels) =>
  levels < 0 ? position / BigInt(base) ** BigInt(-levels) : position * BigInt(base) ** BigInt(levels);

export class Axis {
  #start;
  #counter;
  /** @type {Map<number, bigint>} */
  #lengths = new Map();

  /** @param {Rule} rule @param {keyof Size} name */
  constructor({ symbols, start }, name) {
    // An empty block shortens a word, but leaves it its one row and layer.
    const edges = symbols.map((symbol) => edgeOf(symbol.block, name) || (name === "columns" ? "" : symbol.name));
    const side = edges[0]?.length ?? 0;
    /** The side of every block, or 0 if they differ. */
    this.base = edges.every((edge) => edge.length === side) ? side : 0;
    this.#start = edgeOf(start, name);
    this.#counter = new Counter(
      symbols.map((symbol) => symbol.name),
      edges,
    );
    /** The logarithm of the factor by which a level lengthens it. */
    this.rate = this.base
      ? Math.log(this.base)
      : Math.max(this.logLength(2 * SETTLED) - this.logLength(SETTLED), 0) / SETTLED;
  }

  /**
   * In cells. A word that is erased whole counts as one cell, and the service then says that it is empty.
   * @param {number} level
   */
  length(level) {
    if (this.base) return descend(BigInt(this.#start.length), this.base, level);
    const count = () => this.#counter.after(this.#start, level).reduce((sum, cells) => sum + cells) || 1n;
    const length = this.#lengths.get(level) ?? count();
    this.#lengths.set(level, length);
    return length;
  }

  /** @param {number} level */
  logLength(level) {
    if (this.base) return Math.log(this.#start.length) + level * Math.log(this.base);
    const digits = this.length(level).toString(16);
    return Math.log(parseInt(digits.slice(0, 13), 16)) + Math.max(digits.length - 13, 0) * Math.log(16);
  }

  /**
   * The position at the level `to` that is the same part of the way along. It is rounded down.
   * @param {bigint} position @param {number} from @param {number} to
   */
  convert(position, from, to) {
    return this.base ? descend(position, this.base, to - from) : (position * this.length(to)) / this.length(from);
  }
}
