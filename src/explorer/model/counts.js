// Counts the cells of each symbol that some cells become after many steps, exactly.

export class Counter {
  #names;
  /** @type {bigint[][][]} For 1, 2, 4 and so on steps: by symbol, the cells of each symbol that it becomes. */
  #powers;

  /** @param {string[]} names @param {string[]} images For each name, the cells that it becomes in one step. */
  constructor(names, images) {
    this.#names = names;
    this.#powers = [images.map((cells) => this.after(cells, 0))];
  }

  /**
   * A count for each name.
   * @param {string} cells @param {number} steps
   */
  after(cells, steps) {
    let counts = this.#names.map((name) => BigInt(cells.split(name).length - 1));
    for (let doublings = 0; steps >> doublings > 0; doublings++) {
      if ((steps >> doublings) & 1) counts = substituted(counts, this.#power(doublings));
    }
    return counts;
  }

  /**
   * @param {number} doublings
   * @returns {bigint[][]}
   */
  #power(doublings) {
    const known = this.#powers[doublings];
    if (known) return known;
    const half = this.#power(doublings - 1);
    return (this.#powers[doublings] = half.map((counts) => substituted(counts, half)));
  }
}

/** @param {bigint[]} counts @param {bigint[][]} power */
const substituted = (counts, power) =>
  counts.map((_, to) => counts.reduce((sum, count, from) => sum + count * (power[from]?.[to] ?? 0n), 0n));
